//===- Vulkan.h - Running on the caller's Vulkan device -----------*- C -*-===//
//
// The part of libtosagpu_runtime's interface that needs Vulkan's headers.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_VULKAN_H
#define TOSAGPU_VULKAN_H

#include "tosagpu/Runtime.h"

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Makes a device that works on the caller's `queue`. The handles come from the
/// system's loader, and must outlive the device and all that is of it.
///
/// `apiVersion` is the instance's, 1.2 or later. `createInfo` is what made
/// `logicalDevice`: it must enable bufferDeviceAddress and timelineSemaphore,
/// and kernels may use only what it enables.
///
/// Our work sees all that was submitted to `queue` before it, and what is
/// submitted later sees ours. Any call may submit, so none may overlap with the
/// caller's own use of `queue`. Only the device signals `timeline`, a timeline
/// semaphore: tickets are its values, for other queues to wait on.
const TosaGpuError *tosaGpuDeviceAdoptVulkan(
    VkInstance instance, uint32_t apiVersion, VkPhysicalDevice physicalDevice,
    const VkDeviceCreateInfo *createInfo, VkDevice logicalDevice,
    uint32_t queueFamily, VkQueue queue, VkSemaphore timeline,
    TosaGpuDevice **device);

/// Makes a buffer of `bytes` from `offset` on in `whole`, a VkBuffer of
/// `wholeBytes` on an adopted device. It must last as long as queued work uses
/// it, and have the usages SHADER_DEVICE_ADDRESS, TRANSFER_SRC and
/// TRANSFER_DST. The range's address is a multiple of 16. Unless 64 more bytes
/// of `whole` follow it, which are read but never written, each run copies it.
const TosaGpuError *tosaGpuBufferWrapVulkan(TosaGpuDevice *device,
                                            VkBuffer whole,
                                            VkDeviceSize wholeBytes,
                                            VkDeviceSize offset, size_t bytes,
                                            TosaGpuBuffer **buffer);

#ifdef __cplusplus
}
#endif

#endif // TOSAGPU_VULKAN_H
