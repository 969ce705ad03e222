//===- Formats.cpp - Elements in words, and their values ------------------===//

#include "Kernels/Common/Formats.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <cmath>

using namespace tosagpu;
using namespace tosagpu::ir;

namespace {

/// A float with fewer exponent bits than f32.
struct SmallFloat {
  uint32_t exponentBits, mantissaBits;
  bool hasInfinity, hasNan = true;

  uint32_t signShift() const { return exponentBits + mantissaBits; }
  /// Also the bits of a NaN.
  uint32_t magnitudeMask() const { return (1u << signShift()) - 1; }
  /// The least magnitude that is not finite.
  uint32_t overflow() const {
    return hasInfinity ? magnitudeMask() >> mantissaBits << mantissaBits
                       : magnitudeMask() + !hasNan;
  }
  int bias() const { return (1 << (exponentBits - 1)) - 1; }
  uint32_t droppedBits() const { return 23 - mantissaBits; }
  /// Turns this format's exponent into f32's, in f32's place.
  uint32_t rebias() const { return (127 - bias()) << 23; }
  float leastSubnormal() const {
    return std::ldexp(1.0f, 1 - bias() - static_cast<int>(mantissaBits));
  }
};

} // namespace

static constexpr uint32_t kInfinityBits = 0x7f800000;

static SmallFloat smallFloat(ElementType type) {
  switch (type) {
  case ElementType::F16:
    return {5, 10, true};
  case ElementType::F8E5M2:
    return {5, 2, true};
  case ElementType::F6E3M2:
    return {3, 2, false, false};
  case ElementType::F6E2M3:
    return {2, 3, false, false};
  case ElementType::F4E2M1:
    return {2, 1, false, false};
  default:
    return {4, 3, false};
  }
}

static constexpr float kMxInt8Step = 0x1p-6;

FloatRange tosagpu::rangeOf(ElementType type) {
  if (type == ElementType::MxInt8)
    return {kMxInt8Step, INT8_MAX * kMxInt8Step, kMxInt8Step};
  SmallFloat format = smallFloat(type);
  uint32_t last = format.overflow() - 1, one = 1u << format.mantissaBits;
  float step =
      std::ldexp(format.leastSubnormal(), static_cast<int>(last / one) - 1);
  return {format.leastSubnormal(), static_cast<float>(one + last % one) * step,
          step};
}

// Subnormals go through integers both ways: a device may flush float ones.
static Value decodeSmall(SmallFloat format, Value bits) {
  Value magnitude = bits & format.magnitudeMask();
  Value shifted = magnitude << format.droppedBits();
  Value subnormal =
      (magnitude.to(Type::F32) * format.leastSubnormal()).as(Type::U32);
  Value finite = select(magnitude < 1u << format.mantissaBits, subnormal,
                        shifted + format.rebias());
  Value result = format.hasNan ? select(magnitude < format.overflow(), finite,
                                        shifted | kInfinityBits)
                               : finite;
  return (result | (bits >> format.signShift() << 31)).as(Type::F32);
}

static Value shiftRightToEven(Value bits, uint32_t places) {
  return (bits + ((1u << (places - 1)) - 1) + ((bits >> places) & 1)) >> places;
}

static Value encodeSmall(SmallFloat format, Value value) {
  Value magnitude = abs(value).as(Type::U32);
  uint32_t leastNormal = format.rebias() + (1u << 23);
  Value normal =
      shiftRightToEven(magnitude - format.rebias(), format.droppedBits());
  Value steps =
      min(magnitude, leastNormal).as(Type::F32) * (1 / format.leastSubnormal());
  Value bits = select(magnitude < leastNormal, roundEven(steps).to(Type::U32),
                      min(normal, format.overflow() - !format.hasNan));
  if (format.hasInfinity)
    bits = select(magnitude > kInfinityBits, format.magnitudeMask(), bits);
  return bits | (value.as(Type::U32) >> 31 << format.signShift());
}

