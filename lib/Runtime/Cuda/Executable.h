//===- Executable.h - A Program as CUDA graphs ------------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_CUDA_EXECUTABLE_H
#define TOSAGPU_RUNTIME_CUDA_EXECUTABLE_H

#include "Runtime/Cuda/Context.h"
#include "Runtime/Device.h"

namespace tosagpu::cuda {

/// Compiles, allocates, uploads the constants, and makes each segment a graph.
llvm::Expected<std::unique_ptr<Executable>>
createExecutable(const Context &context, const Program &program,
                 const Target &target, const DeviceOptions &options);

} // namespace tosagpu::cuda

#endif // TOSAGPU_RUNTIME_CUDA_EXECUTABLE_H
