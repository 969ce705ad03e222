//===- Gemm.cpp - What matmul and convolution keys share ------------------===//

#include "Kernels/Matmul/Gemm.h"

#include "Kernels/Common/Formats.h"

using namespace tosagpu;
using enum ElementType;

Tiling Tiling::withStages(uint32_t count) const {
  Tiling result = *this;
  result.prefetch = 1;
  result.delivery = Delivery::AsyncCopy;
  result.stages = count;
  return result;
}

const char *GemmTypes::whyInvalid() const {
  if (computeType(biasType) != computeType(output))
    return "the bias must be of the output's kind";
  // A longer line of pairs could read more than kReadSlack past their end.
  if (bias == Bias::Scaled &&
      (biasType != F32 || !isFloat(lhs) || byteSize(lhs) != 2))
    return "a scaled bias is f32, and takes floats of 16 bits";
  if (isFloat(output))
    return isFloat(lhs) && isFloat(rhs) && !lhsZeroPoint && !rhsZeroPoint
               ? nullptr
               : "a float result takes floats without zero points";
  // Each product must fit 32 bits, or else wrap as the result does.
  for (ElementType operand : {lhs, rhs})
    if (computeType(operand) != ir::Type::I32 || output == Bool ||
        (output == I64 && (operand == I32 || operand == U16)))
      return "an integer result takes integers of up to 32 bits, or 16 for a "
             "wider result";
  return nullptr;
}

std::optional<ElementType>
GemmTypes::matrixOperand(const Features &features) const {
  // e5m2's subnormals are f16's, and must not flush. No scale would make them
  // normal, since its largest numbers fill f16's range too.
  auto fitsHalf = [&](ElementType type) {
    return type == F16 || type == F8E4M3 ||
           (type == F8E5M2 && mmaKeepsSubnormals(features));
  };
  if (features.half && fitsHalf(lhs) && fitsHalf(rhs))
    return F16;
  if (lhs == BF16 && rhs == BF16)
    return BF16;
  if (lhs == I8 && rhs == I8 && output == I32)
    return I8;
  return std::nullopt;
}

ElementType Gemm::stagedType() const {
  if (!tiling.cooperative() && !tiling.isPacked())
    return wideType(types.lhs);
  return isFloat8(types.lhs) ? F16 : types.lhs;
}

static const char *whyInvalidMmaTiling(const Gemm &gemm,
                                       const Features &features) {
  const Tiling &t = gemm.tiling;
  if (!gemm.types.matrixOperand(features))
    return "matrix units take f16, bf16, e4m3 or i8, and in PTX also e5m2";
  if (features.isPtx() &&
      !llvm::is_contained(
          kPtxMatrixUnits,
          MatrixUnit{gemm.stagedType(), t.unitM, t.unitN, t.unitK}))
    return "PTX has no matrix unit of that shape";
  for (uint32_t size : {t.unitM, t.unitN, t.unitK})
    if (!isPowerOfTwoUpTo(size, 128) || size < 8)
      return "the matrix unit's sides must be powers of two from 8 to 128";
  // Fragments must start at whole lines, and be as aligned as Vulkan asks.
  if (t.line != std::min({16 / byteSize(gemm.stagedType()), t.unitN, t.unitK}))
    return "a line must be 16 bytes, or a fragment's shorter row";
  if (t.tileM < t.workersM * t.unitM || t.tileN < t.workersN * t.unitN ||
      t.tileK < t.unitK)
    return "each subgroup needs at least one fragment";
  return nullptr;
}

static const char *whyInvalidFragments(const Gemm &gemm,
                                       const Features &features) {
  const Tiling &t = gemm.tiling;
  const GemmTypes &types = gemm.types;
  if (types.lhs != types.rhs ||
      !features.knowsFragmentsOf({types.lhs, t.unitM, t.unitN, t.unitK}))
    return "a rhs of fragments takes f16 or bf16 on both sides, and known "
           "fragments";
  if (t.isAsync() || t.prefetch != 1 || gemm.transposed ||
      gemm.alignmentN > t.resultLine())
    return "a rhs of fragments is loaded by threads, one step ahead, and has "
           "no other layout";
  if (t.tileM % (t.workersM * t.unitM) || t.tileN % t.workersN ||
      !llvm::isPowerOf2_32(t.tileN / t.workersN) ||
      !isPowerOfTwoUpTo(t.tileK, 256))
    return "each subgroup takes whole rows of fragments, and powers of two "
           "along n and k";
  if (t.lhsFragments && (t.tileK != 4 * t.line || t.line != 8 || gemm.promote))
    return "a lhs of fragments takes steps of four lines of 8, and no "
           "promotion";
  return nullptr;
}

