//===- Checkpoint.cpp - The files that make up a checkpoint ---------------===//

#include "Tensors/Checkpoint.h"

#include "Support/Failure.h"
#include "Support/Json.h"
#include "Support/MapFile.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace tosagpu;
namespace fs = llvm::sys::fs;
namespace json = llvm::json;
namespace path = llvm::sys::path;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
using Paths = std::vector<std::string>;

/// The names that the hub's libraries save under. A variant, such as
/// `model.fp16.safetensors`, may lie beside them.
static constexpr StringRef kUsualFile = "model.safetensors",
                           kUsualIndex = "model.safetensors.index.json";

static std::string join(StringRef folder, StringRef name) {
  llvm::SmallString<128> joined = folder;
  path::append(joined, name);
  return joined.str().str();
}

//===----------------------------------------------------------------------===//
// Indexes
//===----------------------------------------------------------------------===//

static StringRef withoutByteOrderMark(StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  return text;
}

bool tosagpu::isShardIndex(StringRef bytes) {
  // A header's length may start with a brace, but it ends with zeros.
  return withoutByteOrderMark(bytes).ltrim().starts_with('{') &&
         !bytes.take_front(sizeof(uint64_t)).contains('\0');
}

/// A downloaded index must not reach the user's other files.
static bool staysInFolder(StringRef name) {
  return !name.empty() && !name.contains('\0') && path::is_relative(name) &&
         !llvm::is_contained(
             llvm::make_range(path::begin(name), path::end(name)), "..");
}

Expected<ShardIndex> tosagpu::readShardIndex(const llvm::MemoryBuffer &file) {
  Expected<json::Object> fields =
      parseJsonObject(withoutByteOrderMark(file.getBuffer()), "the index");
  if (!fields)
    return fields.takeError();
  const json::Object *map = fields->getObject("weight_map");
  if (!map)
    return fail(FailureKind::BadInput,
                "this JSON has no 'weight_map' object, so it is no index of "
                "shards; pass {0}, or the checkpoint's folder",
                kUsualIndex);

  StringRef folder = path::parent_path(file.getBufferIdentifier());
  std::set<std::string> shards;
  for (const json::Object::value_type *tensor : json::sortedElements(*map)) {
    std::optional<StringRef> name = tensor->second.getAsString();
    if (!name || !staysInFolder(*name))
      return fail(FailureKind::BadInput,
                  "tensor '{0}': expected the name of a file in the index's "
                  "folder, but got {1}",
                  StringRef(tensor->first), tensor->second);
    shards.insert(join(folder, *name));
  }
  ShardIndex index{{shards.begin(), shards.end()}};
  if (json::Object *metadata = fields->getObject("metadata"))
    index.metadata = std::move(*metadata);
  return index;
}

//===----------------------------------------------------------------------===//
// Folders
//===----------------------------------------------------------------------===//

/// Leaves out hidden files, such as the `._model.safetensors` that macOS adds.
static Expected<Paths> listFolder(StringRef folder) {
  Paths paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    if (StringRef name = path::filename(entry->path()); !name.starts_with('.'))
      paths.push_back(join(folder, name));
  if (error)
    return fail(FailureKind::BadInput, "cannot read {0}: {1}", folder,
                error.message());
  llvm::sort(paths);
  return paths;
}

static uint64_t sizeOf(StringRef file) {
  fs::file_status status;
  return !fs::status(file, status) && fs::is_regular_file(status)
             ? status.getSize()
             : 0;
}

/// Weights in another format would be the largest file, or, in a clone without
/// Git LFS, a small one with their usual extension.
static Error explainAbsence(StringRef folder, const Paths &paths) {
  std::string fault = llvm::formatv("{0} holds no .safetensors file", folder);
  if (std::string snapshots = join(folder, "snapshots");
      fs::is_directory(snapshots))
    return fail(FailureKind::BadInput, "{0}; pass one of the folders in {1}",
                fault, snapshots);
  auto largest = std::ranges::max_element(paths, {}, [](StringRef file) {
    return std::pair(
        llvm::is_contained({".bin", ".pt", ".pth", ".onnx", ".gguf", ".h5"},
                           path::extension(file)),
        sizeOf(file));
  });
  if (largest != paths.end() && sizeOf(*largest) > 0)
    if (auto file = llvm::expectedToOptional(mapFile(*largest)))
      if (Error error =
              refuseKnownFormat((*file)->getBuffer(), FileRole::Weights))
        return atPlace(fault + ", but " + *largest, std::move(error));
  return fail(FailureKind::BadInput, "{0}", fault);
}

static Expected<bool> listsShard(StringRef index, StringRef shard) {
  FileOrError file = mapFile(index);
  if (!file)
    return file.takeError();
  if (Error error = refuseKnownFormat((*file)->getBuffer(), FileRole::Weights))
    return atPlace(index, std::move(error));
  Expected<ShardIndex> read = readShardIndex(**file);
  if (!read)
    return atPlace(index, read.takeError());
  return llvm::is_contained(read->shards, shard);
}

static Error refuseSeveral(StringRef folder, const Paths &checkpoints) {
  return fail(FailureKind::BadInput,
              "{0} holds several checkpoints; pass one of: {1}", folder,
              llvm::make_range(checkpoints.begin(), checkpoints.end()));
}

Expected<Paths> tosagpu::findCheckpoint(StringRef folder) {
  Expected<Paths> paths = listFolder(folder);
  if (!paths)
    return paths.takeError();
  Paths files, indexes;
  for (const std::string &entry : *paths) {
    StringRef name = path::filename(entry);
    if (name.ends_with(".safetensors"))
      files.push_back(entry);
    else if (name.contains(".safetensors.index.") && name.ends_with(".json"))
      indexes.push_back(entry);
  }

  std::string file = join(folder, kUsualFile);
  std::string index = join(folder, kUsualIndex);
  bool hasFile = llvm::is_contained(files, file);
  if (llvm::is_contained(indexes, index)) {
    // Saving again with another size of shards leaves one of the two stale.
    Expected<bool> agree = hasFile ? listsShard(index, file) : true;
    if (!agree)
      return agree.takeError();
    if (!*agree)
      return refuseSeveral(folder, {file, index});
    return Paths{index};
  }
  if (hasFile)
    return Paths{file};
  if (indexes.size() > 1)
    return refuseSeveral(folder, indexes);
  if (indexes.empty() && files.empty())
    return explainAbsence(folder, *paths);
  // As with `unet.safetensors` and its variant `unet.fp16.safetensors`.
  if (indexes.empty() && llvm::any_of(files, [&](StringRef variant) {
        StringRef stem = variant.rsplit('.').first.rsplit('.').first;
        std::string plain = (stem + ".safetensors").str();
        return plain != variant && llvm::is_contained(files, plain);
      }))
    return refuseSeveral(folder, files);
  return indexes.empty() ? files : indexes;
}
