//===- Passes.cpp - The passes and their pipeline -------------------------===//

#include "Transforms/Passes.h"

#include "Dialect/TosaGpu.h"
#include "Import/Import.h"
#include "Launch/TuningRecord.h"
#include "Support/TargetFile.h"
#include "tosagpu/Registration.h"

#include "mlir/Pass/Pass.h"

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
    registerDialects(registry);
  }
  void runOnOperation() override {
    if (errorToBool(importModule(getOperation(), formLargeAttention)))
      signalPassFailure();
  }
};

LogicalResult checkImported(ModuleOp module) {
  auto isStatic = [](Type type) {
    auto tensor = dyn_cast<TensorType>(type);
    return !tensor || tensor.hasStaticShape();
  };
  WalkResult walk = module.walk([&](Operation *op) -> WalkResult {
    if (llvm::all_of(op->getOperandTypes(), isStatic) &&
        llvm::all_of(op->getResultTypes(), isStatic))
      return success();
    return LogicalResult(emitError(
        op->getLoc(), "a tensor here is dynamic; run tosagpu-import first"));
  });
  return failure(walk.wasInterrupted());
}

/// A pass that needs an imported module and a target.
template <typename Base> struct TargetedPass : Base {
  using Base::Base;

  std::optional<Target> prepare() {
    ModuleOp module = this->getOperation();
    llvm::Expected<Target> target =
        host ? host->target : loadTarget(this->targetName);
    if (!target)
      emitError(module.getLoc(), toString(target.takeError()));
    else if (succeeded(checkImported(module)))
      return *target;
    this->signalPassFailure();
    return std::nullopt;
  }

  const HostOptions *host = nullptr;
};

struct SimplifyPass
    : TargetedPass<tosagpu::impl::SimplifyPassBase<SimplifyPass>> {
  using TargetedPass::TargetedPass;

  void runOnOperation() override {
    if (std::optional<Target> target = prepare())
      simplify(getOperation(), *target, Fuse{fuse.getValue()});
  }
};

struct SelectPass : TargetedPass<tosagpu::impl::SelectPassBase<SelectPass>> {
  using TargetedPass::TargetedPass;

  void runOnOperation() override {
    std::optional<Target> target = prepare();
    if (!target)
      return;
    TuningRecord record(*target);
    Location loc = getOperation().getLoc();
    auto note = [&](const Twine &text) { emitRemark(loc, text); };
    if (llvm::Error error = tuning.empty() ? llvm::Error::success()
                                           : record.read(tuning, note)) {
      emitError(loc, toString(std::move(error)));
      return signalPassFailure();
    }
    if (llvm::Error error =
            selectKernels(getOperation(), *target, Fuse{fuse.getValue()},
                          host ? host->tuner : record.tuner())) {
      host ? host->onError(std::move(error)) : consumeError(std::move(error));
      signalPassFailure();
    }
  }
};

struct PlanPass : tosagpu::impl::PlanPassBase<PlanPass> {
  void runOnOperation() override { planMemory(getOperation()); }
};

struct AssemblePass : tosagpu::impl::AssemblePassBase<AssemblePass> {
  void runOnOperation() override { assembleKernels(getOperation()); }
};

struct PipelineOptions : PassPipelineOptions<PipelineOptions> {
  Option<std::string> target{*this, "target", llvm::cl::desc(kTargetHelp),
                             llvm::cl::init("baseline")};
  Option<bool> fuse{
      *this, "fuse",
      llvm::cl::desc("Whether several operations may share a kernel"),
      llvm::cl::init(true)};
  Option<std::string> tuning{
      *this, "tuning", llvm::cl::desc("A file that tosa-run --tune wrote")};
};

} // namespace

void tosagpu::buildPipeline(OpPassManager &passes,
                            const std::string &targetName, bool fuse,
                            const std::string &tuning,
                            const HostOptions *host) {
  auto addTargeted = [&](auto pass) {
    pass->host = host;
    passes.addPass(std::move(pass));
  };
  if (!host)
    passes.addPass(createImportPass());
  addTargeted(
      std::make_unique<SimplifyPass>(SimplifyPassOptions{targetName, fuse}));
  addTargeted(std::make_unique<SelectPass>(
      SelectPassOptions{targetName, fuse, tuning}));
  passes.addPass(createPlanPass());
  passes.addPass(createAssemblePass());
}

void tosagpu::registerDialects(DialectRegistry &registry) {
  registerInputDialects(registry);
  registry.insert<TosaGpuDialect>();
}

void tosagpu::registerPasses() {
  registerTosaGpuPasses();
  PassPipelineRegistration<PipelineOptions>(
      "tosa-to-kernels", "Lower TOSA to a module that tosa-run executes",
      [](OpPassManager &passes, const PipelineOptions &options) {
        buildPipeline(passes, options.target, options.fuse, options.tuning);
      });
}