static const char *whyInvalidPacking(const Gemm &gemm,
                                     const Features &features) {
  const Tiling &t = gemm.tiling;
  const GemmTypes &types = gemm.types;
  if (t.cooperative() || !gemm.transposed || features.isPtx())
    return "packed arithmetic takes SPIR-V, a transposed rhs and no matrix "
           "unit";
  if (types.lhs != types.rhs ||
      !(t.usesDots()
            ? features.dotProducts && types.lhs == I8 && types.output == I32
            : features.half && types.lhs == F16))
    return "bytes need dot_products and i8 into i32, and halves need half and "
           "f16";
  if (t.line < 4 || t.line * byteSize(types.lhs) > 16 ||
      gemm.alignmentN > t.resultLine())
    return "a packed line has from 4 elements to 16 bytes, and one of results "
           "has 4";
  return nullptr;
}

static const char *whyInvalidDelivery(const Gemm &gemm,
                                      const Features &features) {
  const Tiling &t = gemm.tiling;
  // Double buffering would save a barrier, but fewer workgroups would fit an
  // SM.
  if (!t.isAsync())
    return t.stages == 1 ? nullptr : "threads fill only one stage";
  if (!features.capabilities().asyncCopies)
    return "the target has no asynchronous copies";
  if (t.stages < 2 || t.stages > 8 || t.prefetch != 1)
    return "asynchronous copies take 2 to 8 stages, and no prefetch";
  ElementType staged = gemm.stagedType();
  if (gemm.types.lhs != staged || gemm.types.rhs != staged ||
      (!t.cooperative() && staged != F32))
    return "asynchronous copies cannot convert the operands";
  if (gemm.alignmentK != t.line ||
      (!gemm.transposed && gemm.alignmentN != t.line))
    return "asynchronous copies take rows that are aligned to 16 bytes";
  if (staged == I8 && !gemm.transposed)
    return "asynchronous copies take a rhs of bytes only if it is transposed";
  return nullptr;
}

const char *Gemm::whyInvalid(const Features &features) const {
  const Tiling &t = tiling;
  if (const char *reason = types.whyInvalid())
    return reason;
  if (splitK == SplitKReduction::Atomic && types.output != I32)
    return "only i32 results are added by atomics";
  if (splitK == SplitKReduction::Relay)
    return "only a warpgroup GEMM has the relay";
  for (uint32_t size : {t.tileM, t.tileN, t.tileK, t.workersM, t.workersN})
    if (t.rhsFragments ? !size || size > 512 : !isPowerOfTwoUpTo(size, 512))
      return "tiles and workers must be powers of two up to 512";
  if (t.lhsFragments && !t.rhsFragments)
    return "a lhs of fragments needs such a rhs";
  if (const char *reason =
          t.rhsFragments ? whyInvalidFragments(*this, features) : nullptr)
    return reason;
  if (t.workgroup !=
      t.workersM * t.workersN * (t.cooperative() ? features.subgroupSize : 1))
    return "the workers must fill the workgroup";
  for (uint32_t alignment : {alignmentK, alignmentN})
    if (const char *reason =
            whyInvalidLines(t.line, alignment, llvm::bit_ceil(t.workgroup), 4))
      return reason;
  // Spare steps are filled with zeros, which a zero point would give a value.
  if (!isPowerOfTwoUpTo(t.prefetch,
                        types.lhsZeroPoint || types.rhsZeroPoint ? 1 : 8))
    return "prefetch must be a power of two up to 8, and one with zero points";
  if (const char *reason = whyInvalidDelivery(*this, features))
    return reason;
  if (const char *reason =
          t.isPacked() ? whyInvalidPacking(*this, features) : nullptr)
    return reason;
  if (t.cooperative())
    return whyInvalidMmaTiling(*this, features);
  if ((t.line != 4 && !t.isPacked()) || t.workersM < 2 || t.workersN < 2 ||
      t.tileM < t.workersM || t.tileN < t.workersN * 4 || t.tileK < t.line ||
      t.tileM * t.tileN > t.workgroup * 256)
    return "each thread needs from one line of 4 to 256 elements of the tile";
  return nullptr;
}

