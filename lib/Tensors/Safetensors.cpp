//===- Safetensors.cpp - Named tensors in mapped files --------------------===//
//
// A file is the length of its header in eight bytes, the header in JSON, and
// the data, from whose start the header's offsets count.
//
//===----------------------------------------------------------------------===//

#include "Tensors/Safetensors.h"

#include "Support/Doubles.h"
#include "Support/Failure.h"
#include "Support/Json.h"
#include "Support/MapFile.h"
#include "Tensors/Checkpoint.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"

using namespace tosagpu;
namespace json = llvm::json;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

/// The safetensors format's own limit on the size of a header.
static constexpr uint64_t kMaxHeaderBytes = 100'000'000;

static std::optional<ElementType> elementTypeOf(StringRef name) {
  using enum ElementType;
  static constexpr std::pair<StringRef, ElementType> kTypes[] = {
      {"BOOL", Bool},      {"I8", I8},          {"I16", I16},   {"I32", I32},
      {"I64", I64},        {"U8", U8},          {"U16", U16},   {"F16", F16},
      {"F8_E4M3", F8E4M3}, {"F8_E5M2", F8E5M2}, {"BF16", BF16}, {"F32", F32},
      {"F8_E8M0", F8E8M0}};
  for (auto [spelling, type] : kTypes)
    if (spelling == name)
      return type;
  return std::nullopt;
}

static std::string describe(const Safetensors::Entry &entry) {
  return llvm::formatv(
      "{0} of shape ({1})", entry.type,
      llvm::make_range(entry.shape.begin(), entry.shape.end()));
}

/// Parses the header, and removes it from the front of `bytes`.
static Expected<json::Object> consumeHeader(StringRef &bytes) {
  if (Error error = refuseKnownFormat(bytes, FileRole::Weights))
    return error;
  if (bytes.size() < sizeof(uint64_t))
    return fail(FailureKind::BadInput,
                "this is not a safetensors file: it has only {0} bytes",
                bytes.size());
  uint64_t length = llvm::support::endian::read64le(bytes.data());
  bytes = bytes.drop_front(sizeof(uint64_t));
  if (length > kMaxHeaderBytes)
    return fail(FailureKind::BadInput,
                "this is not a safetensors file: it does not start with the "
                "length of a header, which is at most {0} bytes",
                kMaxHeaderBytes);
  if (length > bytes.size())
    return fail(FailureKind::BadInput,
                "this is not a safetensors file, or it is cut off: its header "
                "claims {0} bytes, and {1} follow",
                length, bytes.size());
  StringRef text = bytes.take_front(length);
  bytes = bytes.drop_front(length);
  return parseJsonObject(text, "the header");
}

static Expected<Safetensors::Entry> readEntry(const json::Value &value,
                                              StringRef data) {
  Safetensors::Entry entry;
  std::vector<int64_t> shape, offsets;
  json::Path::Root root("entry");
  json::ObjectMapper fields(value, root);
  if (!fields || !fields.map("dtype", entry.type) ||
      !fields.map("shape", shape) || !fields.map("data_offsets", offsets))
    return fail(FailureKind::BadInput, "{0}", toString(root.getError()));
  entry.shape.assign(shape.begin(), shape.end());

  if (offsets.size() != 2 || offsets[0] < 0 || offsets[0] > offsets[1] ||
      offsets[1] > std::ssize(data))
    return fail(FailureKind::BadInput,
                "expected two ascending offsets within the file's {0} bytes of "
                "data, but got [{1}]",
                data.size(), llvm::make_range(offsets.begin(), offsets.end()));
  entry.bytes = {data.data() + offsets[0], data.data() + offsets[1]};
  if (llvm::any_of(shape, [](int64_t extent) { return extent < 0; }))
    return fail(FailureKind::BadInput, "{0} has a negative extent",
                describe(entry));

  // A type that TOSA lacks does no harm while no graph asks for it.
  std::optional<ElementType> type = elementTypeOf(entry.type);
  if (!type)
    return entry;
  uint64_t size = byteSize(*type);
  for (uint64_t extent : shape)
    size = llvm::SaturatingMultiply(size, extent);
  if (size != entry.bytes.size())
    return fail(FailureKind::BadInput,
                "{0} takes {1} bytes, but its offsets span {2}",
                describe(entry),
                size == UINT64_MAX ? "2^64 or more" : std::to_string(size),
                entry.bytes.size());
  return entry;
}

namespace {
/// Where a tensor lies in a file's data.
struct Span {
  size_t begin, end;
  StringRef name;
};
} // namespace

/// The format demands that every byte of the data is in exactly one tensor.
static Error checkCoverage(std::vector<Span> spans, size_t dataBytes) {
  auto hole = [](size_t begin, size_t end) {
    return fail(FailureKind::BadInput,
                "bytes {0} to {1} of the data belong to no tensor", begin, end);
  };
  std::ranges::sort(spans, {}, [](const Span &span) {
    return std::tuple(span.begin, span.end, span.name);
  });
  Span last{};
  for (const Span &span : spans) {
    if (span.begin > last.end)
      return hole(last.end, span.begin);
    if (span.begin < last.end)
      return fail(FailureKind::BadInput,
                  "tensor '{0}' at [{1}, {2}] overlaps '{3}' at [{4}, {5}]",
                  span.name, span.begin, span.end, last.name, last.begin,
                  last.end);
    last = span;
  }
  return last.end < dataBytes ? hole(last.end, dataBytes) : Error::success();
}

void Safetensors::addTies(const json::Object &metadata) {
  for (const auto &[name, value] : metadata)
    if (std::optional<StringRef> kept = value.getAsString())
      ties[name].insert(kept->str());
}

