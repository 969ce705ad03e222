//===- Import.h - From a user's file to checked TOSA ------------*- C++ -*-===//

#ifndef TOSAGPU_IMPORT_IMPORT_H
#define TOSAGPU_IMPORT_IMPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/SourceMgr.h"

#include <chrono>
#include <memory>

namespace tosagpu {

/// On an argument, makes it stand for the resource that the string names.
constexpr llvm::StringLiteral kWeightAttribute = "tosagpu.weight";

/// Gives the data of a resource that has no blob. The data must outlive the
/// module's context.
using WeightSource = llvm::function_ref<llvm::Expected<llvm::ArrayRef<char>>(
    llvm::StringRef name, mlir::ShapedType type)>;

/// Says whether `work` ends normally within `limit`, without being harmed if it
/// does not. See `succeedsInSubprocess`.
using Trial = bool (*)(llvm::function_ref<void()> work,
                       std::chrono::microseconds limit);

/// Registers the dialects that exporters write.
void registerInputDialects(mlir::DialectRegistry &registry);

/// Reads and verifies MLIR text, MLIR bytecode or a `.tosa` flatbuffer.
/// Diagnostics go through the context's handler. Damaged bytecode can crash
/// MLIR's reader, so `trial`, if given, reads it first.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
readModule(const std::shared_ptr<llvm::SourceMgr> &sources,
           mlir::MLIRContext &context, WeightSource weights,
           Trial trial = nullptr);

bool isFlatbuffer(llvm::MemoryBufferRef file);

/// The step of `readModule` that reads a flatbuffer. The module owns its data,
/// and has not been verified.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
readFlatbuffer(llvm::MemoryBufferRef file, mlir::MLIRContext &context);

/// Reports every fault of every public function as a diagnostic at its
/// operation. The failure is BadInput if anything is invalid, and Unsupported
/// otherwise. After a success:
///
/// - Calls are inlined and private functions are gone. A function is one block.
/// - Every tensor is static, and within the limits of TensorSpec.h. Quantised
///   types have become their storage types, and f64 has become f32.
/// - Only a function's arguments and results may be empty. No operator computes
///   on more than `kMaxRank` axes.
/// - The shapes, element types and attributes of each TOSA operation agree.
/// - Every shape operand is a `tosa.const_shape`, without any -1.
/// - Every constant is dense, or a resource of the right size whose elements
///   have 8, 16, 32 or 64 bits. Without `weights`, a resource may also have no
///   blob. Arguments that name a weight have become constants.
/// - What Rewrites.h knows of other dialects has become TOSA.
///
/// No value was folded. Operations and element types that have no kernel stay,
/// so that selection can list them all. After a failure, `select` is called on
/// what passed the checks, so that one run reports its errors too.
///
/// `avoidLarge` may rewrite tensors away before their sizes are judged.
llvm::Error importModule(mlir::ModuleOp module,
                         llvm::function_ref<void(mlir::ModuleOp)> avoidLarge,
                         WeightSource weights = {},
                         llvm::function_ref<llvm::Error()> select = {});

} // namespace tosagpu

#endif // TOSAGPU_IMPORT_IMPORT_H
