//===- Elements.cpp - Single elements as numbers and as text --------------===//

#include "Tensors/Elements.h"

#include "Support/Failure.h"

#include "llvm/ADT/APFloat.h"

#include <charconv>
#include <cmath>

using namespace tosagpu;
using llvm::APFloat;

static uint64_t loadBits(ElementType type, const char *element) {
  uint64_t bits = 0;
  for (uint32_t byte = 0; byte < byteSize(type); ++byte)
    bits |= uint64_t{static_cast<uint8_t>(element[byte])} << 8 * byte;
  return bits;
}

static void storeBits(ElementType type, uint64_t bits, char *element) {
  for (uint32_t byte = 0; byte < byteSize(type); ++byte)
    element[byte] = static_cast<char>(bits >> 8 * byte);
}

int64_t tosagpu::loadInteger(ElementType type, const char *element) {
  uint64_t bits = loadBits(type, element);
  return isUnsigned(type) ? bits : llvm::SignExtend64(bits, 8 * byteSize(type));
}

bool tosagpu::storeInteger(ElementType type, int64_t value, char *element) {
  unsigned width = type == ElementType::Bool ? 1 : 8 * byteSize(type);
  bool fits = width == 1 || isUnsigned(type) ? llvm::isUIntN(width, value)
                                             : llvm::isIntN(width, value);
  if (fits)
    storeBits(type, value, element);
  return fits;
}

std::string tosagpu::describeRange(ElementType type, unsigned bits) {
  if (!isNarrow(bits, type))
    return std::string(nameOf(type));
  return llvm::formatv("i{0}, which holds {1} to {2}", bits,
                       llvm::minIntN(bits), llvm::maxIntN(bits));
}

//===----------------------------------------------------------------------===//
// Floating point
//
// APFloat would take seconds over a large tensor. Every value here is exact in
// a double, which keeps the conversions short; the tests hold them to APFloat.
//===----------------------------------------------------------------------===//

namespace {
struct FloatFormat {
  int mantissaBits;
  /// The exponent of the smallest normal number.
  int minExponent;
  /// The bits of the largest finite number, of a NaN and of the sign. The
  /// pattern after the largest is infinity, unless it is that NaN.
  /// A format without NaN has zero for it.
  uint32_t largest, nan, sign;
  APFloat::Semantics semantics;
};
} // namespace

static const FloatFormat &formatOf(ElementType type) {
  static constexpr FloatFormat formats[] = {
      {3, -6, 0x7E, 0x7F, 0x80, APFloat::S_Float8E4M3FN},
      {2, -14, 0x7B, 0x7E, 0x80, APFloat::S_Float8E5M2},
      {10, -14, 0x7BFF, 0x7E00, 0x8000, APFloat::S_IEEEhalf},
      {7, -126, 0x7F7F, 0x7FC0, 0x8000, APFloat::S_BFloat},
      {23, -126, 0x7F7FFFFF, 0x7FC00000, 0x80000000, APFloat::S_IEEEsingle},
      {1, 0, 0x07, 0, 0x08, APFloat::S_Float4E2M1FN},
      {3, 0, 0x1F, 0, 0x20, APFloat::S_Float6E2M3FN},
      {2, -2, 0x1F, 0, 0x20, APFloat::S_Float6E3M2FN}};
  assert(isFloat(type) && type < ElementType::MxInt8 &&
         "not a sign, an exponent and a mantissa");
  return formats[llvm::to_underlying(type) -
                 llvm::to_underlying(ElementType::F8E4M3)];
}

static double powerOfTwo(int exponent) {
  return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52);
}

static constexpr int kMxInt8One = 64, kE8M0Bias = 127, kE8M0Nan = 255;

double tosagpu::loadFloat(ElementType type, const char *element) {
  uint32_t bits = loadBits(type, element);
  if (type == ElementType::MxInt8)
    return static_cast<int8_t>(bits) / double{kMxInt8One};
  if (type == ElementType::F8E8M0)
    return bits == kE8M0Nan ? NAN
                            : powerOfTwo(static_cast<int>(bits) - kE8M0Bias);
  const FloatFormat &format = formatOf(type);
  uint32_t magnitude = bits & (format.sign - 1);
  double sign = bits & format.sign ? -1 : 1;
  if (magnitude > format.largest)
    return magnitude == format.largest + 1 && magnitude != format.nan
               ? sign * INFINITY
               : NAN;
  // Subnormals share the spacing of the lowest normal binade.
  int binade = std::max<int>(magnitude >> format.mantissaBits, 1) - 1;
  uint32_t steps = magnitude - (binade << format.mantissaBits);
  return sign * steps *
         powerOfTwo(format.minExponent + binade - format.mantissaBits);
}

static bool storeMxInt8(double value, char *element) {
  double steps = std::nearbyint(value * kMxInt8One);
  double kept = std::fmax(std::fmin(steps, INT8_MAX), INT8_MIN);
  *element = static_cast<char>(static_cast<int8_t>(kept));
  return kept == steps;
}

