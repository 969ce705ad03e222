//===- Launches.h - Kernels with their arguments ----------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_CUDA_LAUNCHES_H
#define TOSAGPU_RUNTIME_CUDA_LAUNCHES_H

#include "Runtime/Cuda/Context.h"
#include "Runtime/PipelineCache.h"

namespace tosagpu::cuda {

/// A kernel, compiled by the driver.
struct Kernel {
  Handle<CuModule> module;
  CuFunction entry = nullptr;
};

using KernelCache = PipelineCache<Kernel>;

/// Returns the kernel of each dispatch. Refuses, as Unsupported, a resident
/// kernel whose grid the device cannot hold.
std::vector<std::shared_ptr<Kernel>> compileKernels(const Context &context,
                                                    KernelCache &cache,
                                                    const Program &program,
                                                    const Target &target,
                                                    const Progress &progress);

/// A dispatch, with all that its node in a graph needs.
class Launch {
public:
  Launch(const Program &program, const Dispatch &dispatch, CuFunction entry,
         uint32_t computeUnits)
      : dispatch(dispatch), kernel(program.kernels[dispatch.kernel]),
        entry(entry), computeUnits(computeUnits),
        buffers(dispatch.buffers.size()), maps(kernel.ptx.maps.size()) {}

  /// Whether its arguments are those that `addresses` give.
  bool isBoundTo(Addresses addresses) const;
  void bind(const Context &context, Addresses addresses);

  /// Hands its parameters to `use`, and names the dispatch if that fails.
  void describe(const std::function<void(const KernelNodeParameters *)> &use);

  const Dispatch &dispatch;
  const KernelBinary &kernel;

private:
  CuFunction entry;
  uint32_t computeUnits;
  std::vector<Address> buffers;
  std::vector<EncodedTensorMap> maps;
};

} // namespace tosagpu::cuda

#endif // TOSAGPU_RUNTIME_CUDA_LAUNCHES_H
