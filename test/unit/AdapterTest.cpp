//===- AdapterTest.cpp - Device policy, without a device ------------------===//

#include "Runtime/Vulkan/Adapter.h"

#include "Outcomes.h"
#include "Program/Limits.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;

static VkCooperativeMatrixPropertiesKHR
matrix(VkComponentTypeKHR operand, VkComponentTypeKHR sum, uint32_t k) {
  return {.MSize = 16,
          .NSize = 16,
          .KSize = k,
          .AType = operand,
          .BType = operand,
          .CType = sum,
          .ResultType = sum,
          .scope = VK_SCOPE_SUBGROUP_KHR};
}

static Adapter capable() {
  Adapter adapter;
  adapter.properties.apiVersion = VK_API_VERSION_1_2;
  adapter.properties.limits.maxComputeWorkGroupInvocations = 1536;
  adapter.properties.limits.maxComputeWorkGroupSize[0] = 1024;
  adapter.properties11 = {
      .subgroupSupportedStages = VK_SHADER_STAGE_COMPUTE_BIT,
      .subgroupSupportedOperations =
          VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_BIT,
      .maxMemoryAllocationSize = UINT64_MAX};
  adapter.properties12 = {.shaderSignedZeroInfNanPreserveFloat16 = VK_TRUE,
                          .shaderSignedZeroInfNanPreserveFloat32 = VK_TRUE,
                          .shaderDenormPreserveFloat16 = VK_TRUE,
                          .shaderRoundingModeRTEFloat16 = VK_TRUE};
  adapter.subgroupSizes = {.minSubgroupSize = 8,
                           .maxSubgroupSize = 64,
                           .maxComputeWorkgroupSubgroups = 64,
                           .requiredSubgroupSizeStages =
                               VK_SHADER_STAGE_COMPUTE_BIT};
  adapter.memory.memoryHeapCount = 1;
  adapter.memory.memoryHeaps[0] = {uint64_t{8} << 30,
                                   VK_MEMORY_HEAP_DEVICE_LOCAL_BIT};
  adapter.features12 = {.shaderFloat16 = VK_TRUE,
                        .shaderInt8 = VK_TRUE,
                        .timelineSemaphore = VK_TRUE,
                        .bufferDeviceAddress = VK_TRUE,
                        .vulkanMemoryModel = VK_TRUE,
                        .vulkanMemoryModelDeviceScope = VK_TRUE};
  adapter.subgroupControl = {.subgroupSizeControl = VK_TRUE,
                             .computeFullSubgroups = VK_TRUE};
  adapter.matrices = {
      matrix(VK_COMPONENT_TYPE_FLOAT16_KHR, VK_COMPONENT_TYPE_FLOAT32_KHR, 16)};
  adapter.queueFamily = 0;
  return adapter;
}

TEST(Adapter, SaysWhyItIsUnusable) {
  Adapter adapter = capable();
  EXPECT_FALSE(adapter.whyUnusable());
  auto whyUnusable = [&] {
    return std::string(adapter.whyUnusable().value_or(""));
  };
  adapter.properties12.shaderSignedZeroInfNanPreserveFloat32 = VK_FALSE;
  EXPECT_THAT(whyUnusable(), testing::HasSubstr("InfNanPreserve"));
  adapter.features12.bufferDeviceAddress = VK_FALSE;
  EXPECT_THAT(whyUnusable(), testing::HasSubstr("bufferDeviceAddress"));
  adapter.properties.apiVersion = VK_API_VERSION_1_1;
  EXPECT_EQ(whyUnusable(), "Vulkan 1.2");
}

TEST(Adapter, PrefersSubgroupsOf32) {
  Adapter adapter = capable();
  EXPECT_EQ(adapter.target().features.subgroupSize, 32u);
  EXPECT_EQ(adapter.target().maxWorkgroupSize, 1024u);
  adapter.subgroupSizes.maxSubgroupSize = 8;
  EXPECT_EQ(adapter.target().features.subgroupSize, 8u);
  EXPECT_EQ(adapter.target().maxWorkgroupSize, 8u * 64);
  adapter.subgroupControl.computeFullSubgroups = VK_FALSE;
  EXPECT_EQ(adapter.target().features.subgroupSize, 0u);
  EXPECT_THAT(adapter.target().matrixUnits, testing::IsEmpty());
}

TEST(Adapter, DistrustsLavapipesWideSubgroups) {
  Adapter adapter = capable();
  adapter.properties12.driverID = VK_DRIVER_ID_MESA_LLVMPIPE;
  EXPECT_EQ(adapter.target().features.subgroupSize, 0u);
  adapter.subgroupSizes.maxSubgroupSize = 16;
  EXPECT_EQ(adapter.target().features.subgroupSize, 16u);
}

