//===- Backend.cpp - Opening a Vulkan device ------------------------------===//

#include "Runtime/Backends.h"

#include "Program/Limits.h"
#include "Runtime/Vulkan/Pipelines.h"
#include "Runtime/Vulkan/Staging.h"
#include "Support/Failure.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;
using llvm::Error;
using llvm::Expected;

/// volk keeps the functions of the newest instance in globals. They are used
/// only until a logical device has a table of its own.
static std::mutex volkMutex;

namespace {

class VulkanDevice final : public Device {
public:
  explicit VulkanDevice(const DeviceOptions &options) : options(options) {}

  Error open(unsigned index);

  const DeviceInfo &info() const override { return description; }

  Expected<std::unique_ptr<Executable>> load(const Program &program) override {
    if (Error error = checkProgram(program, target()))
      return error;
    if (Error error = checkMemory(program))
      return error;
    Expected<Pipelines> pipelines = factory->build(program, options.progress);
    if (!pipelines)
      return pipelines.takeError();
    return createExecutable(*context, program, target(), std::move(*pipelines),
                            options);
  }

  Expected<std::unique_ptr<DeviceBuffer>> allocate(uint64_t bytes) override;

  Error close() override {
    staging.reset();
    factory.reset();
    context.reset();
    return log.take();
  }

private:
  Error createContext(unsigned index);
  Error checkMemory(const Program &program) const;

  DeviceOptions options;
  DeviceInfo description;
  ValidationLog log;
  std::unique_ptr<Context> context;
  std::unique_ptr<PipelineFactory> factory;
  /// Shared by all buffers that `allocate` makes.
  std::optional<Staging> staging;
};

} // namespace

/// Older versions of lavapipe leave loops silently after 65,535 iterations.
/// Returns such a limit, or zero. The answer is never cached: it takes a moment
/// to get, and a stale one would mean wrong results.
static Expected<uint32_t> probeLoopLimit(Device &device) {
  constexpr uint32_t iterations = 70000;
  // It loops as often as its constant says, and stores how often it really did.
  KernelBinary kernel{
      .key = "loop_probe", .bufferCount = 1, .constantCount = 1};
  kernel.spirv = {
#include "Runtime/Vulkan/LoopProbe.inc"
  };
  Program probe{.name = "loop_probe",
                .results = {{.spec = {{1}, ElementType::I32}}},
                .buffers = {{.bytes = sizeof(uint32_t)}},
                .kernels = {kernel},
                .dispatches = {{.constants = {iterations},
                                .buffers = {0},
                                .location = "the test of the driver's loops"}},
                .arenaBytes = sizeof(uint32_t)};
  Expected<std::unique_ptr<Executable>> executable = device.load(probe);
  if (!executable)
    return executable.takeError();
  if (Error error = (*executable)->run())
    return error;
  std::array<char, sizeof(uint32_t)> bytes;
  if (Error error = (*executable)->readResult(0, bytes))
    return error;

  auto made = std::bit_cast<uint32_t>(bytes);
  if (made == 0 || made > iterations)
    return fail(FailureKind::System,
                "{0} cannot be trusted: it counted {1} iterations in a loop of "
                "{2}",
                device.target().name, made, iterations);
  return made == iterations ? 0 : made;
}

/// Some drivers grant any amount, and leave the failure to the first use.
Error VulkanDevice::checkMemory(const Program &program) const {
  const VkPhysicalDeviceMemoryProperties &memory = context->adapter.memory;
  uint64_t offered = 0;
  for (uint32_t heap = 0; heap < memory.memoryHeapCount; ++heap)
    offered += memory.memoryHeaps[heap].size;
  if (program.deviceBytes() <= offered)
    return Error::success();
  return fail(FailureKind::System,
              "@{0} needs {1} bytes of memory, but {2} has {3}", program.name,
              program.deviceBytes(), target().name, offered);
}

Expected<std::unique_ptr<DeviceBuffer>> VulkanDevice::allocate(uint64_t bytes) {
  if (Error error = DeviceBuffer::checkSize(bytes, target()))
    return error;
  return VulkanBuffer::create(*context, *staging, bytes);
}

Error VulkanDevice::createContext(unsigned index) {
  std::scoped_lock lock(volkMutex);
  Expected<Instance> instance =
      Instance::create(options.validate ? &log : nullptr);
  if (!instance)
    return instance.takeError();
  Expected<std::vector<Adapter>> adapters = findAdapters(*instance);
  if (!adapters)
    return adapters.takeError();
  if (index >= adapters->size())
    return fail(FailureKind::BadInput,
                "there is no device vulkan:{0}; the last is vulkan:{1}, and "
                "tosa-run --list-devices describes them",
                index, adapters->size() - 1);

  Adapter &adapter = (*adapters)[index];
  description = {"vulkan:" + std::to_string(index), adapter.driver(),
                 adapter.target()};
  return Context::create(std::move(*instance), std::move(adapter), log)
      .moveInto(context);
}

Error VulkanDevice::open(unsigned index) {
  if (Error error = createContext(index))
    return error;
  staging.emplace(*context);
  if (Error error = PipelineFactory::create(*context).moveInto(factory))
    return error;
  return probeLoopLimit(*this).moveInto(description.target.maxLoopIterations);
}

Expected<unsigned> vulkan::countDevices() {
  std::scoped_lock lock(volkMutex);
  Expected<Instance> instance = Instance::create(/*log=*/nullptr);
  if (!instance)
    return instance.takeError();
  Expected<std::vector<Adapter>> adapters = findAdapters(*instance);
  if (!adapters)
    return adapters.takeError();
  return adapters->size();
}

Expected<std::unique_ptr<Device>>
vulkan::openDevice(unsigned index, const DeviceOptions &options) {
  auto device = std::make_unique<VulkanDevice>(options);
  if (Error error = device->open(index))
    return error;
  return device;
}
