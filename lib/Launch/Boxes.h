//===- Boxes.h - Operands that TMA can deliver ------------------*- C++ -*-===//
//
// Each function that gives nothing has recorded a refusal, or left that to the
// launch that it tried.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_LAUNCH_BOXES_H
#define TOSAGPU_LAUNCH_BOXES_H

#include "Launch/Products.h"

namespace tosagpu {

/// The matrices of an operand as it is stored, so with rows along k unless it
/// is a rhs that is not transposed.
struct MatrixShape {
  int64_t batch, rows, columns;
};

struct Boxed {
  Tensor tensor;
  Box<uint32_t> box;
};

/// The operand where it lies, if its alignment and its walk allow that.
std::optional<Boxed> findBox(Planner &planner, const StoredRows &rows,
                             MatrixShape shape);

/// An aligned copy of a dense operand, which is `turned` if it lies transposed.
std::optional<Boxed> copyToBox(Planner &planner, const Tensor &dense,
                               MatrixShape shape, bool turned = false);

/// The three terms of a dense f32 operand, one set of matrices after the other.
std::optional<Boxed> splitToBox(Planner &planner, const Tensor &dense,
                                MatrixShape shape);

/// Whether TMA can gather a convolution's pixels. `axes` are as the kernel's.
[[nodiscard]] bool canGather(Planner &planner,
                             llvm::ArrayRef<ConvAxis<uint32_t>> axes);

/// Whether it can store rows of `columns` elements.
bool canStoreBoxes(int64_t columns, ElementType type);

} // namespace tosagpu

#endif // TOSAGPU_LAUNCH_BOXES_H
