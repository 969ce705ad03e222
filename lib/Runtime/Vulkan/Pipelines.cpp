//===- Pipelines.cpp - Kernels, compiled by the driver --------------------===//

#include "Runtime/Vulkan/Pipelines.h"

#include "Runtime/Submissions.h"

#include <cstring>

using namespace tosagpu;
using namespace tosagpu::vulkan;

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
    : context(context), file("vulkan-" + context.adapter.uuid() + ".cache") {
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

/// Drops the demand that NaN, infinity and signed zero be kept, which every
/// kernel makes, for a device that is used without that.
static std::vector<uint32_t> withFiniteMath(std::span<const uint32_t> words) {
  // The runtime builds without SPIR-V's headers. A first word is a length and
  // an opcode, and each last one is that of SignedZeroInfNanPreserve.
  constexpr uint32_t kOpCapability = 2 << 16 | 17, kCapability = 4466,
                     kOpExecutionMode = 4 << 16 | 16, kMode = 4461;
  constexpr size_t kHeaderWords = 5;
  std::vector<uint32_t> kept;
  for (size_t length = kHeaderWords; length && length <= words.size();
       length = words.empty() ? 0 : words[0] >> 16) {
    if (!(words[0] == kOpCapability && words[1] == kCapability) &&
        !(words[0] == kOpExecutionMode && words[2] == kMode))
      kept.insert(kept.end(), words.begin(), words.begin() + length);
    words = words.subspan(length);
  }
  return kept;
}

Handle<VkShaderModule>
PipelineFactory::createModule(const KernelBinary &kernel) const {
  std::vector<uint32_t> relaxed;
  std::span<const uint32_t> words = kernel.spirv;
  if (!context.adapter.keepsSpecialFloats())
    words = relaxed = withFiniteMath(words);
  Handle<VkShaderModule> module =
      context.create("vkCreateShaderModule", context.vk.vkCreateShaderModule,
                     context.vk.vkDestroyShaderModule,
                     VkShaderModuleCreateInfo{
                         .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                         .codeSize = words.size() * sizeof(uint32_t),
                         .pCode = words.data()});
  // Invalid code may crash the driver's compiler, and lose the complaint.
  context.checkValidation();
  return module;
}

Pipeline PipelineFactory::createPipeline(const KernelBinary &kernel,
                                         VkShaderModule module,
                                         std::span<const uint32_t> constants,
                                         VkPipelineCreateFlags flags) const {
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
      .flags = flags,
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
    if (context.adapter.choosesSubgroupSize())
      chain(info.stage, subgroups);
    info.stage.flags =
        VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
  }

  VkPipeline pipeline = VK_NULL_HANDLE;
  check(vk.vkCreateComputePipelines(
            context.device(),
            flags & VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR
                ? VK_NULL_HANDLE
                : cache.get(),
            1, &info, nullptr, &pipeline),
        "vkCreateComputePipelines");
  return context.own(pipeline, vk.vkDestroyPipeline);
}

std::vector<Handle<VkShaderModule>>
PipelineFactory::createModules(const Program &program) const {
  std::vector<Handle<VkShaderModule>> modules;
  modules.reserve(program.kernels.size());
  for (const KernelBinary &kernel : program.kernels)
    modules.push_back(within(kernel.key, [&] { return createModule(kernel); }));
  return modules;
}

std::vector<std::shared_ptr<Pipeline>>
PipelineFactory::build(const Program &program, const Target &target,
                       const Progress &progress) {
  auto flagsOf = [&](const Dispatch &dispatch) -> VkPipelineCreateFlags {
    return slicesOf(dispatch, target).size() > 1
               ? VK_PIPELINE_CREATE_DISPATCH_BASE_BIT
               : 0;
  };
  std::vector<uint64_t> ids = program.pipelineOfEachDispatch();
  for (size_t index = 0; index < ids.size(); ++index)
    ids[index] += flagsOf(program.dispatches[index]);
  std::vector<Handle<VkShaderModule>> modules = createModules(program);
  auto pipelines = sharePipelines(
      inUse, program, ids, progress,
      [&](const Dispatch &dispatch, const KernelBinary &kernel) {
        return createPipeline(kernel, modules[dispatch.kernel].get(),
                              dispatch.constants, flagsOf(dispatch));
      });
  saveCache();
  return pipelines;
}

static double numberIn(const VkPipelineExecutableStatisticKHR &statistic) {
  switch (statistic.format) {
  case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
    return statistic.value.b32;
  case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
    return static_cast<double>(statistic.value.i64);
  case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
    return static_cast<double>(statistic.value.u64);
  default:
    return statistic.value.f64;
  }
}

std::vector<PipelineStatistics>
PipelineFactory::statistics(const Program &program, const Progress &progress) {
  std::vector<Handle<VkShaderModule>> modules = createModules(program);
  PipelineCache<Pipeline> own;
  auto pipelines = sharePipelines(
      own, program, program.pipelineOfEachDispatch(), progress,
      [&](const Dispatch &dispatch, const KernelBinary &kernel) {
        return createPipeline(kernel, modules[dispatch.kernel].get(),
                              dispatch.constants,
                              VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR);
      });
  std::vector<PipelineStatistics> all;
  std::set<VkPipeline> seen;
  for (uint32_t index = 0; index < pipelines.size(); ++index) {
    // A driver that makes several executables of a shader is asked of its
    // first.
    VkPipelineExecutableInfoKHR executable{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
        .pipeline = pipelines[index]->get()};
    if (!seen.insert(executable.pipeline).second)
      continue;
    all.push_back({index});
    for (const VkPipelineExecutableStatisticKHR &statistic :
         enumerate<VkPipelineExecutableStatisticKHR>(
             "vkGetPipelineExecutableStatisticsKHR",
             std::bind_front(context.vk.vkGetPipelineExecutableStatisticsKHR,
                             context.device(), &executable),
             {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR}))
      all.back().values[statistic.name] = numberIn(statistic);
  }
  return all;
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
