//===- Recording.h - Dispatches as graphs that are patched ------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_CUDA_RECORDING_H
#define TOSAGPU_RUNTIME_CUDA_RECORDING_H

#include "Runtime/Cuda/Launches.h"

namespace tosagpu::cuda {

/// `kernels` has one for each dispatch.
std::unique_ptr<Pipelines>
makePipelines(const Context &context, const Program &program,
              const Target &target,
              std::vector<std::shared_ptr<Kernel>> kernels);

} // namespace tosagpu::cuda

#endif // TOSAGPU_RUNTIME_CUDA_RECORDING_H
