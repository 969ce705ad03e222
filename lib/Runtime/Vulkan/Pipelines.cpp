//===- Pipelines.cpp - Kernels, compiled by the driver --------------------===//

#include "Runtime/Vulkan/Pipelines.h"

#include "Support/Failure.h"
#include "Support/Parallel.h"

#include "llvm/ADT/StringExtras.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;
using llvm::Error;
using llvm::Expected;

PipelineFactory::PipelineFactory(Context &context)
    : context(context),
      file("vulkan-" +
           llvm::toHex(context.adapter.properties11.deviceUUID,
                       /*LowerCase=*/true) +
           ".cache") {}

/// Whether this very driver wrote `blob`. Not every driver checks.
static bool isCompatible(llvm::StringRef blob,
                         const VkPhysicalDeviceProperties &device) {
  VkPipelineCacheHeaderVersionOne header;
  if (blob.size() < sizeof(header))
    return false;
  std::memcpy(&header, blob.data(), sizeof(header));
  return header.vendorID == device.vendorID &&
         header.deviceID == device.deviceID &&
         llvm::equal(header.pipelineCacheUUID, device.pipelineCacheUUID);
}

Expected<std::unique_ptr<PipelineFactory>>
PipelineFactory::create(Context &context) {
  const VolkDeviceTable &vk = context.vk;
  std::unique_ptr<PipelineFactory> factory(new PipelineFactory(context));

  std::string blob = factory->file.read();
  if (!isCompatible(blob, context.adapter.properties))
    blob.clear();
  VkPipelineCacheCreateInfo cache{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
      .initialDataSize = blob.size(),
      .pInitialData = blob.data()};
  if (Error error = context.create(factory->cache, "vkCreatePipelineCache",
                                   vk.vkCreatePipelineCache,
                                   vk.vkDestroyPipelineCache, cache))
    return error;

  VkPushConstantRange addresses{.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
                                .size = kMaxKernelBuffers *
                                        sizeof(VkDeviceAddress)};
  VkPipelineLayoutCreateInfo layout{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
      .pushConstantRangeCount = 1,
      .pPushConstantRanges = &addresses};
  if (Error error = context.create(factory->layout, "vkCreatePipelineLayout",
                                   vk.vkCreatePipelineLayout,
                                   vk.vkDestroyPipelineLayout, layout))
    return error;
  return factory;
}

Expected<Handle<VkShaderModule>>
PipelineFactory::createModule(const KernelBinary &kernel) const {
  Handle<VkShaderModule> module;
  VkShaderModuleCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
      .codeSize = kernel.spirv.size() * sizeof(uint32_t),
      .pCode = kernel.spirv.data()};
  if (Error error = context.create(module, "vkCreateShaderModule",
                                   context.vk.vkCreateShaderModule,
                                   context.vk.vkDestroyShaderModule, info))
    return error;
  // Invalid code may crash the driver's compiler, and lose the complaint.
  if (Error error = context.checkValidation())
    return error;
  return module;
}

Expected<Handle<VkPipeline>>
PipelineFactory::createPipeline(const KernelBinary &kernel,
                                VkShaderModule module,
                                llvm::ArrayRef<uint32_t> constants) const {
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
      .layout = layout.get()};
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
  if (Error error =
          check(vk.vkCreateComputePipelines(context.device(), cache.get(), 1,
                                            &info, nullptr, &pipeline),
                "vkCreateComputePipelines"))
    return error;
  return context.own(pipeline, vk.vkDestroyPipeline);
}

Expected<Pipelines> PipelineFactory::build(const Program &program,
                                           const LoadProgress &progress) {
  std::vector<Handle<VkShaderModule>> modules;
  for (const KernelBinary &kernel : program.kernels)
    if (Error error = createModule(kernel).moveInto(modules.emplace_back()))
      return atPlace(kernel.key, std::move(error));

  std::vector<size_t> slotOfDispatch = program.pipelineOfEachDispatch();
  std::vector<const Dispatch *> firstUsers;
  for (auto [dispatch, slot] :
       llvm::zip_equal(program.dispatches, slotOfDispatch))
    if (slot == firstUsers.size())
      firstUsers.push_back(&dispatch);

  // A driver takes up to a second for each pipeline, so they are built in
  // parallel.
  Pipelines pipelines{layout.get()};
  pipelines.distinct.resize(firstUsers.size());
  auto buildSlot = [&](size_t slot) {
    const Dispatch &dispatch = *firstUsers[slot];
    const KernelBinary &kernel = program.kernels[dispatch.kernel];
    Error error = createPipeline(kernel, modules[dispatch.kernel].get(),
                                 dispatch.constants)
                      .moveInto(pipelines.distinct[slot]);
    return atPlace(dispatch.location + ": " + kernel.key, std::move(error));
  };
  if (Error error = forEachInParallel(firstUsers.size(), buildSlot, progress))
    return error;

  for (size_t slot : slotOfDispatch)
    pipelines.ofDispatch.push_back(pipelines.distinct[slot].get());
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