/// Two of the four fp8 numbers in `word` as f16: the even or the odd ones.
/// e4m3 comes out 256 times too small, its exponent having a smaller bias.
static Value spreadToHalves(ElementType type, Value word, bool odd) {
  if (type == ElementType::F8E5M2)
    return (odd ? word : word << 8) & 0xff00ff00;
  // Adding one carries out of the magnitude for NaN alone. That carry becomes
  // the top exponent bit, which completes f16's NaN. Products stand in for
  // shifts, because the units for bit operations are the busy ones here.
  Value bytes = odd ? word >> 8 : word;
  Value magnitudes = bytes & 0x007f007f, signs = bytes & 0x00800080;
  return (magnitudes | ((magnitudes + 0x00010001) & 0x00800080)) * 128 +
         signs * 256;
}

static Value decodeOne(ElementType type, Value word, uint32_t slot) {
  uint32_t bits = byteSize(type) * 8;
  Builder &k = word.builder();
  const Features &features = k.features();
  switch (type) {
  case ElementType::Bool:
    return (word & 0xffu << (slot * 8)) != 0;
  case ElementType::I8:
  case ElementType::I16:
    return (word << (32 - bits * (slot + 1))).as(Type::I32) >> (32 - bits);
  case ElementType::U8:
  case ElementType::U16:
    return ((word >> (bits * slot)) & llvm::maxUIntN(bits)).as(Type::I32);
  case ElementType::BF16:
    return k.noteOrigin((slot ? word & 0xffff0000 : word << 16).as(Type::F32),
                        {type, word, slot});
  case ElementType::F16:
    return k.noteOrigin(k.convertsHalves() ? unpackHalf(word, slot)
                                           : decodeSmall(smallFloat(type),
                                                         word >> (slot * bits)),
                        {type, word, slot});
  case ElementType::F8E4M3:
  case ElementType::F8E5M2: {
    if (!features.halfSubnormals)
      return decodeSmall(smallFloat(type), word >> (slot * bits));
    return unpackHalf(spreadToHalves(type, word, slot % 2), slot / 2);
  }
  case ElementType::F4E2M1:
  case ElementType::F6E2M3:
  case ElementType::F6E3M2:
    return decodeSmall(smallFloat(type), word >> (slot * bits));
  case ElementType::MxInt8:
    return decodeOne(ElementType::I8, word, slot).to(Type::F32) * kMxInt8Step;
  default:
    return word.as(computeType(type));
  }
}

/// The element in the low bits of a word, with zeros above.
static Value encodeOne(ElementType type, Value value) {
  switch (type) {
  case ElementType::Bool:
    return value.to(Type::U32);
  case ElementType::I8:
  case ElementType::U8:
    return value.as(Type::U32) & 0xff;
  case ElementType::I16:
  case ElementType::U16:
    return value.as(Type::U32) & 0xffff;
  case ElementType::F16:
  case ElementType::F8E4M3:
  case ElementType::F8E5M2:
  case ElementType::F4E2M1:
  case ElementType::F6E2M3:
  case ElementType::F6E3M2:
    return encodeSmall(smallFloat(type), value);
  case ElementType::MxInt8:
    return encodeOne(
        ElementType::I8,
        min(roundEven(value * (1 / kMxInt8Step)).to(Type::I32), INT8_MAX));
  default:
    return value.as(Type::U32);
  }
}

Type tosagpu::computeType(ElementType type) {
  if (isFloat(type))
    return Type::F32;
  if (type == ElementType::Bool)
    return Type::Bool;
  return byteSize(type) == 8 ? Type::I64 : Type::I32;
}

float tosagpu::decodingScale(ElementType type, const Features &features) {
  return type == ElementType::F8E4M3 && features.halfSubnormals ? 256 : 1;
}

Values tosagpu::decode(ElementType type, llvm::ArrayRef<Value> words,
                       uint32_t count) {
  Values values = decodeUnscaled(type, words, count);
  for (Value &value : values)
    if (float scale = decodingScale(type, value.builder().features());
        scale != 1)
      value = value * scale;
  return values;
}

