//===- Npy.cpp - Tensors in NumPy's files ---------------------------------===//

#include "Tensors/Npy.h"

#include "Support/Failure.h"
#include "Support/MapFile.h"
#include "Tensors/Elements.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/EndianStream.h"

#include <cmath>

using namespace tosagpu;
using llvm::Error;
using llvm::StringRef;
namespace endian = llvm::support::endian;

//===----------------------------------------------------------------------===//
// The header
//===----------------------------------------------------------------------===//

static constexpr llvm::StringLiteral kMagic = "\x93NUMPY";

/// NumPy's code for `type`. It has none for bf16 and fp8, so those are written
/// as opaque bytes.
static StringRef npyTypeOf(ElementType type) {
  static constexpr std::array codes{"b1", "i1", "i2", "i4", "i8", "u1",
                                    "u2", "V1", "V1", "f2", "V2", "f4",
                                    "V1", "V1", "V1", "i1", "V1"};
  static_assert(codes.size() == everyValue<ElementType>().size());
  return codes[llvm::to_underlying(type)];
}

namespace {

/// Parses the Python dictionary in a header. Methods return false on a fault.
class HeaderParser {
public:
  explicit HeaderParser(StringRef text) : rest(text) {}

  bool parse(NpyHeader &header) {
    bool hasType = false, hasOrder = false, hasShape = false;
    auto entry = [&] {
      StringRef key;
      if (!string(key) || !token(":"))
        return false;
      if (key == "descr")
        return hasType = type(header);
      if (key == "fortran_order")
        return hasOrder =
                   (header.fortranOrder = token("True")) || token("False");
      if (key == "shape")
        return hasShape = shape(header.shape);
      return false;
    };
    return list("{", entry, "}") && rest.trim().empty() && hasType &&
           hasOrder && hasShape;
  }

private:
  bool token(StringRef text) {
    rest = rest.ltrim();
    return rest.consume_front(text);
  }

  bool string(StringRef &value) {
    for (StringRef quote : {"'", "\""})
      if (token(quote)) {
        std::tie(value, rest) = rest.split(quote);
        return llvm::all_of(value, llvm::isPrint);
      }
    return false;
  }

  bool list(StringRef open, llvm::function_ref<bool()> item, StringRef close) {
    if (!token(open))
      return false;
    do {
      if (token(close))
        return true;
      if (!item())
        return false;
    } while (token(","));
    return token(close);
  }

  bool type(NpyHeader &header) {
    StringRef code;
    if (!string(code))
      return false;
    header.bigEndian = code.starts_with(">");
    header.type = code.ltrim("<>|=");
    return true;
  }

  bool shape(Shape &shape) {
    auto extent = [&] {
      int64_t &value = shape.emplace_back();
      if (rest.consumeInteger(10, value) || value < 0)
        return false;
      rest.consume_front("L"); // As Python 2 wrote long integers.
      return true;
    };
    shape.clear();
    return list("(", extent, ")");
  }

  StringRef rest;
};

} // namespace

llvm::Expected<NpyHeader> tosagpu::consumeNpyHeader(StringRef &file) {
  auto cutOff = [] {
    return fail(FailureKind::BadInput, "the file is cut off in its header");
  };
  if (Error error = refuseKnownFormat(file, FileRole::Tensor))
    return error;
  if (kMagic.starts_with(file))
    return cutOff();
  if (!file.consume_front(kMagic))
    return fail(FailureKind::BadInput,
                "not a .npy file; raw bytes are given as SHAPExTYPE=@FILE");

  int version = static_cast<uint8_t>(file.front());
  if (version < 1 || version > 3)
    return fail(FailureKind::BadInput,
                "the file has .npy version {0}, and only 1 to 3 are read",
                version);
  size_t start = version == 1 ? 4 : 6;
  if (file.size() < start)
    return cutOff();
  size_t length = version == 1 ? endian::read16le(file.data() + 2)
                               : endian::read32le(file.data() + 2);
  if (file.size() - start < length)
    return cutOff();

  NpyHeader header;
  if (!HeaderParser(file.substr(start, length)).parse(header))
    return fail(FailureKind::BadInput,
                "the header is damaged, or describes a structured array");
  file = file.drop_front(start + length);
  return header;
}

