//===- Bfloat16.h - VK_KHR_shader_bfloat16 ----------------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_BFLOAT16_H
#define TOSAGPU_RUNTIME_VULKAN_BFLOAT16_H

#include "Runtime/Vulkan/Api.h"

// Headers before 1.4.311, such as Debian 13's, lack it.
#ifndef VK_KHR_shader_bfloat16
#define VK_KHR_SHADER_BFLOAT16_EXTENSION_NAME "VK_KHR_shader_bfloat16"
#define VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_BFLOAT16_FEATURES_KHR         \
  VkStructureType(1000141000)
#define VK_COMPONENT_TYPE_BFLOAT16_KHR VkComponentTypeKHR(1000141000)

struct VkPhysicalDeviceShaderBfloat16FeaturesKHR {
  VkStructureType sType;
  void *pNext;
  VkBool32 shaderBFloat16Type, shaderBFloat16DotProduct,
      shaderBFloat16CooperativeMatrix;
};
#endif

#endif // TOSAGPU_RUNTIME_VULKAN_BFLOAT16_H