std::vector<Gemm> Gemm::variants() {
  using enum Boundary;
  const Tiling tilings[] = {{32, 32, 8, 16, 8, 128, 4},
                            {64, 64, 32, 2, 2, 128, 8, 16, 16, 16},
                            {64, 64, 64, 2, 2, 128, 16, 16, 16, 32},
                            {16, 128, 32, 1, 4, 128, 8, 16, 16, 16, 2},
                            {32, 32, 16, 2, 2, 128, 8, 8, 8, 8}};
  const GemmTypes modes[] = {{F32, F32, F32},       {F16, F16, F16},
                             {F16, F16, F32},       {BF16, BF16, F32},
                             {F8E4M3, F8E4M3, F16}, {F8E5M2, F8E5M2, F16},
                             {I8, I8, I32},         {I16, I8, I64}};
  std::vector<Gemm> gemms;
  for (const Tiling &tiling : tilings) {
    for (GemmTypes types : modes) {
      bool promote = tiling.cooperative() && types.output == F32;
      gemms.push_back({types, tiling, false, promote, tiling.line, tiling.line,
                       Unchecked, Unchecked});
      gemms.push_back(gemms.back());
      gemms.back().tiling = tiling.withStages(4);
      types.lhsZeroPoint = types.rhsZeroPoint = !isFloat(types.lhs);
      types.bias = types.output == F16 && types.lhs == F16 ? Bias::Scaled
                                                           : Bias::PerColumn;
      types.biasType = types.bias == Bias::Scaled ? F32 : types.output;
      gemms.push_back({types, tiling.withStages(3), true, promote, tiling.line,
                       1, Masked, Masked});
      gemms.push_back({types, tiling, true, promote, 1, 1, Masked, Masked});
      if (types.lhs == F16 || types.lhs == I8) {
        gemms.push_back(gemms.back());
        gemms.back().splitK = types.lhs == I8 ? SplitKReduction::Atomic
                                              : SplitKReduction::LastArrival;
      }
    }
  }
  for (ElementType type : {F16, BF16}) {
    Tiling tiling{48, 96, 32, 1, 3, 96, 8, 16, 16, 16};
    tiling.rhsFragments = true;
    gemms.push_back(
        {{type, type, F32}, tiling, false, true, 8, 8, Unchecked, Unchecked});
    tiling.tileN = 48;
    gemms.push_back({.types = {type, type, F32, false, false, Bias::Scaled},
                     .tiling = tiling});
    gemms.push_back(gemms.back());
    gemms.back().splitK = SplitKReduction::LastArrival;
    tiling = {128, 32, 32, 4, 1, 128, 8, 16, 16, 16};
    tiling.rhsFragments = tiling.lhsFragments = true;
    gemms.push_back(
        {.types = {type, type, F32}, .tiling = tiling, .alignmentK = 4});
  }
  for (Packing packing :
       {Packing::Bytes, Packing::MixedBytes, Packing::Halves}) {
    bool isBytes = packing != Packing::Halves;
    GemmTypes types =
        isBytes ? GemmTypes{I8, I8, I32} : GemmTypes{F16, F16, F16};
    Tiling tiling{.tileN = 32,
                  .tileK = 32,
                  .line = isBytes ? 16u : 8u,
                  .packing = packing};
    gemms.push_back(
        {types, tiling, true, false, tiling.line, 4, Unchecked, Unchecked});
    types.lhsZeroPoint = types.rhsZeroPoint = isBytes;
    tiling.line = 4;
    gemms.push_back({types, tiling, true});
  }
  return gemms;
}
