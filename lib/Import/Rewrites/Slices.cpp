//===- Slices.cpp - tensor.extract_slice as TOSA --------------------------===//

#include "Import/Rewrites/Rewrites.h"
#include "Import/Rewrites/Term.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace tosagpu;

/// `size` elements of `axis`, from `start` on and `stride` apart. TOSA's SLICE
/// has no stride, so the axis is viewed as rows of that length.
static Term takeStrided(Term x, size_t axis, int64_t start, int64_t size,
                        int64_t stride) {
  if (stride == 1 || size == 1)
    return x.slice(axis, start, size);
  if (stride == 0) {
    Shape shape(x.shape());
    shape[axis] = size;
    return x.slice(axis, start, 1).broadcast(shape);
  }
  if (stride < 0) {
    Term forward =
        takeStrided(x, axis, start + (size - 1) * stride, size, -stride);
    return forward.create<tosa::ReverseOp>(
        forward.shape(), x.element(), forward.get(),
        {{"axis", x.builder().getI32IntegerAttr(static_cast<int32_t>(axis))}});
  }
  // The rows start early enough for the last to fit. If the axis is too short
  // for that, the last element is taken apart.
  int64_t first = std::min(start, x.shape()[axis] - size * stride);
  if (first < 0)
    return concat({takeStrided(x, axis, start, size - 1, stride),
                   x.slice(axis, start + (size - 1) * stride, 1)},
                  axis);
  Shape shape(x.shape());
  shape[axis] = size;
  Shape rows = shape;
  rows.insert(rows.begin() + axis + 1, stride);
  return x.slice(axis, first, size * stride)
      .reshape(rows)
      .slice(axis + 1, start - first, 1)
      .reshape(shape);
}

void tosagpu::rewriteSlice(Operation *op) {
  auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
  if (!slice || !isTosaTensor(slice.getType()))
    return;
  Term x(op, slice.getSource());
  // The check has made these static.
  for (auto [axis, start, size, stride] :
       llvm::enumerate(slice.getStaticOffsets(), slice.getStaticSizes(),
                       slice.getStaticStrides()))
    x = takeStrided(x, axis, start, size, stride);
  replace(op, x.reshape(shapeOf(slice)));
}