Error Safetensors::addEntries(const llvm::MemoryBuffer &file) {
  StringRef data = file.getBuffer();
  Expected<json::Object> header = consumeHeader(data);
  if (!header)
    return header.takeError();
  if (const json::Object *metadata = header->getObject("__metadata__"))
    addTies(*metadata);
  header->erase("__metadata__");
  std::vector<Span> spans;
  for (const json::Object::value_type *field : json::sortedElements(*header)) {
    StringRef name = field->first;
    Expected<Entry> entry = readEntry(field->second, data);
    if (!entry)
      return atPlace("tensor '" + name + "'", entry.takeError());
    entry->path = file.getBufferIdentifier();
    size_t begin = entry->bytes.data() - data.data();
    spans.push_back({begin, begin + entry->bytes.size(), name});
    if (auto [known, isNew] = entries.try_emplace(name, std::move(*entry));
        !isNew)
      return fail(FailureKind::BadInput, "tensor '{0}' is also in {1}", name,
                  known->second.path);
  }
  return checkCoverage(std::move(spans), data.size());
}

/// As in transformers, the index only says which files there are.
Error Safetensors::addShards(const llvm::MemoryBuffer &index) {
  Expected<ShardIndex> read = readShardIndex(index);
  if (!read)
    return read.takeError();
  addTies(read->metadata);
  for (StringRef path : read->shards) {
    FileOrError shard = mapFile(path);
    if (!shard)
      return shard.takeError();
    if (Error error = addEntries(*files.emplace_back(std::move(*shard))))
      return atPlace(path, std::move(error));
  }
  return Error::success();
}

Error Safetensors::addFile(StringRef path) {
  FileOrError mapped = mapFileOrStdin(path);
  if (!mapped)
    return mapped.takeError();
  const llvm::MemoryBuffer &file = *files.emplace_back(std::move(*mapped));
  return atPlace(path, isShardIndex(file.getBuffer()) ? addShards(file)
                                                      : addEntries(file));
}

Error Safetensors::add(StringRef path) {
  sources.push_back(path.str());
  if (path == "-" || !llvm::sys::fs::is_directory(path))
    return addFile(path);
  Expected<std::vector<std::string>> found = findCheckpoint(path);
  if (!found)
    return found.takeError();
  for (StringRef file : *found)
    if (Error error = addFile(file))
      return error;
  return Error::success();
}

Expected<const llvm::StringMapEntry<Safetensors::Entry> &>
Safetensors::lookUp(StringRef name) const {
  if (auto found = entries.find(name); found != entries.end())
    return *found;
  std::set<std::string> kept = ties.lookup(name);
  std::erase_if(kept, [&](StringRef tied) { return !entries.contains(tied); });
  if (kept.empty())
    return fail(FailureKind::BadInput, "there is no such tensor in {0}",
                llvm::make_range(sources.begin(), sources.end()));
  if (kept.size() > 1)
    return fail(FailureKind::BadInput,
                "the metadata ties it to several tensors: {0}",
                llvm::make_range(kept.begin(), kept.end()));
  return *entries.find(*kept.begin());
}

/// Whether a tensor of type `held` can supply `wanted`. Checkpoints use U8 for
/// packed bytes, and for the formats that their framework lacks.
static bool servesAs(std::optional<ElementType> held, ElementType wanted) {
  using enum ElementType;
  return held == wanted || (held == I8 && wanted == MxInt8) ||
         (held == U8 && (wanted == I8 || servesOnlyInBlocks(wanted)));
}

/// Checkpoints hold a tensor scale as a scalar, where TOSA has shape [1].
static bool hasShape(const Safetensors::Entry &entry, const TensorSpec &spec) {
  return entry.shape == spec.shape ||
         (entry.shape.empty() && spec.shape == Shape{1});
}

/// Whether `entry` has the fp4 elements of `spec`, two to a byte.
static bool holdsPairs(const Safetensors::Entry &entry,
                       const TensorSpec &spec) {
  Shape shape = spec.shape;
  if (entry.type == "U8" && !shape.empty())
    shape.back() /= 2;
  return (entry.type == "U8" || entry.type == "F4") && entry.shape == shape &&
         std::ssize(entry.bytes) * 2 == spec.elements();
}

llvm::ArrayRef<char> Safetensors::unpack(llvm::ArrayRef<char> pairs) const {
  std::vector<char> &bytes = unpacked.emplace_back();
  bytes.reserve(pairs.size() * 2);
  for (char pair : pairs)
    for (int shift : {0, 4})
      bytes.push_back(static_cast<char>(pair >> shift & 15));
  return bytes;
}

Expected<llvm::ArrayRef<char>> Safetensors::find(StringRef name,
                                                 const TensorSpec &spec) const {
  auto found = lookUp(name);
  if (!found)
    return found.takeError();
  const Entry &entry = found->second;
  if (spec.type == ElementType::F4E2M1 && holdsPairs(entry, spec))
    return unpack(entry.bytes);
  // Import has made f32 of the graph's f64.
  if (spec.type == ElementType::F32 && entry.type == "F64" &&
      hasShape(entry, spec)) {
    const std::vector<float> &numbers =
        narrowed.emplace_back(narrowConstants(entry.bytes));
    return llvm::ArrayRef(reinterpret_cast<const char *>(numbers.data()),
                          spec.bytes());
  }
  if (!servesAs(elementTypeOf(entry.type), spec.type) || !hasShape(entry, spec))
    return fail(FailureKind::BadInput, "expected {0}, but {1} holds {2}{3}",
                spec.str(), entry.path, describe(entry),
                found->first() == name
                    ? ""
                    : " in the tied '" + found->first().str() + "'");
  return entry.bytes;
}
