//===- FileFormat.cpp - Naming the files that users confuse ---------------===//

#include "Base/FileFormat.h"

#include "Base/Format.h"

#include <algorithm>
#include <array>
#include <bit>

using namespace tosagpu;
using namespace std::string_view_literals;
using std::string_view;

//===----------------------------------------------------------------------===//
// Recognizing
//===----------------------------------------------------------------------===//

static string_view after(string_view bytes, size_t count) {
  return bytes.substr(std::min(count, bytes.size()));
}

template <typename Part> static bool has(string_view bytes, Part part) {
  return bytes.find(part) != string_view::npos;
}

/// The header's length is 64 bits wide, and under 2^32.
static bool isSafetensors(string_view bytes) {
  return after(bytes, 4).starts_with("\0\0\0\0{"sv);
}

static bool isLfsPointer(string_view bytes) {
  return bytes.starts_with("version https://git-lfs.");
}

static bool isNpy(string_view bytes) { return bytes.starts_with("\x93NUMPY"); }
static bool isGguf(string_view bytes) { return bytes.starts_with("GGUF"); }
static bool isHdf5(string_view bytes) { return bytes.starts_with("\x89HDF"); }
static bool isZip(string_view bytes) { return bytes.starts_with("PK\3\4"); }

/// Text may have the identifier too, but no zero in the offset before it.
static bool isTfLite(string_view bytes) {
  return after(bytes, 4).starts_with("TFL3") && has(bytes.substr(0, 4), '\0');
}

static bool isUtf16(string_view bytes) {
  return (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) &&
         has(bytes.substr(2, 2), '\0');
}

/// torch.save writes a zip archive whose first member is the pickle.
static bool isZippedPickle(string_view bytes) {
  constexpr size_t kNameLength = 26, kName = 30;
  if (!isZip(bytes) || bytes.size() < kName)
    return false;
  auto length = std::bit_cast<uint16_t>(
      std::array{bytes[kNameLength], bytes[kNameLength + 1]});
  return bytes.substr(kName, length).ends_with("/data.pkl");
}

/// A pickle starts with its protocol, and ends with a stop. Before PyTorch 1.6,
/// torch.save wrote a pickled magic number first, and raw tensors last.
static bool isPickle(string_view bytes) {
  constexpr string_view kTorchMagic =
      "\x6C\xFC\x9C\x46\xF9\x20\x6A\xA8\x50\x19";
  bool hasProtocol =
      bytes.size() > 2 && bytes[0] == '\x80' && bytes[1] >= 2 && bytes[1] <= 5;
  return isZippedPickle(bytes) ||
         (hasProtocol &&
          (bytes.ends_with(".") || has(bytes.substr(0, 32), kTorchMagic)));
}

/// Takes one of protobuf's varints from the front. Zero if there is none.
static uint64_t takeVarint(string_view &bytes) {
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    uint8_t byte = bytes.front();
    bytes.remove_prefix(1);
    value |= uint64_t{byte & 0x7Fu} << shift;
    if (byte < 0x80)
      return value;
  }
  return 0;
}

/// ONNX has no magic number. It is a protobuf ModelProto, whose fields may come
/// in any order, and hold a graph and a version. Each kind of version has a
/// control character for its tag, so no text passes for one.
static bool isOnnx(string_view bytes) {
  enum : uint8_t { Varint = 0, Delimited = 2 };
  enum : uint8_t { IrVersion = 1, ModelVersion = 5, Graph = 7, Opset = 8 };
  constexpr char kOpsetVersionTag = '\x10';

  bool hasGraph = false, hasVersion = false;
  while (!bytes.empty() && !(hasGraph && hasVersion)) {
    uint64_t tag = takeVarint(bytes), field = tag >> 3;
    bool isNumber = field == IrVersion || field == ModelVersion;
    if ((tag & 7) != (isNumber ? Varint : Delimited))
      break;
    uint64_t value = takeVarint(bytes), length = isNumber ? 0 : value;
    hasGraph |= field == Graph;
    hasVersion |=
        field == IrVersion || (field == Opset && length <= bytes.size() &&
                               has(bytes.substr(0, length), kOpsetVersionTag));
    bytes = after(bytes, length);
  }
  return hasGraph && hasVersion;
}

