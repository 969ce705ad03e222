//===- Recording.h - Dispatches as command buffers --------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_RECORDING_H
#define TOSAGPU_RUNTIME_VULKAN_RECORDING_H

#include "Runtime/Vulkan/Pipelines.h"
#include "Runtime/Vulkan/Queue.h"

namespace tosagpu::vulkan {

/// `pipelines` has one for each dispatch.
std::unique_ptr<Pipelines>
makePipelines(Queue &queue, const Program &program, const Target &target,
              VkPipelineLayout layout,
              std::vector<std::shared_ptr<Pipeline>> pipelines);

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_RECORDING_H