/// E8M0 has no sign and no zero, so negative numbers and zero become NaN.
static void storeE8M0(double value, char *element) {
  int bits = kE8M0Nan;
  if (value > 0 && value < 1.5 * powerOfTwo(kE8M0Bias)) {
    int exponent = std::ilogb(std::max(value, powerOfTwo(-kE8M0Bias)));
    bits = exponent + (value >= 1.5 * powerOfTwo(exponent)) + kE8M0Bias;
  }
  *element = static_cast<char>(bits);
}

bool tosagpu::storeFloat(ElementType type, double value, char *element) {
  if (type == ElementType::MxInt8)
    return storeMxInt8(value, element);
  if (type == ElementType::F8E8M0) {
    storeE8M0(value, element);
    return true;
  }

  const FloatFormat &format = formatOf(type);
  uint64_t bits = format.nan;
  if (!std::isnan(value)) {
    // 2^128 overflows every format already.
    double magnitude = std::min(std::abs(value), powerOfTwo(128));
    int exponent = std::max<int>(
        static_cast<int>(std::bit_cast<uint64_t>(magnitude) >> 52) - 1023,
        format.minExponent);
    // A mantissa that rounds up to the next binade carries into the exponent.
    uint64_t steps =
        std::llrint(magnitude * powerOfTwo(format.mantissaBits - exponent));
    uint64_t binade = exponent - format.minExponent;
    bits = std::min<uint64_t>((binade << format.mantissaBits) + steps,
                              format.largest + 1);
  }
  bool fits = format.nan || (!std::isnan(value) && bits <= format.largest);
  storeBits(type,
            (fits ? bits : format.largest) |
                (std::signbit(value) ? format.sign : 0),
            element);
  return fits;
}

//===----------------------------------------------------------------------===//
// Text
//===----------------------------------------------------------------------===//

static llvm::Error refuse(llvm::StringRef text, const char *complaint,
                          ElementType type) {
  return fail(FailureKind::BadInput, "'{0}' {1} {2}", text, complaint,
              nameOf(type));
}

static llvm::Error parseFloat(ElementType type, llvm::StringRef text,
                              char *element) {
  // from_chars decides what is a number, and APFloat rounds it just once.
  llvm::StringRef number = text;
  number.consume_front("+");
  double wide = 0;
  auto [end, status] = std::from_chars(number.begin(), number.end(), wide);
  if (status == std::errc::invalid_argument || end != number.end())
    return refuse(text, "is not a value of type", type);

  if (!std::isfinite(wide) ||
      (servesOnlyInBlocks(type) && status == std::errc())) {
    if (!storeFloat(type, wide, element) ||
        (!std::isnan(wide) && std::isnan(loadFloat(type, element))))
      return refuse(text, "does not fit in", type);
    return llvm::Error::success();
  }
  if (servesOnlyInBlocks(type))
    return refuse(text, "does not fit in", type);
  APFloat value(APFloat::EnumToSemantics(formatOf(type).semantics));
  if (errorToBool(value.convertFromString(number, APFloat::rmNearestTiesToEven)
                      .takeError()) ||
      !value.isFinite())
    return refuse(text, "does not fit in", type);
  storeBits(type, value.bitcastToAPInt().getZExtValue(), element);
  return llvm::Error::success();
}

llvm::Error tosagpu::parseElement(ElementType type, llvm::StringRef text,
                                  char *element) {
  if (isFloat(type))
    return parseFloat(type, text, element);

  int64_t value = text.equals_insensitive("true");
  bool isWord =
      type == ElementType::Bool && (value || text.equals_insensitive("false"));
  if (!isWord && text.drop_front(text.starts_with("+")).getAsInteger(10, value))
    return refuse(text, "is not a value of type", type);
  if (!storeInteger(type, value, element))
    return refuse(text, "does not fit in", type);
  return llvm::Error::success();
}

template <typename... Args> static std::string toChars(Args... args) {
  char text[32];
  return {text, std::to_chars(text, std::end(text), args...).ptr};
}

/// Left to itself, the library would write 200000 as 2e+05.
template <typename Float> static std::string formatShortest(Float value) {
  Float magnitude = std::abs(value);
  return magnitude >= 1 && magnitude < 1e7
             ? toChars(value, std::chars_format::fixed)
             : toChars(value);
}

std::string tosagpu::formatElement(ElementType type, const char *element) {
  if (!isFloat(type))
    return std::to_string(loadInteger(type, element));
  double value = loadFloat(type, element);
  // The formats of blocks are so coarse that fewer digits would mislead.
  if (type >= ElementType::F32 || !std::isfinite(value))
    return formatShortest(static_cast<float>(value));

  // The standard library knows no narrower floats, so try each length in turn.
  for (int digits = 0;; ++digits) {
    std::string text = toChars(value, std::chars_format::scientific, digits);
    double rounded = 0;
    std::from_chars(text.data(), text.data() + text.size(), rounded);
    char stored[sizeof(uint64_t)];
    storeFloat(type, rounded, stored);
    if (loadFloat(type, stored) == value)
      return formatShortest(rounded);
  }
}