//===----------------------------------------------------------------------===//
// Advice
//===----------------------------------------------------------------------===//

namespace {

struct Format {
  bool (*matches)(string_view bytes);
  const char *name;
  /// What to do with it in any role.
  const char *advice = nullptr;
  /// What to do with it as a graph and as weights, if not what is usual.
  const char *asGraph = nullptr, *asWeights = nullptr;
  /// The role that it is read in.
  std::optional<FileRole> role;
};

} // namespace

/// A safetensors file may start like any other, so it comes first.
static constexpr Format kFormats[] = {
    {.matches = isSafetensors,
     .name = "a safetensors file",
     .asGraph = "it holds only weights, so pass it with --weights, beside a "
                "TOSA graph that names them",
     .role = FileRole::Weights},
    {.matches = isNpy,
     .name = "a .npy file",
     .asGraph = "pass it as --input=@FILE, beside a TOSA graph",
     .role = FileRole::Tensor},
    {.matches = isLfsPointer,
     .name = "a Git LFS pointer, and not the file that it stands for",
     .advice = "install Git LFS and run 'git lfs pull' in its repository"},
    {.matches = isPickle,
     .name = "a Python pickle, such as a checkpoint from torch.save",
     .asGraph = "load the model in PyTorch and export it to TOSA, as "
                "docs/exporting.md shows",
     .asWeights = "use the model's safetensors files, or write them with "
                  "huggingface_hub.save_torch_state_dict(torch.load(FILE), "
                  "FOLDER)"},
    {.matches = isZip, .name = "a zip archive"},
    {.matches = isTfLite,
     .name = "a TensorFlow Lite model",
     .asGraph = "convert it with tosa-converter-for-tflite, as "
                "docs/exporting.md shows",
     .asWeights = "tosa-converter-for-tflite makes a graph of it that holds "
                  "the weights, and needs no --weights"},
    {.matches = isGguf, .name = "a GGUF model"},
    {.matches = isHdf5, .name = "an HDF5 file, such as a model from Keras"},
    {.matches = isUtf16,
     .name = "UTF-16",
     .asGraph = "save it as UTF-8",
     .asWeights = "save it as UTF-8"},
    {.matches = isOnnx,
     .name = "an ONNX model",
     .asGraph =
         "convert it to TOSA with torch-mlir, as docs/exporting.md shows",
     .asWeights = "torch-mlir makes a graph of it that holds the weights, and "
                  "needs no --weights"}};

static const char *adviceFor(const Format &format, FileRole role) {
  if (format.advice)
    return format.advice;
  switch (role) {
  case FileRole::Graph:
    return format.asGraph ? format.asGraph
                          : "export the model that it came from to TOSA, as "
                            "docs/exporting.md shows";
  case FileRole::Weights:
    return format.asWeights ? format.asWeights
                            : "--weights takes the model's safetensors files";
  case FileRole::Tensor:
    return "save one array with numpy.save, and pass that file";
  case FileRole::Program:
    return "only a compiled program can be loaded, which tosa-compile makes "
           "from a TOSA graph; docs/exporting.md shows how to get one";
  }
  __builtin_unreachable();
}

std::optional<std::string> tosagpu::whyMisused(string_view bytes,
                                               FileRole role) {
  const Format *format = std::ranges::find_if(
      kFormats, [&](const Format &known) { return known.matches(bytes); });
  if (format == std::end(kFormats) || format->role == role)
    return std::nullopt;
  return formatted("this is {}; {}", format->name, adviceFor(*format, role));
}
