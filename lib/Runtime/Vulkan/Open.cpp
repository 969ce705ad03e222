//===- Open.cpp - Opening or adopting a Vulkan device ---------------------===//

#include "Base/Fault.h"
#include "Runtime/Backends.h"
#include "Runtime/Vulkan/Backend.h"
#include "Runtime/Vulkan/MatrixProbe.h"
#include "Runtime/Vulkan/Probes.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;

/// volk keeps the functions of the newest instance in globals. They are used
/// only until a logical device has a table of its own.
static std::mutex volkMutex;

static std::unique_ptr<Device> start(std::unique_ptr<ValidationLog> log,
                                     std::unique_ptr<Context> context,
                                     VkSemaphore timeline, std::string id,
                                     const DeviceOptions &options) {
  const Adapter &adapter = context->adapter;
  auto device = std::make_unique<Device>(
      makeBackend(std::move(log), std::move(context), timeline), options);
  device->backend->info.id = std::move(id);
  if (!options.onlyCompiles) {
    device->backend->info.target.maxLoopIterations = probeLoopLimit(*device);
    probeArithmetic(*device);
    probeMatrixUnits(*device, adapter);
  }
  return device;
}

unsigned vulkan::countDevices() {
  std::scoped_lock lock(volkMutex);
  return findAdapters(vulkan::Instance(/*log=*/nullptr)).size();
}

static std::unique_ptr<Context> createContext(unsigned index,
                                              const DeviceOptions &options,
                                              ValidationLog &log) {
  std::scoped_lock lock(volkMutex);
  vulkan::Instance instance(options.validate ? &log : nullptr);
  std::vector<Adapter> adapters = findAdapters(instance);
  if (index >= adapters.size())
    throw badInput("there is no device vulkan:{}; the last is vulkan:{}, and "
                   "tosa-run --list-devices describes them",
                   index, adapters.size() - 1);
  // Drivers may keep more of each pipeline once this is enabled.
  adapters[index].executables.pipelineExecutableInfo &= options.onlyCompiles;
  return std::make_unique<Context>(std::move(instance),
                                   std::move(adapters[index]), log);
}

std::unique_ptr<Device> vulkan::openDevice(unsigned index,
                                           const DeviceOptions &options) {
  auto log = std::make_unique<ValidationLog>();
  auto context = createContext(index, options, *log);
  return start(std::move(log), std::move(context), VK_NULL_HANDLE,
               formatted("vulkan:{}", index), options);
}

static std::unique_ptr<Context> adoptContext(const CallersDevice &callers,
                                             ValidationLog &log) {
  std::scoped_lock lock(volkMutex);
  vulkan::Instance instance(callers.instance, callers.apiVersion);
  Adapter adapter = adoptAdapter(instance, callers.physicalDevice, callers.made,
                                 callers.queueFamily);
  if (std::optional<std::string_view> lacking = adapter.whyUnusable())
    throw unsupported("as it was created, {} lacks {}",
                      adapter.properties.deviceName, *lacking);
  return std::make_unique<Context>(std::move(instance), std::move(adapter), log,
                                   callers.device, callers.queue);
}

std::unique_ptr<Device> vulkan::adoptDevice(const CallersDevice &callers) {
  auto log = std::make_unique<ValidationLog>();
  auto context = adoptContext(callers, *log);
  return start(std::move(log), std::move(context), callers.timeline, "vulkan",
               {});
}