Values tosagpu::decodeUnscaled(ElementType type, llvm::ArrayRef<Value> words,
                               uint32_t count) {
  uint32_t size = byteSize(type);
  Values values;
  for (uint32_t i = 0, byte = 0; i < count; ++i, byte += size)
    values.push_back(size == 8
                         ? join(words[byte / 4], words[byte / 4 + 1])
                         : decodeOne(type, words[byte / 4], byte % 4 / size));
  return values;
}

/// Vulkan's own conversion rounds as the driver likes, and NVIDIA's truncates.
/// Bit operations run at half the rate of float ones, so this spares them.
static Value roundToBf16(Value value) {
  Builder &k = value.builder();
  Value bits = value.as(Type::U32);
  auto upperHalf = [](Value word) { return (word & 0xffff0000).as(Type::F32); };
  if (k.features().flushingFma && !k.keepsHalfSubnormals()) {
    // Adds 0x7fff ulp, and one more if the last bit that stays is set. The
    // outer product gives that one, and 2^-16 of the power besides. A
    // subnormal has no such power, and would be truncated if it were kept.
    Value power = (bits & 0xff800000).as(Type::F32),
          withLastBit = (bits & 0xff810000).as(Type::F32);
    Value sum = mulAdd(withLastBit, 0x1p-16,
                       mulAdd(power, 0x7fff * 0x1p-23 - 0x1p-16, value))
                    .as(Type::U32);
    return k.noteOrigin(upperHalf(sum), {ElementType::BF16, sum, 1});
  }
  Value rounded = upperHalf((bits | ((bits >> 16) & 1)) + 0x7fff);
  // The carry may have spoilt a NaN. A product too small to change a number
  // puts it back, at the price of subnormals.
  Value result = k.keepsHalfSubnormals() ? select(isNan(value), NAN, rounded)
                                         : mulAdd(value, 0x1p-60, rounded);
  return k.noteOrigin(result, {ElementType::BF16, result.as(Type::U32), 1});
}

static bool roundsInSoftware(ElementType type, Value value) {
  Builder &k = value.builder();
  return type == ElementType::BF16 && !k.features().capabilities().bf16 &&
         !k.originOf(value, type);
}

/// One or two 16-bit floats as a word, unless they are f16 without conversions.
static std::optional<Value> encodePair(ElementType type, Value low,
                                       Value high) {
  Builder &k = low.builder();
  for (Value *value : {&low, &high})
    if (roundsInSoftware(type, *value))
      *value = roundToBf16(*value);
  const Builder::Half *a = k.originOf(low, type), *b = k.originOf(high, type);
  if (a && b) {
    if (a->word.id() == b->word.id() && !a->slot && b->slot)
      return a->word;
    return (a->slot ? a->word >> 16 : a->word & 0xffff) |
           (b->slot ? b->word & 0xffff0000 : b->word << 16);
  }
  if (type == ElementType::F16 && k.convertsHalves())
    return packHalves(low, high);
  if (type == ElementType::BF16)
    return k.compute(Opcode::PackHalves, Type::U32, {low, high}, /*detail=*/1);
  return std::nullopt;
}

Values tosagpu::encode(ElementType type, llvm::ArrayRef<Value> values) {
  uint32_t size = byteSize(type);
  Values words;
  for (size_t i = 0; i < values.size(); i += std::max(4 / size, 1u)) {
    llvm::ArrayRef<Value> group = values.drop_front(i).take_front(4 / size);
    if (size == 8) {
      words.append({lowWord(values[i]), highWord(values[i])});
    } else if (auto pair = encodePair(type, group.front(), group.back())) {
      words.push_back(*pair);
    } else {
      Value word = group[0].builder().u32(0);
      for (auto [slot, value] : llvm::enumerate(group))
        word = word | (encodeOne(type, value) << (slot * size * 8));
      words.push_back(word);
    }
  }
  return words;
}

Values tosagpu::roundTo(ElementType type, llvm::ArrayRef<Value> values) {
  if (!roundsInSoftware(type, values[0]))
    return decode(type, encode(type, values), values.size());
  return llvm::map_to_vector<8>(values, roundToBf16);
}

