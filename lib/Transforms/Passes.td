//===- Passes.td - The passes from TOSA to kernels ---------*- tablegen -*-===//

#ifndef TOSAGPU_TRANSFORMS_PASSES_TD
#define TOSAGPU_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def TargetOption : Option<"targetName", "target", "std::string",
    /*default=*/"\"baseline\"",
    "A name such as baseline or sm_90a, or a file saved from tosa-run --list-devices">;

def FuseOption : Option<"fuse", "fuse", "bool", /*default=*/"true",
    "Whether several operations may share a kernel">;

def TuningOption : Option<"tuning", "tuning", "std::string", /*default=*/"",
    "A file that tosa-run --tune wrote, whose winners are then chosen">;

def ImportPass : Pass<"tosagpu-import", "mlir::ModuleOp"> {
  let summary = "Check a TOSA module, and remove what exporters leave behind";
  let description = [{
    Reports every operation whose shapes, types or attributes TOSA forbids,
    including those that MLIR's verifiers let through. No fold runs, since some
    change results. An attention whose scores are too large for a tensor becomes
    a `tosagpu.attention`.
  }];
}

def SimplifyPass : Pass<"tosagpu-simplify", "mlir::ModuleOp"> {
  let summary = "Rewrite TOSA into cheaper TOSA";
  let description = [{
    Moves transposes past elementwise work until they cancel, and gives matmuls
    their operands as they were before being repeated or widened.
    Unless `fuse` is false, it also forms `tosagpu.attention` and joins
    reductions, which alone may change a result's last bits, and spells rotary
    embeddings without a CONCAT.
  }];
  let options = [TargetOption, FuseOption];
  let dependentDialects = ["::tosagpu::TosaGpuDialect"];
}

def SelectPass : Pass<"tosagpu-select", "mlir::ModuleOp"> {
  let summary = "Turn each function into a program of dispatches";
  let description = [{
    Chooses a kernel key, its constants and a grid for each operation of an
    imported module. One run reports every operation that has no kernel, or
    whose kernels the target refuses. Unless `fuse` is false, it fuses
    operations, and folds batch normalizations into their convolutions.
  }];
  let options = [TargetOption, FuseOption, TuningOption];
  let dependentDialects = ["::tosagpu::TosaGpuDialect"];
}

def PlanPass : Pass<"tosagpu-plan", "mlir::ModuleOp"> {
  let summary = "Place barriers, and buffers in the arena";
  let description = [{
    Small dispatches move up to join others that they do not depend on, and a
    barrier goes where a dispatch depends on one since the last barrier.
    Buffers share memory only when a barrier parts their lifetimes, so reuse
    never costs another. A buffer that a loop uses from outside lives through
    the whole loop.
  }];
}

def AssemblePass : Pass<"tosagpu-assemble", "mlir::ModuleOp"> {
  let summary = "Write the SPIR-V or the PTX of each distinct kernel";
}

#endif // TOSAGPU_TRANSFORMS_PASSES_TD
