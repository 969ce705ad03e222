//===- Instance.cpp - The loader and the validation layer -----------------===//

#include "Runtime/Vulkan/Instance.h"

#include "Support/Failure.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;
using llvm::Error;

static constexpr const char *kValidationLayer = "VK_LAYER_KHRONOS_validation";
static constexpr const char *kDebugUtils = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;

void ValidationLog::add(llvm::StringRef message) {
  std::scoped_lock lock(mutex);
  if (count++ == 0)
    first = message;
}

Error ValidationLog::take() {
  std::scoped_lock lock(mutex);
  if (count == 0)
    return Error::success();
  return fail(
      FailureKind::System,
      "the validation layer made {0} complaint(s), the first being: {1}",
      std::exchange(count, 0), first);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL onMessage(
    VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
    const VkDebugUtilsMessengerCallbackDataEXT *data, void *log) {
  // The loader remarks on whatever else is installed, which is not our doing.
  if (llvm::StringRef(data->pMessageIdName) != "Loader Message")
    static_cast<ValidationLog *>(log)->add(data->pMessage);
  return VK_FALSE;
}

static Error missingLayer() {
  return fail(FailureKind::System,
              "cannot validate: {0} is not installed, or its library is not on "
              "the library path",
              kValidationLayer);
}

llvm::Expected<Instance> Instance::create(ValidationLog *log) {
  static const VkResult loaded = volkInitialize();
  if (loaded != VK_SUCCESS)
    return fail(FailureKind::System,
                "cannot load libvulkan.so.1; install the Vulkan loader "
                "(libvulkan1 on Debian and Ubuntu) and a driver for your GPU");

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
  if (log) {
    // Chained here, the listener also covers the instance's creation and
    // destruction.
    info.pNext = &listener;
    info.enabledLayerCount = info.enabledExtensionCount = 1;
    info.ppEnabledLayerNames = &kValidationLayer;
    info.ppEnabledExtensionNames = &kDebugUtils;
  }

  VkInstance raw = VK_NULL_HANDLE;
  VkResult created = vkCreateInstance(&info, nullptr, &raw);
  if (log && created == VK_ERROR_LAYER_NOT_PRESENT)
    return missingLayer();
  if (Error error = check(created, "vkCreateInstance"))
    return error;
  volkLoadInstanceOnly(raw);

  Instance result;
  result.instance = {raw, [destroy = vkDestroyInstance](VkInstance it) {
                       destroy(it, nullptr);
                     }};
  if (log)
    if (Error error = result.listen(listener))
      return error;
  return result;
}

Error Instance::listen(const VkDebugUtilsMessengerCreateInfoEXT &info) {
  auto create = lookUp<PFN_vkCreateDebugUtilsMessengerEXT>(
      "vkCreateDebugUtilsMessengerEXT");
  auto destroy = lookUp<PFN_vkDestroyDebugUtilsMessengerEXT>(
      "vkDestroyDebugUtilsMessengerEXT");
  VkDebugUtilsMessengerEXT raw = VK_NULL_HANDLE;
  if (Error error = check(create(get(), &info, nullptr, &raw),
                          "vkCreateDebugUtilsMessengerEXT"))
    return error;
  messenger = {raw, [destroy, owner = get()](VkDebugUtilsMessengerEXT it) {
                 destroy(owner, it, nullptr);
               }};
  return Error::success();
}
