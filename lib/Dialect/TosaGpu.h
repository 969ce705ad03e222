//===- TosaGpu.h - The tosagpu dialect --------------------------*- C++ -*-===//

#ifndef TOSAGPU_DIALECT_TOSAGPU_H
#define TOSAGPU_DIALECT_TOSAGPU_H

#include "Base/TensorSpec.h"
#include "Program/KernelBinary.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/Allocator.h"

namespace tosagpu {

/// How elements of `type` are stored, if they can be. i4 takes a byte and i48
/// eight, both sign-extended.
std::optional<ElementType> storageOf(mlir::Type type);
mlir::Type mlirTypeOf(ElementType type, mlir::MLIRContext *context);

/// The shape and storage type of a static tensor or memref. Its elements must
/// be storable.
TensorSpec specOf(mlir::Type type);
/// The width of the elements of `type`: an integer's own, or else that of their
/// storage.
unsigned significantBits(mlir::Type type);

bool isBuffer(mlir::Type type);
/// The buffer for a shaped type or an elements attribute, or else null.
mlir::MemRefType bufferTypeOf(mlir::Type type);
mlir::MemRefType bufferTypeOf(mlir::Attribute elements);

/// The argument, constant, variable or allocation behind any views.
mlir::Value underlyingBuffer(mlir::Value buffer);

struct BufferUse {
  mlir::Operation *user;
  bool writes;
};
/// What reads or writes `buffer`, directly or through views, in no order.
llvm::SmallVector<BufferUse> usesOf(mlir::Value buffer);

/// The elements as a device stores them; only one, for a splat. They lie in the
/// attribute where its form is the same, and otherwise in `allocator`.
llvm::Expected<llvm::ArrayRef<char>>
storedBytes(mlir::ElementsAttr elements, llvm::BumpPtrAllocator &allocator);

} // namespace tosagpu

#include "Dialect/TosaGpuDialect.h.inc"

#define GET_ATTRDEF_CLASSES
#include "Dialect/TosaGpuAttrs.h.inc"

#define GET_OP_CLASSES
#include "Dialect/TosaGpuOps.h.inc"

#endif // TOSAGPU_DIALECT_TOSAGPU_H
