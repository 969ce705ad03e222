//===- LayeredLoader.cpp - A driver on top of another interface -----------===//
//
// A libvulkan.so.1 that passes calls on to the one in REAL_LOADER, but makes
// the device a portability driver, as MoltenVK is, that keeps no NaN or
// infinity, as Dozen and KosmicKrisp do not. A call that breaks the rules for
// those fails.
//
//===----------------------------------------------------------------------===//

#include <cstdlib>
#include <dlfcn.h>
#include <span>
#include <string_view>

#define VK_NO_PROTOTYPES
#include <spirv/unified1/spirv.hpp11>
#include <vulkan/vulkan.h>

namespace {

constexpr std::string_view kSubset = "VK_KHR_portability_subset";

VkInstance theInstance;
PFN_vkVoidFunction lookUp(VkInstance instance, const char *name) {
  static auto real = reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(
      dlopen(std::getenv("REAL_LOADER"), RTLD_NOW), "vkGetInstanceProcAddr"));
  return real(instance, name);
}
#define REAL(name) reinterpret_cast<PFN_##name>(lookUp(theInstance, #name))

VkResult createInstance(const VkInstanceCreateInfo *info,
                        const VkAllocationCallbacks *, VkInstance *made) {
  if (!(info->flags & VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR))
    return VK_ERROR_INCOMPATIBLE_DRIVER;
  theInstance = nullptr;
  VkResult result = REAL(vkCreateInstance)(info, nullptr, made);
  theInstance = *made;
  return result;
}

VkResult listExtensions(VkPhysicalDevice, const char *, uint32_t *count,
                        VkExtensionProperties *list) {
  *count = 1;
  if (list)
    kSubset.copy(list->extensionName, kSubset.size());
  return VK_SUCCESS;
}

void getProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties2 *all) {
  REAL(vkGetPhysicalDeviceProperties2)(device, all);
  for (auto *link = static_cast<VkBaseOutStructure *>(all->pNext); link;
       link = link->pNext) {
    if (link->sType ==
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES) {
      auto &floats =
          *reinterpret_cast<VkPhysicalDeviceVulkan12Properties *>(link);
      floats.shaderSignedZeroInfNanPreserveFloat16 =
          floats.shaderSignedZeroInfNanPreserveFloat32 = VK_FALSE;
    }
  }
}

VkResult createDevice(VkPhysicalDevice device, const VkDeviceCreateInfo *info,
                      const VkAllocationCallbacks *, VkDevice *made) {
  if (info->enabledExtensionCount != 1 ||
      info->ppEnabledExtensionNames[0] != kSubset)
    return VK_ERROR_INITIALIZATION_FAILED;
  VkDeviceCreateInfo plain = *info;
  plain.enabledExtensionCount = 0;
  return REAL(vkCreateDevice)(device, &plain, nullptr, made);
}

VkResult createModule(VkDevice device, const VkShaderModuleCreateInfo *info,
                      const VkAllocationCallbacks *, VkShaderModule *made) {
  for (uint32_t word : std::span(info->pCode, info->codeSize / 4))
    if (spv::Capability(word) == spv::Capability::SignedZeroInfNanPreserve ||
        spv::ExecutionMode(word) ==
            spv::ExecutionMode::SignedZeroInfNanPreserve)
      return VK_ERROR_FEATURE_NOT_PRESENT;
  return REAL(vkCreateShaderModule)(device, info, nullptr, made);
}

PFN_vkVoidFunction deviceProcAddr(VkDevice device, const char *name) {
  return name == std::string_view("vkCreateShaderModule")
             ? reinterpret_cast<PFN_vkVoidFunction>(createModule)
             : REAL(vkGetDeviceProcAddr)(device, name);
}

} // namespace

extern "C" PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance,
                                                    const char *name) {
  PFN_vkVoidFunction function = lookUp(instance, name);
  auto replace = [&](std::string_view replaced, auto *ours) {
    if (name == replaced)
      function = reinterpret_cast<PFN_vkVoidFunction>(ours);
  };
  replace("vkCreateInstance", createInstance);
  replace("vkEnumerateDeviceExtensionProperties", listExtensions);
  replace("vkGetPhysicalDeviceProperties2", getProperties);
  replace("vkCreateDevice", createDevice);
  replace("vkGetDeviceProcAddr", deviceProcAddr);
  return function;
}
