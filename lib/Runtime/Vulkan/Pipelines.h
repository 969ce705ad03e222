//===- Pipelines.h - Kernels, compiled by the driver ------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_PIPELINES_H
#define TOSAGPU_RUNTIME_VULKAN_PIPELINES_H

#include "Runtime/CacheFile.h"
#include "Runtime/PipelineCache.h"
#include "Runtime/Vulkan/Context.h"

namespace tosagpu::vulkan {

using Pipeline = Handle<VkPipeline>;

/// Creates pipelines through a cache that lasts between processes.
class PipelineFactory {
public:
  explicit PipelineFactory(const Context &context);

  /// Returns the pipeline of each dispatch.
  std::vector<std::shared_ptr<Pipeline>>
  build(const Program &program, const Target &target, const Progress &progress);
  /// The device must have been made with `pipelineExecutableInfo`.
  std::vector<PipelineStatistics> statistics(const Program &program,
                                             const Progress &progress);
  /// That of every pipeline.
  VkPipelineLayout layout() const { return sharedLayout.get(); }

private:
  Handle<VkShaderModule> createModule(const KernelBinary &kernel) const;
  std::vector<Handle<VkShaderModule>>
  createModules(const Program &program) const;
  Pipeline createPipeline(const KernelBinary &kernel, VkShaderModule module,
                          std::span<const uint32_t> constants,
                          VkPipelineCreateFlags flags) const;
  void saveCache();

  const Context &context;
  CacheFile file;
  Handle<VkPipelineCache> cache;
  Handle<VkPipelineLayout> sharedLayout;
  PipelineCache<Pipeline> inUse;
};

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_PIPELINES_H
