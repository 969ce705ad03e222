//===- DequantizedMatrix.cpp - Narrow weights as a GEMM's rhs -------------===//

#include "Kernels/Matmul/DequantizedMatrix.h"

using namespace tosagpu;

NarrowRhs NarrowRhs::of(const WeightFormat &format, int64_t length,
                        uint32_t line, uint32_t longest) {
  auto alignment = u32(
      std::gcd(length, std::max(std::min(128 / format.bits(), longest), line)));
  return {format, std::max(alignment, line), alignment};
}

const char *NarrowRhs::whyInvalid(const GemmTypes &types, uint32_t line,
                                  uint32_t longest) const {
  if (const char *reason = format.whyInvalid(run, alignment))
    return reason;
  if (format.operandType() != types.rhs || types.buffers().reads != 2 ||
      run < line || run > longest)
    return "narrow weights become the rhs, without a bias, in runs of whole "
           "lines within a tile";
  return nullptr;
}

void NarrowRhs::addWork(Work &work, int64_t weights) const {
  work.loadedBytes -=
      weights * (8 * byteSize(format.operandType()) - format.bits()) / 8;
  work.instructions +=
      weights * (format.operandType() == ElementType::F16 ? 2 : 4);
}
