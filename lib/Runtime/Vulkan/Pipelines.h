//===- Pipelines.h - Kernels, compiled by the driver ------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_PIPELINES_H
#define TOSAGPU_RUNTIME_VULKAN_PIPELINES_H

#include "Program/Program.h"
#include "Runtime/CacheFile.h"
#include "Runtime/Device.h"
#include "Runtime/Vulkan/Context.h"

namespace tosagpu::vulkan {

/// The pipelines of one Program. Dispatches that agree in kernel and constants
/// share one.
struct Pipelines {
  VkPipelineLayout layout = VK_NULL_HANDLE;
  std::vector<Handle<VkPipeline>> distinct;
  std::vector<VkPipeline> ofDispatch;
};

/// Creates pipelines through a cache that lasts between processes.
class PipelineFactory {
public:
  static llvm::Expected<std::unique_ptr<PipelineFactory>>
  create(Context &context);

  llvm::Expected<Pipelines> build(const Program &program,
                                  const LoadProgress &progress);

private:
  explicit PipelineFactory(Context &context);

  llvm::Expected<Handle<VkShaderModule>>
  createModule(const KernelBinary &kernel) const;
  llvm::Expected<Handle<VkPipeline>>
  createPipeline(const KernelBinary &kernel, VkShaderModule module,
                 llvm::ArrayRef<uint32_t> constants) const;
  void saveCache();

  Context &context;
  CacheFile file;
  Handle<VkPipelineCache> cache;
  Handle<VkPipelineLayout> layout;
};

/// Allocates, uploads the constants, and records each submission.
llvm::Expected<std::unique_ptr<Executable>>
createExecutable(Context &context, const Program &program, const Target &target,
                 Pipelines pipelines, const DeviceOptions &options);

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_PIPELINES_H