static void writeNpyHeader(llvm::raw_ostream &os, const TensorSpec &spec,
                           StringRef type) {
  bool hasOrder = byteSize(spec.type) > 1 && !type.starts_with("V");
  std::string text = llvm::formatv(
      "{{'descr': '{0}{1}', 'fortran_order': False, 'shape': ({2}{3}), }",
      hasOrder ? "<" : "|", type,
      llvm::make_range(spec.shape.begin(), spec.shape.end()),
      spec.shape.size() == 1 ? "," : "");

  // The format pads so that the elements start at a multiple of 64 bytes.
  size_t used = kMagic.size() + 4 + text.size() + 1;
  text.append(llvm::alignTo(used, 64) - used, ' ');
  text += '\n';
  os << kMagic << '\1' << '\0';
  endian::write<uint16_t>(os, text.size(), llvm::endianness::little);
  os << text;
}

//===----------------------------------------------------------------------===//
// The elements
//===----------------------------------------------------------------------===//

/// Whether elements with NumPy's `code` have the very bits of `type`.
static bool holdsBitsOf(StringRef code, ElementType type) {
  if (code == npyTypeOf(type))
    return true;
  // Of the two fp8 formats, ml_dtypes calls only E5M2 a float.
  return (type == ElementType::BF16 && code == "u2") ||
         (isFloat(type) && byteSize(type) == 1 && code == "u1") ||
         (type == ElementType::F8E5M2 && code == "f1");
}

/// NumPy's name for a type.
static std::string nameOfCode(StringRef code) {
  StringRef kind = llvm::StringSwitch<StringRef>(code.take_front())
                       .Case("f", "float")
                       .Case("i", "int")
                       .Case("u", "uint")
                       .Case("c", "complex")
                       .Case("V", "void")
                       .Default("");
  uint8_t bytes = 0;
  if (kind.empty() || code.drop_front().getAsInteger(10, bytes))
    return code == "b1" ? "bool" : "'" + code.str() + "'";
  return code == "f1" ? "float8_e5m2" : kind.str() + std::to_string(8 * bytes);
}

/// The width of elements with NumPy's `code`, if they are converted for `type`.
/// Those are NumPy's defaults, and PyTorch's for a model in half precision.
static std::optional<size_t> convertedWidth(StringRef code, ElementType type) {
  if (code == "f8" || code == "i8")
    return sizeof(uint64_t);
  if (code == "f4" && (type == ElementType::F16 || type == ElementType::BF16))
    return sizeof(float);
  return std::nullopt;
}

/// Turns a float32 into a float64, in place.
static void widen(char *element) {
  double wide = loadFloat(ElementType::F32, element);
  std::memcpy(element, &wide, sizeof(wide));
}

/// Converts a float64 or an int64, unless `type` cannot hold it.
static bool convert(const char *from, bool isDouble, ElementType type,
                    char *to) {
  int64_t integer = loadInteger(ElementType::I64, from);
  auto real = std::bit_cast<double>(integer);
  if (isFloat(type)) {
    if (!storeFloat(type, isDouble ? real : static_cast<double>(integer), to))
      return false;
    double stored = loadFloat(type, to);
    return std::isfinite(stored) ||
           (isDouble && (std::isnan(real) || stored == real));
  }
  if (!isDouble)
    return storeInteger(type, integer, to);
  return real == std::trunc(real) && std::abs(real) < 0x1p63 &&
         storeInteger(type, static_cast<int64_t>(real), to);
}

static std::string formatWide(const char *element, bool isDouble) {
  int64_t bits = loadInteger(ElementType::I64, element);
  if (!isDouble)
    return std::to_string(bits);
  return llvm::formatv("{0}",
                       llvm::format("%.15g", std::bit_cast<double>(bits)));
}

namespace {

/// Yields a file's element indices in row-major order.
class IndexIterator {
public:
  explicit IndexIterator(const NpyHeader &header) {
    int64_t stride = 1;
    if (header.fortranOrder)
      for (int64_t extent : header.shape)
        axes.push_back({extent, std::exchange(stride, stride * extent)});
    else
      axes.push_back({llvm::product_of(header.shape), 1});
  }

