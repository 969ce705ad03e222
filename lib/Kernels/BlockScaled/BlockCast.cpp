//===- BlockCast.cpp - Conversions to and from microscaled blocks ---------===//

// Scales reach 2^-127, so f32's subnormals matter. A device may flush them in
// arithmetic, and they go through integers instead.

#include "Kernels/BlockScaled/BlockCast.h"

#include "Kernels/BlockScaled/Blocks.h"
#include "Kernels/Common/ThreadGroup.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

static constexpr int kLeastNormalBits = 1 << 23, kInfinityBits = 0x7f800000;
/// The exponent of f32's least subnormal.
static constexpr int kLeastExponent = -149;

static Value withSignOf(Value model, Value magnitude) {
  return (magnitude.as(Type::U32) | (model.as(Type::U32) & 0x80000000))
      .as(Type::F32);
}

/// An element times its e8m0 scale. Exact, since an element has few bits.
static Value dequantize(Value element, Value scale) {
  Value exponent = scale - kExponentBias;
  Value normal = timesPowerOfTwo(element, exponent);
  Value steps = timesPowerOfTwo(abs(element), exponent - kLeastExponent);
  Value isSmall = steps < kLeastNormalBits;
  Value small = withSignOf(element, select(isSmall, steps, 0).to(Type::U32));
  return unlessNanScale(scale, select(isSmall, small, normal));
}

/// The least exponent at which the `largest` magnitude, given as bits, does not
/// round past the format's range.
static Value exponentFor(Value largest, ElementType element) {
  constexpr int kMantissa = kLeastNormalBits - 1;
  FloatRange range = rangeOf(element);
  // The tie just above the range rounds down only in e4m3, where NaN is next.
  int limit = std::bit_cast<int>(range.largest + range.lastStep / 2) +
              (element == ElementType::F8E4M3);
  Value bits = select(largest < kLeastNormalBits,
                      largest.to(Type::F32).as(Type::I32) +
                          kLeastExponent * kLeastNormalBits,
                      largest);
  Value exponent = (bits >> 23) - (limit >> 23) +
                   ((bits & kMantissa) >= (limit & kMantissa)).to(Type::I32);
  return max(min(exponent, kExponentBias), -kExponentBias);
}

static Value quantizeElement(Value value, Value exponent) {
  Value bits = abs(value).as(Type::I32), isSmall = bits < kLeastNormalBits;
  return timesPowerOfTwo(
      select(isSmall, withSignOf(value, bits.to(Type::F32)), value),
      select(isSmall, kLeastExponent - exponent, -exponent));
}

void BlockCastKey::build(Builder &k, const Constants<Value> &c) const {
  k.keepHalfSubnormals();
  Value first = (k.workgroupId() * workgroup + k.threadId()) * kLine,
        isInside = first < c.count;
  if (!quantize)
    return k.when(isInside, [&] {
      Values line = Input(k, 0, format.element).load(first, {kLine});
      Value scale = Input(k, 1, ElementType::U8).load(first / format.block);
      for (Value &value : line)
        value = dequantize(value, scale);
      Output(k, 2, plain).store(first, {kLine}, line);
    });

  Values line = Input(k, 0, plain).load(min(first, c.count - kLine), {kLine});
  Value largest = k.number(Type::I32, 0);
  for (Value value : line)
    largest = max(largest, abs(value).as(Type::I32));
  ThreadGroup group{format.block / kLine};
  largest = reduceGroup(k, group, {largest}, maxEach)[0];

  Value isFinite = largest < kInfinityBits;
  Value exponent = select(largest == 0, -kExponentBias,
                          exponentFor(largest, format.element));
  for (Value &value : line)
    value = select(isFinite, quantizeElement(value, exponent), 0);
  k.when(isInside, [&] {
    Output(k, 1, format.element).store(first, {kLine}, line);
    k.when(group.member(k) == 0, [&] {
      Output(k, 2, ElementType::U8)
          .store(first / format.block,
                 select(isFinite, exponent + kExponentBias, kNanExponent));
    });
  });
}

const char *BlockCastKey::whyInvalid() const {
  if (const char *reason = format.whyInvalid())
    return reason;
  using enum ElementType;
  if (!format.isMicroscaled() || format.packed ||
      !llvm::is_contained({F32, BF16, F16}, plain))
    return "it converts between f32, bf16 or f16 and unpacked e8m0 blocks";
  if (!isPowerOfTwoUpTo(workgroup, kMaxWorkgroup) ||
      workgroup * kLine < format.block)
    return "the workgroup must be a power of two that covers a block";
  return nullptr;
}

std::vector<BlockCastKey> BlockCastKey::variants() {
  std::vector<BlockCastKey> keys;
  for (const BlockFormat &format : BlockFormat::microscaled())
    for (ElementType plain : {ElementType::F32, ElementType::BF16})
      for (bool quantize : {false, true})
        keys.push_back({quantize, plain, format});
  return keys;
}

Candidates tosagpu::blockCastCandidates(Planner &planner, bool quantize,
                                        const Tensor &plain,
                                        const Tensor &elements,
                                        const Tensor &scales) {
  int64_t count = plain.elements();
  BlockCastKey key{quantize,
                   plain.type,
                   {elements.type, scales.type, u32(count / scales.elements()),
                    /*packed=*/false},
                   planner.workgroupSize()};
  return {planner.launch(key, {u32(count)},
                         ceilDiv(count, BlockCastKey::kLine * key.workgroup),
                         quantize ? std::array{plain, elements, scales}
                                  : std::array{elements, scales, plain},
                         {.subgroups = quantize, .keepSubnormals = true})};
}
