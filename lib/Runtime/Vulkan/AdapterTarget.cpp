//===- AdapterTarget.cpp - What kernels may assume of a device ------------===//

#include "Runtime/Vulkan/Adapter.h"

#include "Base/Format.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;

static bool allowsFiniteMath() {
  const char *value = std::getenv("TOSAGPU_FINITE_MATH");
  return value && std::string_view(value) == "1";
}

std::optional<std::string_view> Adapter::whyUnusable() const {
  if (properties.apiVersion < VK_API_VERSION_1_2)
    return "Vulkan 1.2";
  if (!queueFamily)
    return "a compute queue";
  if (!features12.bufferDeviceAddress)
    return "bufferDeviceAddress, through which kernels reach their operands";
  if (!features12.timelineSemaphore)
    return "timelineSemaphore, by which the host waits for runs";
  if (!keepsSpecialFloats() && !allowsFiniteMath())
    return "shaderSignedZeroInfNanPreserveFloat32, which TOSA's results need "
           "(TOSAGPU_FINITE_MATH=1 does without NaN, infinity and signed zero)";
  return std::nullopt;
}

std::string Adapter::driver() const {
  return std::string(properties12.driverName) + " " + properties12.driverInfo;
}

std::string Adapter::uuid() const {
  std::string digits;
  for (uint8_t byte : properties11.deviceUUID)
    digits += formatted("{:02x}", byte);
  return digits;
}

bool Adapter::hasUnifiedMemory() const {
  constexpr VkMemoryPropertyFlags wanted = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT |
                                           VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  // A discrete GPU may have such memory too, but across a bus.
  return (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU ||
          properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) &&
         std::ranges::any_of(
             std::span(memory.memoryTypes, memory.memoryTypeCount),
             [](const VkMemoryType &type) {
               return (type.propertyFlags & wanted) == wanted;
             });
}

static bool hasHalf(const Adapter &adapter) {
  const VkPhysicalDeviceVulkan12Properties &floats = adapter.properties12;
  // Rounding that cannot be set for 16 bits alone must be set for 32 as well.
  bool canRound = floats.roundingModeIndependence !=
                      VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE ||
                  floats.shaderRoundingModeRTEFloat32;
  return adapter.features12.shaderFloat16 && canRound &&
         floats.shaderRoundingModeRTEFloat16 &&
         floats.shaderSignedZeroInfNanPreserveFloat16;
}

static bool keepsHalfSubnormals(const Adapter &adapter) {
  // Kernels never ask for f32 subnormals, so 16 bits must be settable alone.
  return adapter.properties12.shaderDenormPreserveFloat16 &&
         adapter.properties12.denormBehaviorIndependence !=
             VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
}

/// The named target of the same vendor, for what Vulkan does not report.
static const Target *relativeOf(const Adapter &adapter) {
  constexpr std::pair<uint32_t, const char *> kVendors[] = {
      {0x1002, "rdna2"},
      {0x8086, "intel-xe"},
      {0x5143, "adreno-740"},
      {0x13B5, "mali-g610"}};
  for (auto [vendor, name] : kVendors)
    if (adapter.properties.vendorID == vendor)
      return findNamedTarget(name);
  return nullptr;
}

bool Adapter::choosesSubgroupSize() const {
  return subgroupControl.subgroupSizeControl &&
         (subgroupSizes.requiredSubgroupSizeStages &
          VK_SHADER_STAGE_COMPUTE_BIT);
}

/// The most threads that a workgroup of subgroups of `size` can have.
static uint64_t maxThreads(const Adapter &adapter, uint32_t size) {
  return adapter.choosesSubgroupSize()
             ? uint64_t{size} *
                   adapter.subgroupSizes.maxComputeWorkgroupSubgroups
             : UINT32_MAX;
}

static uint32_t chooseSubgroupSize(const Adapter &adapter) {
  constexpr VkSubgroupFeatureFlags operations =
      VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
  if (!adapter.subgroupControl.computeFullSubgroups ||
      !(adapter.properties11.subgroupSupportedStages &
        VK_SHADER_STAGE_COMPUTE_BIT) ||
      (adapter.properties11.subgroupSupportedOperations & operations) !=
          operations)
    return 0;
  // Before SPIR-V 1.6, a pipeline that asks for no size gets this one.
  uint32_t size = adapter.properties11.subgroupSize;
  if (adapter.choosesSubgroupSize()) {
    const Target *relative = relativeOf(adapter);
    size = std::clamp(relative ? relative->features.subgroupSize : 32,
                      adapter.subgroupSizes.minSubgroupSize,
                      adapter.subgroupSizes.maxSubgroupSize);
  }
  // Lavapipe can be made to report wider subgroups, but runs 16 lanes at most.
  if (adapter.properties12.driverID == VK_DRIVER_ID_MESA_LLVMPIPE && size > 16)
    return 0;
  return maxThreads(adapter, size) >= Target().maxWorkgroupSize ? size : 0;
}