Values tosagpu::encodeNumbers(ElementType type, llvm::ArrayRef<Value> values) {
  if (!roundsInSoftware(type, values[0]))
    return encode(type, values);
  Values words;
  for (size_t i = 0; i < values.size(); i += 2)
    words.push_back(((values[i].as(Type::U32) + 0x8000) >> 16) |
                    ((values[i + 1].as(Type::U32) + 0x8000) & 0xffff0000));
  return words;
}

Value tosagpu::scaleHalves(Value word, int exponent) {
  SmallFloat half = smallFloat(ElementType::F16);
  uint32_t factor = (half.bias() + exponent) << half.mantissaBits;
  return mulHalves(word, word.builder().u32(factor * 0x10001));
}

float tosagpu::stagingScale(ElementType type, const Features &features) {
  return mmaKeepsSubnormals(features) ? decodingScale(type, features) : 1;
}

Values tosagpu::stagedHalves(ElementType type, llvm::ArrayRef<Value> words,
                             bool inOrder) {
  if (type == ElementType::F16)
    return Values(words);
  const Features &features = words[0].builder().features();
  if (!features.halfSubnormals)
    return encode(ElementType::F16, decode(type, words, words.size() * 4));
  Values halves;
  for (Value word : words) {
    Value even = spreadToHalves(type, word, false),
          odd = spreadToHalves(type, word, true);
    if (inOrder)
      halves.append(
          {(even & 0xffff) | (odd << 16), (even >> 16) | (odd & 0xffff0000)});
    else
      halves.append({even, odd});
  }
  // At its true value every e4m3 is a normal f16.
  if (int exponent = std::ilogb(decodingScale(type, features) /
                                stagingScale(type, features)))
    for (Value &pair : halves)
      pair = scaleHalves(pair, exponent);
  return halves;
}

uint32_t tosagpu::halfPosition(ElementType type, const Features &features,
                               uint32_t i) {
  return isFloat8(type) && features.halfSubnormals
             ? i / 4 * 4 + i % 2 * 2 + i / 2 % 2
             : i;
}

/// `whole` is an integer of less than 2^63 in magnitude.
static Value floatToWide(Value whole) {
  Value high = floor(abs(whole) * 0x1p-32);
  Value magnitude =
      join((abs(whole) - high * 0x1p32).to(Type::U32), high.to(Type::U32));
  return select(whole < 0, -magnitude, magnitude);
}

static Value floatToInteger(Value value, ElementType to) {
  unsigned bits = byteSize(to) * 8;
  int64_t least = isUnsigned(to) ? 0 : llvm::minIntN(bits);
  int64_t most = isUnsigned(to) ? llvm::maxUIntN(bits) : llvm::maxIntN(bits);
  // Converting a float that does not fit is undefined.
  Value safe = select((value > least) & (value < most), roundEven(value), 0);
  Value result = bits == 64 ? floatToWide(safe) : safe.to(Type::I32);
  return select(value >= most, most, select(value <= least, least, result));
}

/// Keeps the leading bits of a large integer, and a trace of the rest in the
/// lowest one kept. It then converts to f32 exactly, and so rounds only once
/// on its way to bf16.
static Value withoutDoubleRounding(Value integer) {
  int bits = integer.type() == Type::I64 ? 64 : 32;
  for (int dropped = 8; dropped + 24 <= bits; dropped += 8) {
    int64_t threshold = int64_t{1} << (dropped + 16),
            trace = int64_t{1} << dropped;
    Value large = (integer >= threshold) | (integer < -threshold);
    Value inexact = (integer & (trace - 1)) != 0;
    integer = select(large & inexact, (integer & -trace) | trace, integer);
  }
  return integer;
}

Value tosagpu::convert(Value value, ElementType to) {
  if (value.type() == Type::F32 && !isFloat(to) && to != ElementType::Bool)
    return floatToInteger(value, to);
  if (to == ElementType::BF16 &&
      (value.type() == Type::I32 || value.type() == Type::I64))
    value = withoutDoubleRounding(value);
  return value.to(computeType(to));
}
