//===- Margins.cpp - Reading through padding and trimming -----------------===//

#include "Transforms/Rules/Margins.h"

#include "Transforms/Groups.h"
#include "Transforms/Operators.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

/// Whether `slice` only drops trailing pixels that no window would reach.
static bool isUnreadMargin(tosa::SliceOp slice, ArrayRef<int64_t> pads) {
  ArrayRef<int64_t> from = slice.getInput1().getType().getShape(),
                    to = slice.getType().getShape();
  for (size_t axis = 0; axis < to.size(); ++axis)
    if (from[axis] != to[axis] &&
        (axis == 0 || axis + 1 == to.size() || pads[2 * axis - 1] != 0))
      return false;
  return llvm::sum_of(*constantIntegers(slice.getStart())) == 0;
}

BareImage tosagpu::findBareImage(Value input, ArrayRef<int64_t> pads,
                                 Attribute filler) {
  for (tosa::SliceOp slice; (slice = input.getDefiningOp<tosa::SliceOp>()) &&
                            isUnreadMargin(slice, pads);)
    input = slice.getInput1();
  auto pad = input.getDefiningOp<tosa::PadOp>();
  if (!pad || !filler || splatOf(pad.getPadConst()) != filler)
    return {input};
  Shape amounts = *constantIntegers(pad.getPadding());
  if (llvm::sum_of(ArrayRef(amounts).take_front(2)) ||
      llvm::sum_of(ArrayRef(amounts).take_back(2)))
    return {input};
  BareImage bare{pad.getInput1()};
  for (size_t i = 2; i + 2 < amounts.size(); i += 2)
    bare.padBefore.push_back(amounts[i]);
  return bare;
}
