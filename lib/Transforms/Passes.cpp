//===- Passes.cpp - The passes and their pipeline -------------------------===//

#include "Transforms/Passes.h"

#include "Dialect/TosaGpu.h"
#include "Import/Import.h"
#include "tosagpu/Registration.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

namespace tosagpu {
#define GEN_PASS_DECL
#include "Transforms/Passes.h.inc"
#define GEN_PASS_DEF_IMPORTPASS
#define GEN_PASS_DEF_SIMPLIFYPASS
#define GEN_PASS_DEF_SELECTPASS
#define GEN_PASS_DEF_PLANPASS
#define GEN_PASS_DEF_ASSEMBLEPASS
#define GEN_PASS_REGISTRATION
#include "Transforms/Passes.h.inc"
} // namespace tosagpu

using namespace mlir;
using namespace tosagpu;

namespace {

struct ImportPass : tosagpu::impl::ImportPassBase<ImportPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    registerInputDialects(registry);
  }
  void runOnOperation() override {
    if (errorToBool(importModule(getOperation())))
      signalPassFailure();
  }
};

/// Import leaves no tensor without elements, or without a known number of them.
LogicalResult checkImported(ModuleOp module) {
  auto isCounted = [](Type type) {
    auto tensor = dyn_cast<TensorType>(type);
    return !tensor || (tensor.hasStaticShape() && tensor.getNumElements() > 0);
  };
  WalkResult walk = module.walk([&](Operation *op) -> WalkResult {
    if (llvm::all_of(op->getOperandTypes(), isCounted) &&
        llvm::all_of(op->getResultTypes(), isCounted))
      return success();
    return LogicalResult(emitError(
        op->getLoc(),
        "a tensor here is dynamic or empty; run tosagpu-import first"));
  });
  return failure(walk.wasInterrupted());
}

std::optional<Target> targetFor(ModuleOp module, StringRef name) {
  llvm::Expected<Target> target = loadTarget(name);
  if (target)
    return *target;
  emitError(module.getLoc(), toString(target.takeError()));
  return std::nullopt;
}

struct SimplifyPass : tosagpu::impl::SimplifyPassBase<SimplifyPass> {
  using SimplifyPassBase::SimplifyPassBase;

  void runOnOperation() override {
    std::optional<Target> target = targetFor(getOperation(), targetName);
    if (!target || failed(checkImported(getOperation())))
      return signalPassFailure();
    simplify(getOperation(), *target, fuse ? Fuse::Yes : Fuse::No);
  }
};

struct SelectPass : tosagpu::impl::SelectPassBase<SelectPass> {
  using SelectPassBase::SelectPassBase;

  void runOnOperation() override {
    std::optional<Target> target = targetFor(getOperation(), targetName);
    if (!target || failed(checkImported(getOperation())) ||
        errorToBool(selectKernels(getOperation(), *target,
                                  fuse ? Fuse::Yes : Fuse::No)))
      signalPassFailure();
  }
};

struct PlanPass : tosagpu::impl::PlanPassBase<PlanPass> {
  void runOnOperation() override { planMemory(getOperation()); }
};

struct AssemblePass : tosagpu::impl::AssemblePassBase<AssemblePass> {
  void runOnOperation() override { assembleKernels(getOperation()); }
};

struct PipelineOptions : PassPipelineOptions<PipelineOptions> {
  Option<std::string> target{
      *this, "target",
      llvm::cl::desc("baseline, sm_80, sm_90a, or a file saved from tosa-run "
                     "--list-devices"),
      llvm::cl::init("baseline")};
  Option<bool> fuse{
      *this, "fuse",
      llvm::cl::desc("Whether several operations may share a kernel"),
      llvm::cl::init(true)};
};

} // namespace

void tosagpu::registerDialects(DialectRegistry &registry) {
  registerInputDialects(registry);
  registry.insert<TosaGpuDialect>();
}

void tosagpu::registerPasses() {
  registerTosaGpuPasses();
  PassPipelineRegistration<PipelineOptions>(
      "tosa-to-kernels", "Lower TOSA to a module that tosa-run executes",
      [](OpPassManager &passes, const PipelineOptions &options) {
        passes.addPass(createImportPass());
        passes.addPass(createSimplifyPass({options.target, options.fuse}));
        passes.addPass(createSelectPass({options.target, options.fuse}));
        passes.addPass(createPlanPass());
        passes.addPass(createAssemblePass());
      });
}
