//===- Passes.h - The passes from TOSA to kernels ---------------*- C++ -*-===//

#ifndef TOSAGPU_TRANSFORMS_PASSES_H
#define TOSAGPU_TRANSFORMS_PASSES_H

#include "Launch/Candidate.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"

namespace tosagpu {

enum class Fuse : bool { No, Yes };

/// What a program can give the pipeline, but its textual options cannot.
struct HostOptions {
  /// In place of the named one, since no file need describe a device.
  Target target;
  Tuner tuner;
  /// Hears why selection failed, after the diagnostics.
  std::function<void(llvm::Error)> onError;
};

/// Adds the passes of `tosa-to-kernels`. A `host` has imported the module by
/// itself, to give it weights, and must outlive the passes.
void buildPipeline(mlir::OpPassManager &passes, const std::string &targetName,
                   bool fuse, const std::string &tuning,
                   const HostOptions *host = nullptr);

/// What the passes do. Each leaves alone what has been through it before.
/// For `importModule`: forms those attentions whose scores could be no tensor.
void formLargeAttention(mlir::ModuleOp module);
void simplify(mlir::ModuleOp module, const Target &target, Fuse fuse);
llvm::Error selectKernels(mlir::ModuleOp module, const Target &target,
                          Fuse fuse = Fuse::Yes, const Tuner &tuner = {});
void planMemory(mlir::ModuleOp module);
void assembleKernels(mlir::ModuleOp module);

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_PASSES_H
