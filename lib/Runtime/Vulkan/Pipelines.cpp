//===- Pipelines.cpp - Kernels, compiled by the driver --------------------===//

#include "Runtime/Vulkan/Pipelines.h"

#include <cstring>

using namespace tosagpu;
using namespace tosagpu::vulkan;

static std::string cacheName(const Adapter &adapter) {
  std::string name = "vulkan-";
  for (uint8_t byte : adapter.properties11.deviceUUID)
    name += formatted("{:02x}", byte);
  return name + ".cache";
}

/// Whether this very driver wrote `blob`. Not every driver checks.
static bool isCompatible(std::string_view blob,
                         const VkPhysicalDeviceProperties &device) {
  VkPipelineCacheHeaderVersionOne header;
  if (blob.size() < sizeof(header))
    return false;
  std::memcpy(&header, blob.data(), sizeof(header));
  return header.vendorID == device.vendorID &&
         header.deviceID == device.deviceID &&
         std::ranges::equal(header.pipelineCacheUUID, device.pipelineCacheUUID);
}

PipelineFactory::PipelineFactory(const Context &context)
    : context(context), file(cacheName(context.adapter)) {
  const VolkDeviceTable &vk = context.vk;
  std::string blob = file.read();
  if (!isCompatible(blob, context.adapter.properties))
    blob.clear();
  cache =
      context.create("vkCreatePipelineCache", vk.vkCreatePipelineCache,
                     vk.vkDestroyPipelineCache,
                     VkPipelineCacheCreateInfo{
                         .sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                         .initialDataSize = blob.size(),
                         .pInitialData = blob.data()});

  VkPushConstantRange addresses{.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
                                .size = kMaxKernelBuffers *
                                        sizeof(VkDeviceAddress)};
  sharedLayout =
      context.create("vkCreatePipelineLayout", vk.vkCreatePipelineLayout,
                     vk.vkDestroyPipelineLayout,
                     VkPipelineLayoutCreateInfo{
                         .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                         .pushConstantRangeCount = 1,
                         .pPushConstantRanges = &addresses});
}

Handle<VkShaderModule>
PipelineFactory::createModule(const KernelBinary &kernel) const {
  Handle<VkShaderModule> module =
      context.create("vkCreateShaderModule", context.vk.vkCreateShaderModule,
                     context.vk.vkDestroyShaderModule,
                     VkShaderModuleCreateInfo{
                         .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                         .codeSize = kernel.spirv.size() * sizeof(uint32_t),
                         .pCode = kernel.spirv.data()});
  // Invalid code may crash the driver's compiler, and lose the complaint.
  context.checkValidation();
  return module;
}

Pipeline
PipelineFactory::createPipeline(const KernelBinary &kernel,
                                VkShaderModule module,
                                std::span<const uint32_t> constants) const {
  assert(constants.size() == kernel.constantCount && "wrong constant count");
  const VolkDeviceTable &vk = context.vk;
  std::vector<VkSpecializationMapEntry> entries(constants.size());
  constexpr uint32_t width = sizeof(uint32_t);
  for (uint32_t id = 0; id < constants.size(); ++id)
    entries[id] = {id, id * width, width};
  VkSpecializationInfo specialization{.mapEntryCount =
                                          static_cast<uint32_t>(entries.size()),
                                      .pMapEntries = entries.data(),
                                      .dataSize = constants.size() * width,
                                      .pData = constants.data()};
  VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = module,
                .pName = "main",
                .pSpecializationInfo = &specialization},
      .layout = layout()};
  VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subgroups{
      .sType =
          VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
      .requiredSubgroupSize = kernel.requirements.features.subgroupSize};
  if (subgroups.requiredSubgroupSize) {
    chain(info.stage, subgroups);
    info.stage.flags =
        VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
  }

  VkPipeline pipeline = VK_NULL_HANDLE;
  check(vk.vkCreateComputePipelines(context.device(), cache.get(), 1, &info,
                                    nullptr, &pipeline),
        "vkCreateComputePipelines");
  return context.own(pipeline, vk.vkDestroyPipeline);
}

std::vector<std::shared_ptr<Pipeline>>
PipelineFactory::build(const Program &program, const Progress &progress) {
  std::vector<Handle<VkShaderModule>> modules;
  modules.reserve(program.kernels.size());
  for (const KernelBinary &kernel : program.kernels)
    modules.push_back(within(kernel.key, [&] { return createModule(kernel); }));
  auto pipelines = sharePipelines(
      inUse, program, progress,
      [&](const Dispatch &dispatch, const KernelBinary &kernel) {
        return createPipeline(kernel, modules[dispatch.kernel].get(),
                              dispatch.constants);
      });
  saveCache();
  return pipelines;
}

void PipelineFactory::saveCache() {
  auto getData = std::bind_front(context.vk.vkGetPipelineCacheData,
                                 context.device(), cache.get());
  size_t bytes = 0;
  if (getData(&bytes, nullptr) != VK_SUCCESS)
    return;
  std::string blob(bytes, '\0');
  if (getData(&bytes, blob.data()) == VK_SUCCESS)
    file.write({blob.data(), bytes});
}
