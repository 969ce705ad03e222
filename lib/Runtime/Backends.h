//===- Backends.h - The backends, without their drivers ---------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_BACKENDS_H
#define TOSAGPU_RUNTIME_BACKENDS_H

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

namespace tosagpu::vulkan {

/// Counts the usable devices. Fails if there is none.
llvm::Expected<unsigned> countDevices();

llvm::Expected<std::unique_ptr<Device>>
openDevice(unsigned index, const DeviceOptions &options);

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_BACKENDS_H
