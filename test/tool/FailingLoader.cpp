//===- FailingLoader.cpp - A libvulkan.so.1 in which one call fails -------===//

// It passes every other call on to the real loader. The environment steers it:
//
//   REAL_LOADER    The real loader's path.
//   FAILING_CALL   As in `vkQueueSubmit 2`: the third chain of callers that
//                  reaches this function.
//   RECOVERABLE    If set, the failure is a lack of memory, and no lost device.
//   CRASH          If set, that call does not fail, but causes this crash.
//   CALL_LOG       A file that gets each such name on its first call, and at
//                  exit the number of objects that were never destroyed.

#include <array>
#include <atomic>
#include <cstdlib>
#include <dlfcn.h>
#include <execinfo.h>
#include <fstream>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <sys/mman.h>
#include <thread>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan.h>

namespace {

struct State {
  ~State() { log << "alive " << alive << "\n"; }

  bool shouldFail(const std::string &name) {
    std::array<void *, 32> callers{};
    // Which thread creates a pipeline is up to chance.
    if (name != "vkCreateComputePipelines")
      backtrace(callers.data(), callers.size());
    std::scoped_lock lock(mutex);
    auto &chains = seen[name];
    if (!chains.insert(callers).second)
      return false;
    std::string call = name + " " + std::to_string(chains.size() - 1);
    log << call << "\n";
    return call == std::getenv("FAILING_CALL");
  }

  std::mutex mutex;
  std::ofstream log{std::getenv("CALL_LOG")};
  std::map<std::string, std::set<std::array<void *, 32>>> seen;
  std::atomic<int> alive = 0;
} state;

void *inaccessibleMemory(size_t bytes = 1) {
  return mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

void crash(std::string_view how) {
  auto store = [] { *static_cast<volatile char *>(inaccessibleMemory()) = 1; };
  if (how == "store")
    store();
  if (how == "abort")
    std::abort();
  if (how == "jump")
    reinterpret_cast<void (*)()>(inaccessibleMemory())();
  if (how == "threads") {
    std::jthread first(store), second(store);
  }
  if (how == "generated") {
    // No processor takes these bytes for an instruction.
    void *code = mmap(nullptr, 8, PROT_READ | PROT_WRITE | PROT_EXEC,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *static_cast<uint64_t *>(code) = UINT64_MAX;
    reinterpret_cast<void (*)()>(code)();
  }
}

bool shouldCrashTheCaller() {
  const char *how = std::getenv("CRASH");
  return how && how == std::string_view("caller");
}

/// The crash comes when the caller uses the memory.
VkResult mapBadly(VkDevice, VkDeviceMemory, VkDeviceSize, VkDeviceSize,
                  VkMemoryMapFlags, void **data) {
  *data = inaccessibleMemory(size_t{1} << 31);
  return VK_SUCCESS;
}

VkResult failureOf(std::string_view name) {
  if (const char *how = std::getenv("CRASH"))
    crash(how);
  if (std::getenv("REFUSE"))
    return VK_ERROR_UNKNOWN;
  if (std::getenv("RECOVERABLE"))
    return VK_ERROR_OUT_OF_HOST_MEMORY;
  if (name == "vkQueueSubmit" || name == "vkWaitSemaphores" ||
      name == "vkGetQueryPoolResults")
    return VK_ERROR_DEVICE_LOST;
  return name == "vkAllocateMemory" ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                    : VK_ERROR_OUT_OF_HOST_MEMORY;
}

/// `Id` keeps functions of the same type apart.
template <int Id, typename Function> struct Hook;
template <int Id, typename Result, typename... Arguments>
struct Hook<Id, Result (*)(Arguments...)> {
  static inline std::string name;
  static inline Result (*real)(Arguments...);

  static PFN_vkVoidFunction install(const char *wanted,
                                    PFN_vkVoidFunction function) {
    name = wanted;
    real = reinterpret_cast<decltype(real)>(function);
    return reinterpret_cast<PFN_vkVoidFunction>(call);
  }

  static Result call(Arguments... arguments) {
    if constexpr (std::is_void_v<Result>) {
      // Only command buffers are freed several at a time.
      if constexpr (sizeof...(arguments) == 4)
        state.alive -= std::get<2>(std::tie(arguments...));
      else
        --state.alive;
      real(arguments...);
    } else {
      Result result =
          state.shouldFail(name) ? failureOf(name) : real(arguments...);
      state.alive += result == VK_SUCCESS && (name.starts_with("vkCreate") ||
                                              name.starts_with("vkAllocate"));
      return result;
    }
  }
};

PFN_vkGetDeviceProcAddr realDeviceProcAddr;
PFN_vkVoidFunction deviceProcAddr(VkDevice device, const char *name);

PFN_vkVoidFunction intercept(const char *name, PFN_vkVoidFunction real) {
  if (!real)
    return nullptr;
  if (name == std::string_view("vkGetDeviceProcAddr")) {
    realDeviceProcAddr = reinterpret_cast<PFN_vkGetDeviceProcAddr>(real);
    return reinterpret_cast<PFN_vkVoidFunction>(deviceProcAddr);
  }
  if (name == std::string_view("vkMapMemory") && shouldCrashTheCaller())
    return reinterpret_cast<PFN_vkVoidFunction>(mapBadly);
#define HOOK(function) {#function, Hook<__COUNTER__, PFN_##function>::install}
#define OBJECT(type) HOOK(vkCreate##type), HOOK(vkDestroy##type)
  static const std::map<std::string_view, decltype(&intercept)> hooks{
      OBJECT(Buffer),
      OBJECT(CommandPool),
      OBJECT(DebugUtilsMessengerEXT),
      OBJECT(Device),
      OBJECT(Instance),
      OBJECT(PipelineCache),
      OBJECT(PipelineLayout),
      OBJECT(QueryPool),
      OBJECT(Semaphore),
      OBJECT(ShaderModule),
      HOOK(vkAllocateCommandBuffers),
      HOOK(vkAllocateMemory),
      HOOK(vkBeginCommandBuffer),
      HOOK(vkBindBufferMemory),
      HOOK(vkCreateComputePipelines),
      HOOK(vkDestroyPipeline),
      HOOK(vkEndCommandBuffer),
      HOOK(vkEnumerateDeviceExtensionProperties),
      HOOK(vkEnumerateInstanceExtensionProperties),
      HOOK(vkEnumeratePhysicalDevices),
      HOOK(vkFreeCommandBuffers),
      HOOK(vkFreeMemory),
      HOOK(vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR),
      HOOK(vkGetPipelineCacheData),
      HOOK(vkGetQueryPoolResults),
      HOOK(vkGetSemaphoreCounterValue),
      HOOK(vkMapMemory),
      HOOK(vkQueueSubmit),
      HOOK(vkWaitSemaphores)};
  auto hook = hooks.find(name);
  return hook == hooks.end() ? real : hook->second(name, real);
}

PFN_vkVoidFunction deviceProcAddr(VkDevice device, const char *name) {
  return intercept(name, realDeviceProcAddr(device, name));
}

} // namespace

extern "C" PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance,
                                                    const char *name) {
  static auto real = reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(
      dlopen(std::getenv("REAL_LOADER"), RTLD_NOW), "vkGetInstanceProcAddr"));
  return intercept(name, real(instance, name));
}