  int64_t next() {
    int64_t current = index;
    for (Axis &axis : llvm::reverse(axes)) {
      index += axis.stride;
      if (++axis.position < axis.extent)
        break;
      index -= axis.stride * std::exchange(axis.position, 0);
    }
    return current;
  }

private:
  struct Axis {
    int64_t extent, stride, position = 0;
  };
  llvm::SmallVector<Axis, kMaxRank> axes;
  int64_t index = 0;
};

} // namespace

/// Puts elements of `width` bytes into our order, byte order and type.
static Error rearrange(const NpyHeader &header, StringRef data, size_t width,
                       const TensorSpec &spec, unsigned bits,
                       llvm::MutableArrayRef<char> out) {
  bool converts = !holdsBitsOf(header.type, spec.type);
  bool isSingle = header.type == "f4";
  bool isDouble = header.type == "f8" || isSingle;
  IndexIterator indices(header);
  for (int64_t index = 0, count = spec.elements(); index < count; ++index) {
    char element[sizeof(uint64_t)];
    char *to = &out[index * byteSize(spec.type)];
    std::memcpy(element, data.data() + indices.next() * width, width);
    if (header.bigEndian)
      std::reverse(element, element + width);
    if (converts && isSingle)
      widen(element);

    if (spec.type == ElementType::Bool && !converts)
      *to = element[0] != 0;
    else if (!converts)
      std::memcpy(to, element, width);
    else if (!convert(element, isDouble, spec.type, to))
      return fail(FailureKind::BadInput, "{0} at {1} does not fit in {2}",
                  formatWide(element, isDouble),
                  coordinatesOf(index, spec.shape),
                  describeRange(spec.type, bits));
  }
  return Error::success();
}

llvm::Expected<HostTensor>
tosagpu::readNpy(std::unique_ptr<llvm::MemoryBuffer> file,
                 const TensorSpec &spec, NoteHandler note, unsigned bits) {
  StringRef data = file->getBuffer();
  llvm::Expected<NpyHeader> header = consumeNpyHeader(data);
  if (!header)
    return header.takeError();

  bool isExact = holdsBitsOf(header->type, spec.type);
  std::optional<size_t> converted = convertedWidth(header->type, spec.type);
  if (header->shape != spec.shape || !(isExact || converted))
    return fail(FailureKind::BadInput,
                "expected {0}, but the file holds {1} of shape ({2})",
                spec.str(), nameOfCode(header->type),
                llvm::make_range(header->shape.begin(), header->shape.end()));
  size_t width = isExact ? byteSize(spec.type) : *converted;
  uint64_t bytes = spec.elements() * width;
  if (data.size() < bytes)
    return fail(FailureKind::BadInput,
                "the file is cut off: expected {0} bytes of elements for {1}, "
                "but it holds {2}",
                bytes, spec.str(), data.size());
  if (data.size() > bytes)
    return fail(FailureKind::BadInput,
                "{0} bytes follow the array; a file must hold just one",
                data.size() - bytes);

  if (isExact && !header->bigEndian && !header->fortranOrder) {
    size_t offset = data.data() - file->getBufferStart();
    return HostTensor::adopt(spec, std::move(file), offset);
  }
  llvm::Expected<HostTensor> tensor = HostTensor::create(
      spec, std::bind_front(rearrange, *header, data, width, spec, bits));
  // Import has a note on the graph's f64.
  if (tensor && !isExact &&
      !(isDouble(bits, spec.type) && header->type == "f8"))
    note(llvm::Twine("converted ") + nameOfCode(header->type) + " to " +
         nameOf(spec.type));
  return tensor;
}

llvm::Expected<HostTensor> tosagpu::readDoubles(StringRef data,
                                                const TensorSpec &spec) {
  NpyHeader header{.type = "f8", .shape = spec.shape};
  return HostTensor::create(
      spec, std::bind_front(rearrange, header, data, sizeof(double), spec, 0));
}

void tosagpu::writeNpy(llvm::raw_ostream &os, const HostTensor &tensor,
                       unsigned bits) {
  const TensorSpec &spec = tensor.spec();
  if (isDouble(bits, spec.type)) {
    writeNpyHeader(os, spec, "f8");
    for (int64_t index = 0, count = spec.elements(); index < count; ++index)
      endian::write(os, loadFloat(spec.type, tensor.element(index)),
                    llvm::endianness::little);
    return;
  }
  writeNpyHeader(os, spec, npyTypeOf(spec.type));
  os.write(tensor.bytes().data(), tensor.bytes().size());
}
