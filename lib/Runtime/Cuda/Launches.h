//===- Launches.h - Kernels with their arguments ----------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_CUDA_LAUNCHES_H
#define TOSAGPU_RUNTIME_CUDA_LAUNCHES_H

#include "Runtime/Cuda/Context.h"
#include "Runtime/Device.h"

namespace tosagpu::cuda {

/// A kernel, compiled by the driver.
struct Function {
  Handle<CuModule> module;
  CuFunction entry = nullptr;
};

/// Returns a function for each of the program's kernels. Refuses, as
/// Unsupported, a resident kernel whose grid the device cannot hold.
llvm::Expected<std::vector<Function>>
compileKernels(const Context &context, const Program &program,
               const Target &target, const LoadProgress &progress);

/// A dispatch, with all that its node in a graph needs.
struct Launch {
  const Dispatch *dispatch;
  const KernelBinary *kernel;
  CuFunction entry;
  std::vector<Address> buffers;
  std::vector<EncodedTensorMap> maps;
};

/// Returns a launch for each dispatch. `addresses` are those of the program's
/// buffers.
llvm::Expected<std::vector<Launch>>
prepareLaunches(const Context &context, const Program &program,
                llvm::ArrayRef<Function> functions,
                llvm::ArrayRef<Address> addresses);

} // namespace tosagpu::cuda

#endif // TOSAGPU_RUNTIME_CUDA_LAUNCHES_H
