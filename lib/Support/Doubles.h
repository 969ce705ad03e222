//===- Doubles.h - Constants of f64, as f32 ---------------------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_DOUBLES_H
#define TOSAGPU_SUPPORT_DOUBLES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Endian.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <vector>

namespace tosagpu {

/// Rounds to nearest, but keeps a number finite and away from zero. A mask of
/// the least double, or an epsilon of 1e-300, would otherwise give NaN.
inline float narrowConstant(double number) {
  if (number == 0 || !std::isfinite(number))
    return static_cast<float>(number);
  return static_cast<float>(std::copysign(
      std::clamp<double>(std::abs(number), FLT_MIN, FLT_MAX), number));
}

/// `bytes` hold little-endian doubles, and need not be aligned.
inline std::vector<float> narrowConstants(llvm::ArrayRef<char> bytes) {
  std::vector<float> numbers(bytes.size() / sizeof(double));
  for (size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = narrowConstant(llvm::support::endian::read<double>(
        &bytes[i * sizeof(double)], llvm::endianness::little));
  return numbers;
}

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_DOUBLES_H
