//===- Backend.h - The CUDA backend, without its types ----------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_CUDA_BACKEND_H
#define TOSAGPU_RUNTIME_CUDA_BACKEND_H

#include "Runtime/Device.h"

namespace tosagpu::cuda {

/// Describes the usable cards in the driver's order, or `only` that one. Fails
/// if there is none.
llvm::Expected<std::vector<DeviceInfo>>
listDevices(std::optional<unsigned> only);

/// Without an `index`, opens the first usable card.
llvm::Expected<std::unique_ptr<Device>>
openDevice(std::optional<unsigned> index, const DeviceOptions &options);

} // namespace tosagpu::cuda

#endif // TOSAGPU_RUNTIME_CUDA_BACKEND_H
