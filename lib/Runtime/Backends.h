//===- Backends.h - The backends, without their drivers ---------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_BACKENDS_H
#define TOSAGPU_RUNTIME_BACKENDS_H

#include "Runtime/Device.h"

namespace tosagpu::cuda {

/// Describes the usable cards in the driver's order, or `only` that one. Fails
/// if there is none.
std::vector<DeviceInfo> listDevices(std::optional<unsigned> only);

/// Without an `index`, opens the first usable card.
std::unique_ptr<Device> openDevice(std::optional<unsigned> index,
                                   const DeviceOptions &options);

/// Queues later work on `stream`, a CUstream of the card's primary context,
/// behind all earlier work. Null is the default stream.
void setStream(Device &device, void *stream);

/// The caller's memory on the card, which must outlive all work on it.
DeviceBuffer wrap(Device &device, void *start, uint64_t bytes);

} // namespace tosagpu::cuda

namespace tosagpu::vulkan {

/// Counts the usable devices. Fails if there is none.
unsigned countDevices();

std::unique_ptr<Device> openDevice(unsigned index,
                                   const DeviceOptions &options);

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_BACKENDS_H