TEST(Adapter, TakesTheOneSizeOfSubgroupsThatCannotBeChosen) {
  Adapter adapter = capable();
  adapter.subgroupSizes.requiredSubgroupSizeStages = 0;
  adapter.subgroupSizes.maxComputeWorkgroupSubgroups = 0;
  adapter.properties11.subgroupSize = 64;
  EXPECT_EQ(adapter.target().features.subgroupSize, 64u);
  EXPECT_EQ(adapter.target().maxWorkgroupSize, 1024u);
}

TEST(Adapter, TakesRegistersAndSubgroupsFromItsVendor) {
  Adapter intel = capable();
  EXPECT_EQ(intel.target().maxRegisters, 0u);
  intel.properties.vendorID = 0x8086;
  intel.properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
  Target target = intel.target();
  EXPECT_EQ(target.maxRegisters, 64u);
  EXPECT_EQ(target.features.subgroupSize, 16u);
  EXPECT_EQ(target.memory, MemoryKind::Integrated);
  // Earlier releases compiled for such a device with subgroups of 32.
  EXPECT_FALSE(checkKernel({{.subgroupSize = 32}}, target));
  EXPECT_TRUE(checkKernel({{.subgroupSize = 128}}, target));
}

TEST(Adapter, MindsTheIndependenceOfFloatControls) {
  Adapter adapter = capable();
  VkPhysicalDeviceVulkan12Properties &floats = adapter.properties12;
  EXPECT_TRUE(adapter.target().features.half);
  floats.roundingModeIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
  EXPECT_FALSE(adapter.target().features.half);
  floats.shaderRoundingModeRTEFloat32 = VK_TRUE;
  EXPECT_TRUE(adapter.target().features.halfSubnormals);
  floats.denormBehaviorIndependence =
      VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
  EXPECT_TRUE(adapter.target().features.half);
  EXPECT_FALSE(adapter.target().features.halfSubnormals);
}

TEST(Adapter, OffersOnlyMatrixUnitsThatKernelsUse) {
  Adapter adapter = capable();
  auto add = [&](auto... arguments) -> VkCooperativeMatrixPropertiesKHR & {
    return adapter.matrices.emplace_back(matrix(arguments...));
  };
  constexpr auto f16 = VK_COMPONENT_TYPE_FLOAT16_KHR,
                 f32 = VK_COMPONENT_TYPE_FLOAT32_KHR,
                 s8 = VK_COMPONENT_TYPE_SINT8_KHR,
                 s32 = VK_COMPONENT_TYPE_SINT32_KHR;
  add(f16, f16, 8u);
  add(f16, f32, 12u);
  add(f16, f32, 32u).scope = VK_SCOPE_WORKGROUP_KHR;
  add(s8, s32, 16u).saturatingAccumulation = VK_TRUE;
  add(s8, s32, 32u);
  EXPECT_THAT(adapter.target().matrixUnits,
              testing::ElementsAre(MatrixUnit{ElementType::F16, 16, 16, 16},
                                   MatrixUnit{ElementType::I8, 16, 16, 32}));

  add(VK_COMPONENT_TYPE_BFLOAT16_KHR, f32, 16u);
  EXPECT_EQ(adapter.target().matrixUnits.size(), 2u);
  adapter.bfloat16 = {.shaderBFloat16Type = VK_TRUE,
                      .shaderBFloat16CooperativeMatrix = VK_TRUE};
  EXPECT_EQ(adapter.target().matrixUnits.back(),
            (MatrixUnit{ElementType::BF16, 16, 16, 16}));
}

TEST(Adapter, BoundsAllocationsByTheHeap) {
  Adapter adapter = capable();
  EXPECT_EQ(adapter.target().maxAllocationBytes, uint64_t{8} << 30);
  adapter.maintenance4.maxBufferSize = uint64_t{2} << 30;
  EXPECT_EQ(adapter.target().maxAllocationBytes, uint64_t{2} << 30);
}

TEST(Adapter, MapsOnlyMemoryThatIsTheHosts) {
  Adapter adapter = capable();
  adapter.memory.memoryTypeCount = 1;
  adapter.memory.memoryTypes[0] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT |
                                   VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                   VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
  adapter.properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
  EXPECT_FALSE(adapter.hasUnifiedMemory());
  adapter.properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
  EXPECT_TRUE(adapter.hasUnifiedMemory());
  adapter.memory.memoryTypes[0] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
  EXPECT_FALSE(adapter.hasUnifiedMemory());
}
