//===- Instance.cpp - The loader and the validation layer -----------------===//

#include "Runtime/Vulkan/Instance.h"

#include "Base/Fault.h"

#include <utility>

using namespace tosagpu;
using namespace tosagpu::vulkan;

static constexpr const char *kValidationLayer = "VK_LAYER_KHRONOS_validation";

void ValidationLog::add(std::string_view message) {
  std::scoped_lock lock(mutex);
  if (count++ == 0)
    first = message;
}

void ValidationLog::take() {
  std::scoped_lock lock(mutex);
  if (size_t made = std::exchange(count, 0))
    throw systemFailure(
        "the validation layer made {} complaint(s), the first being: {}", made,
        first);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL onMessage(
    VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
    const VkDebugUtilsMessengerCallbackDataEXT *data, void *log) {
  // The loader remarks on whatever else is installed, which is not our doing.
  if (!data->pMessageIdName ||
      std::string_view(data->pMessageIdName) != "Loader Message")
    static_cast<ValidationLog *>(log)->add(data->pMessage);
  return VK_FALSE;
}

static void openLoader() {
  static const VkResult loaded = volkInitialize();
  if (loaded != VK_SUCCESS)
    throw systemFailure(
        "cannot load libvulkan.so.1; install the Vulkan loader (libvulkan1 on "
        "Debian and Ubuntu) and a driver for your GPU");
}

static bool loaderHas(std::string_view extension) {
  return std::ranges::any_of(
      enumerate<VkExtensionProperties>(
          "vkEnumerateInstanceExtensionProperties",
          std::bind_front(vkEnumerateInstanceExtensionProperties, nullptr)),
      [&](const VkExtensionProperties &it) {
        return it.extensionName == extension;
      });
}

Instance::Instance(VkInstance adopted, uint32_t apiVersion)
    : apiVersion(apiVersion), instance(adopted, [](VkInstance) {}) {
  openLoader();
  volkLoadInstanceOnly(adopted);
}

Instance::Instance(ValidationLog *log) {
  openLoader();
  VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                .pEngineName = "tosa-gpu",
                                .apiVersion = kApiVersion};
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                            .pApplicationInfo = &application};
  VkDebugUtilsMessengerCreateInfoEXT listener{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = onMessage,
      .pUserData = log};
  std::vector<const char *> extensions;
  // Without this, the loader hides drivers such as MoltenVK.
  if (loaderHas(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
    extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
  }
  if (log) {
    // Chained here, the listener also covers the instance's creation and
    // destruction.
    info.pNext = &listener;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &kValidationLayer;
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  }
  info.enabledExtensionCount = extensions.size();
  info.ppEnabledExtensionNames = extensions.data();

  VkInstance raw = VK_NULL_HANDLE;
  VkResult created = vkCreateInstance(&info, nullptr, &raw);
  if (log && created == VK_ERROR_LAYER_NOT_PRESENT)
    throw systemFailure("cannot validate: {} is not installed, or its library "
                        "is not on the library path",
                        kValidationLayer);
  check(created, "vkCreateInstance");
  volkLoadInstanceOnly(raw);
  instance = {raw, [destroy = vkDestroyInstance](VkInstance it) {
                destroy(it, nullptr);
              }};
  if (log)
    listen(listener);
}

void Instance::listen(const VkDebugUtilsMessengerCreateInfoEXT &info) {
  auto create = lookUp<PFN_vkCreateDebugUtilsMessengerEXT>(
      "vkCreateDebugUtilsMessengerEXT");
  auto destroy = lookUp<PFN_vkDestroyDebugUtilsMessengerEXT>(
      "vkDestroyDebugUtilsMessengerEXT");
  VkDebugUtilsMessengerEXT raw = VK_NULL_HANDLE;
  check(create(get(), &info, nullptr, &raw), "vkCreateDebugUtilsMessengerEXT");
  messenger = {raw, [destroy, owner = get()](VkDebugUtilsMessengerEXT it) {
                 destroy(owner, it, nullptr);
               }};
}
