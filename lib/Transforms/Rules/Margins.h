//===- Margins.h - Reading through padding and trimming ---------*- C++ -*-===//

#ifndef TOSAGPU_TRANSFORMS_RULES_MARGINS_H
#define TOSAGPU_TRANSFORMS_RULES_MARGINS_H

#include "Launch/Geometry.h"

#include "mlir/IR/Attributes.h"
#include "mlir/IR/Value.h"

namespace tosagpu {

struct BareImage {
  mlir::Value image;
  /// What a PAD put before each spatial axis. Empty if none was passed.
  Shape padBefore;
};

/// A kernel of windows masks whatever lies outside its input. So it can read
/// what was there before the trimming that makes strides come out even, and
/// before a PAD with `filler`, unless that is null. `pads` is its operator's
/// own padding.
BareImage findBareImage(mlir::Value input, llvm::ArrayRef<int64_t> pads,
                        mlir::Attribute filler);

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_RULES_MARGINS_H
