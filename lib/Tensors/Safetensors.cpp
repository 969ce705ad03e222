//===- Safetensors.cpp - Named tensors in mapped files --------------------===//
//
// A file is the length of its header in eight bytes, the header in JSON, and
// the data, from whose start the header's offsets count.
//
//===----------------------------------------------------------------------===//

#include "Tensors/Safetensors.h"

#include "Support/Failure.h"
#include "Support/FileFormat.h"
#include "Support/MapFile.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/JSON.h"

using namespace tosagpu;
namespace json = llvm::json;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

/// The safetensors format's own limit on the size of a header.
static constexpr uint64_t kMaxHeaderBytes = 100'000'000;
/// The limit on the nesting of a header's JSON. A valid one has three levels.
static constexpr int kMaxDepth = 16;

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

/// LLVM's JSON parser recurses without a limit.
static bool nestsTooDeeply(StringRef text) {
  int depth = 0;
  bool inString = false;
  for (size_t at = 0; at < text.size() && depth <= kMaxDepth; ++at) {
    char next = text[at];
    if (next == '"')
      inString = !inString;
    else if (inString)
      at += next == '\\';
    else
      depth += (next == '[' || next == '{') - (next == ']' || next == '}');
  }
  return depth > kMaxDepth;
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
  if (length > std::min<uint64_t>(bytes.size(), kMaxHeaderBytes))
    return fail(FailureKind::BadInput,
                "this is not a safetensors file, or it is cut off: its header "
                "claims {0} bytes, and {1} follow",
                length, bytes.size());
  StringRef text = bytes.take_front(length);
  bytes = bytes.drop_front(length);

  if (nestsTooDeeply(text))
    return fail(FailureKind::BadInput, "the header nests too deeply");
  Expected<json::Value> header = json::parse(text);
  if (!header)
    return fail(FailureKind::BadInput, "the header is not JSON: {0}",
                toString(header.takeError()));
  if (json::Object *object = header->getAsObject())
    return std::move(*object);
  return fail(FailureKind::BadInput, "the header is not a JSON object");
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

Error Safetensors::addEntries(const llvm::MemoryBuffer &file) {
  StringRef data = file.getBuffer();
  Expected<json::Object> header = consumeHeader(data);
  if (!header)
    return header.takeError();
  header->erase("__metadata__");
  for (const json::Object::value_type *field : json::sortedElements(*header)) {
    StringRef name = field->first;
    Expected<Entry> entry = readEntry(field->second, data);
    if (!entry)
      return atPlace("tensor '" + name + "'", entry.takeError());
    entry->path = file.getBufferIdentifier();
    if (auto [known, isNew] = entries.try_emplace(name, std::move(*entry));
        !isNew)
      return fail(FailureKind::BadInput, "tensor '{0}' is also in {1}", name,
                  known->second.path);
  }
  return Error::success();
}

Error Safetensors::add(StringRef path) {
  Expected<std::unique_ptr<llvm::MemoryBuffer>> file = mapFileOrStdin(path);
  if (!file)
    return file.takeError();
  return atPlace(path, addEntries(*files.emplace_back(std::move(*file))));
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
  auto found = entries.find(name);
  if (found == entries.end()) {
    auto paths = llvm::map_range(
        files, [](const auto &file) { return file->getBufferIdentifier(); });
    return fail(FailureKind::BadInput, "there is no such tensor in {0}", paths);
  }
  const Entry &entry = found->second;
  if (spec.type == ElementType::F4E2M1 && holdsPairs(entry, spec))
    return unpack(entry.bytes);
  if (!servesAs(elementTypeOf(entry.type), spec.type) || !hasShape(entry, spec))
    return fail(FailureKind::BadInput, "expected {0}, but {1} holds {2}",
                spec.str(), entry.path, describe(entry));
  return entry.bytes;
}
