//===- Assemble.cpp - From keys to kernels --------------------------------===//

#include "Base/Parallel.h"
#include "Dialect/TosaGpu.h"
#include "KernelIR/IR.h"
#include "Kernels/KernelKey.h"
#include "Transforms/Passes.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace tosagpu;

namespace {

/// A kernel to assemble, and the dispatches that share it.
struct Job {
  KernelKey key;
  SmallVector<DispatchOp> dispatches;
  KernelBinary binary;
};

} // namespace

static SmallVector<uint32_t> constantsOf(DispatchOp dispatch) {
  return llvm::to_vector_of<uint32_t>(dispatch.getConstants());
}

/// One job for each key, and for PTX one for each of its sets of constants.
static std::vector<Job> findJobs(ModuleOp module) {
  llvm::MapVector<KeyAttr, SmallVector<DispatchOp>> users;
  module.walk([&](DispatchOp dispatch) {
    if (auto key = dyn_cast<KeyAttr>(dispatch.getKernel()))
      users[key].push_back(dispatch);
  });

  std::vector<Job> jobs;
  for (auto &[text, dispatches] : users) {
    // The dispatch's verifier has parsed it before.
    KernelKey key = cantFail(KernelKey::parse(text.getText()));
    DenseMap<Attribute, size_t> slots;
    for (DispatchOp dispatch : dispatches) {
      auto [slot, isNew] = slots.try_emplace(
          key.features.isPtx() ? dispatch.getConstantsAttr() : Attribute(),
          jobs.size());
      if (isNew)
        jobs.push_back({key});
      jobs[slot->second].dispatches.push_back(dispatch);
    }
  }
  return jobs;
}

void tosagpu::assembleKernels(ModuleOp module) {
  std::vector<Job> jobs = findJobs(module);
  forEachInParallel(jobs.size(), [&](size_t index) {
    Job &job = jobs[index];
    job.binary = job.key.assemble(constantsOf(job.dispatches[0]));
  });

  SymbolTable symbols(module);
  OpBuilder builder(module.getContext());
  for (auto &[key, dispatches, binary] : jobs) {
    Location loc = dispatches[0].getLoc();
    uint32_t reads = key.buffers().reads;
    Operation *kernel = nullptr;
    if (key.features.isPtx()) {
      kernel =
          PtxKernelOp::create(builder, loc, key.familyName(), binary, reads);
      for (DispatchOp dispatch : dispatches)
        dispatch.setConstants({});
    } else {
      kernel = KernelOp::create(builder, loc, key.familyName(), binary, reads);
      ir::Kernel code = key.build();
      for (DispatchOp dispatch : dispatches)
        dispatch.setLoopIterations(std::min<uint64_t>(
            loopIterations(code, constantsOf(dispatch)), INT64_MAX));
    }
    auto name = FlatSymbolRefAttr::get(symbols.insert(kernel));
    for (DispatchOp dispatch : dispatches)
      dispatch.setKernelAttr(name);
  }
}