static std::optional<MatrixUnit>
asMatrixUnit(const VkCooperativeMatrixPropertiesKHR &matrix,
             const Adapter &adapter) {
  auto isServed = [](uint32_t extent) {
    return std::has_single_bit(extent) && extent >= kMinMatrixExtent &&
           extent <= kMaxMatrixExtent;
  };
  if (matrix.scope != VK_SCOPE_SUBGROUP_KHR || matrix.saturatingAccumulation ||
      !isServed(matrix.MSize) || !isServed(matrix.NSize) ||
      !isServed(matrix.KSize))
    return std::nullopt;

  auto multiplies = [&](VkComponentTypeKHR operand, VkComponentTypeKHR sum) {
    return matrix.AType == operand && matrix.BType == operand &&
           matrix.CType == sum && matrix.ResultType == sum;
  };
  MatrixUnit unit{ElementType::F16, matrix.MSize, matrix.NSize, matrix.KSize};
  if (multiplies(VK_COMPONENT_TYPE_FLOAT16_KHR, VK_COMPONENT_TYPE_FLOAT32_KHR))
    return unit;
  unit.operand = ElementType::BF16;
  if (multiplies(VK_COMPONENT_TYPE_BFLOAT16_KHR,
                 VK_COMPONENT_TYPE_FLOAT32_KHR) &&
      adapter.bfloat16.shaderBFloat16Type &&
      adapter.bfloat16.shaderBFloat16CooperativeMatrix)
    return unit;
  unit.operand = ElementType::I8;
  if (multiplies(VK_COMPONENT_TYPE_SINT8_KHR, VK_COMPONENT_TYPE_SINT32_KHR) &&
      adapter.features12.shaderInt8)
    return unit;
  return std::nullopt;
}

static uint64_t maxAllocationBytes(const Adapter &adapter) {
  uint64_t bytes = 0;
  for (const VkMemoryHeap &heap :
       std::span(adapter.memory.memoryHeaps, adapter.memory.memoryHeapCount))
    if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
      bytes = std::max(bytes, heap.size);
  bytes = std::min(bytes, adapter.properties11.maxMemoryAllocationSize);
  if (adapter.maintenance4.maxBufferSize)
    bytes = std::min(bytes, adapter.maintenance4.maxBufferSize);
  // No target offers less than baseline. A smaller heap runs out of memory.
  return std::max(bytes, Target().maxAllocationBytes);
}

Target Adapter::target() const {
  const VkPhysicalDeviceLimits &limits = properties.limits;
  Target target;
  target.name = properties.deviceName;
  Features &offered = target.features;
  offered.roundToEven = properties12.shaderRoundingModeRTEFloat32;
  offered.half = hasHalf(*this);
  offered.halfSubnormals = offered.half && keepsHalfSubnormals(*this);
  offered.narrowStores = features12.shaderInt8 && features.shaderInt16 &&
                         features12.storageBuffer8BitAccess &&
                         features11.storageBuffer16BitAccess;
  offered.subgroupSize = chooseSubgroupSize(*this);
  if (offered.subgroupSize && choosesSubgroupSize())
    target.maxSubgroupSize = subgroupSizes.maxSubgroupSize;
  offered.dotProducts = dots.shaderIntegerDotProduct;
  target.mixedDotsOnly =
      offered.dotProducts &&
      !dotSpeeds.integerDotProduct4x8BitPackedSignedAccelerated &&
      dotSpeeds.integerDotProduct4x8BitPackedMixedSignednessAccelerated;

  // Lavapipe offers matrices at every subgroup size, but crashes unless it
  // is 8.
  bool crashes = properties12.driverID == VK_DRIVER_ID_MESA_LLVMPIPE &&
                 offered.subgroupSize != 8;
  if (offered.half && offered.subgroupSize && features12.vulkanMemoryModel &&
      features12.vulkanMemoryModelDeviceScope && !crashes)
    for (const VkCooperativeMatrixPropertiesKHR &matrix : matrices)
      if (std::optional<MatrixUnit> unit = asMatrixUnit(matrix, *this);
          unit && !std::ranges::count(target.matrixUnits, *unit))
        target.matrixUnits.push_back(*unit);

  target.maxWorkgroupSize = std::min(limits.maxComputeWorkGroupInvocations,
                                     limits.maxComputeWorkGroupSize[0]);
  if (uint32_t size = offered.subgroupSize)
    target.maxWorkgroupSize =
        std::min<uint64_t>(target.maxWorkgroupSize, maxThreads(*this, size));
  target.maxSharedBytes = limits.maxComputeSharedMemorySize;
  target.maxGrid = std::to_array(limits.maxComputeWorkGroupCount);
  target.maxAllocationBytes = maxAllocationBytes(*this);
  if (const Target *relative = relativeOf(*this)) {
    target.maxRegisters = relative->maxRegisters;
    target.packedHalves = offered.half && relative->packedHalves;
  }
  if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU) {
    target.memory = MemoryKind::Integrated;
    // Few of these tell their size, and they are small.
    target.computeUnits = 6;
  }
  if (computeUnits)
    target.computeUnits = computeUnits;
  return target;
}
