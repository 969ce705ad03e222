//===- Constants.h - The data of constant tensors ---------------*- C++ -*-===//

#ifndef TOSAGPU_IMPORT_CONSTANTS_H
#define TOSAGPU_IMPORT_CONSTANTS_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Value.h"

#include <optional>

namespace tosagpu {

/// The bytes that a static tensor of integers or floats takes when each element
/// has whole bytes of its own, or nothing if that overflows.
std::optional<int64_t> unpackedSize(mlir::ShapedType type);

/// Reads `unpackedSize(type)` little-endian bytes.
mlir::DenseElementsAttr elementsFromBytes(mlir::ShapedType type,
                                          llvm::ArrayRef<char> bytes);

/// The elements of `value`, or null if they are known only at run time.
mlir::DenseElementsAttr constantElements(mlir::Value value);

/// Goes by the name, so `op` need not be registered or verified.
bool isShapeOperator(mlir::Operation *op);

} // namespace tosagpu

#endif // TOSAGPU_IMPORT_CONSTANTS_H
