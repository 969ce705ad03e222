//===- AdoptionTest.cpp - The C interface on the caller's Vulkan device ---===//

#include "Handles.h"
#include "Runtime/Vulkan/Block.h"
#include "tosagpu/Vulkan.h"

using namespace tosagpu;
using namespace tosagpu::test;
using namespace tosagpu::vulkan;

static constexpr uint64_t kWholeBytes = 1024;

namespace {

/// The runtime's own classes play the caller, under the validation layer.
class Adoption : public testing::Test {
protected:
  Adoption() {
    VkSemaphoreTypeCreateInfo type{
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
        .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE,
        .initialValue = 1000};
    timeline = context.create(
        "vkCreateSemaphore", context.vk.vkCreateSemaphore,
        context.vk.vkDestroySemaphore,
        VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type});
    std::iota(words().begin(), words().end(), 0);
  }
  ~Adoption() override {
    device.reset();
    EXPECT_EQ(outcome([&] { log.take(); }), "ok");
  }

  std::string adopt() {
    VkDeviceCreateInfo made{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features};
    TosaGpuDevice *adopted = nullptr;
    std::string result = outcome(tosaGpuDeviceAdoptVulkan(
        rawInstance, kApiVersion, adapter.handle, &made, context.device(),
        *adapter.queueFamily, context.queue, timeline.get(), &adopted));
    device.reset(adopted);
    return result;
  }
  Owned<TosaGpuBuffer> wrap(uint64_t offset, size_t bytes,
                            uint64_t wholeBytes = kWholeBytes) {
    TosaGpuBuffer *buffer = nullptr;
    wrapped = outcome(tosaGpuBufferWrapVulkan(
        device.get(), whole->buffer, wholeBytes, offset, bytes, &buffer));
    return {buffer, tosaGpuBufferFree};
  }
  std::span<uint32_t> words() {
    return {reinterpret_cast<uint32_t *>(whole->mapped), kWholeBytes / 4};
  }

  ValidationLog log;
  vulkan::Instance instance{&log};
  VkInstance rawInstance = instance.get();
  Adapter adapter = findAdapters(instance).front();
  Context context{std::move(instance), adapter, log};
  Queue queue{context, VK_NULL_HANDLE};
  std::unique_ptr<VulkanBlock> whole =
      allocateBlock(queue, kWholeBytes, Residence::Unified);
  Handle<VkSemaphore> timeline;
  VkPhysicalDeviceVulkan12Features features{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
      .timelineSemaphore = VK_TRUE,
      .bufferDeviceAddress = VK_TRUE};
  Owned<TosaGpuDevice> device{nullptr, tosaGpuDeviceFree};
  std::string wrapped;
};

} // namespace

TEST_F(Adoption, RunsOnRangesOfTheCallersBuffer) {
  ASSERT_EQ(adopt(), "ok");
  auto program = load(device.get(), chain(8, 2));
  Words wanted(words().begin(), words().end());
  // The last range has no slack after it, as an argument and as a result.
  TosaGpuTicket ticket = 0;
  for (auto [from, to] : {std::pair{4, 16}, {16, 248}, {248, 100}}) {
    auto in = wrap(4 * from, 32), out = wrap(4 * to, 32);
    TosaGpuBuffer *buffers[] = {in.get(), out.get()};
    ASSERT_EQ(outcome(tosaGpuProgramEnqueue(
                  program.get(), tosaGpuProgramSignature(program.get()),
                  buffers, 1, buffers + 1, 1, &ticket)),
              "ok");
    for (int index = 0; index < 8; ++index)
      wanted[to + index] = wanted[from + index] + 2;
  }

  EXPECT_GT(ticket, 1000u);
  VkSemaphore semaphore = timeline.get();
  VkSemaphoreWaitInfo wait{VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                           nullptr,
                           0,
                           1,
                           &semaphore,
                           &ticket};
  ASSERT_EQ(context.vk.vkWaitSemaphores(context.device(), &wait, UINT64_MAX),
            VK_SUCCESS);
  EXPECT_THAT(words(), testing::ElementsAreArray(wanted));
}

TEST_F(Adoption, RefusesWrongRanges) {
  ASSERT_EQ(adopt(), "ok");
  EXPECT_EQ(wrap(8, 32), nullptr);
  EXPECT_THAT(wrapped, refused("multiple of 16 bytes, but starts 8 past"));
  wrap(1008, 32);
  EXPECT_THAT(wrapped, refused("end past a buffer of 1024"));
  wrap(0, 32, 1 << 30);
  EXPECT_THAT(wrapped, refused("the VkBuffer has at most"));

  auto program = load(device.get(), chain(8, 2));
  auto in = wrap(0, 32), out = wrap(16, 32);
  EXPECT_THAT(run(program, {in.get()}, {out.get()}),
              refused("result 0 overlaps argument 0"));
  EXPECT_THAT(words(), testing::ElementsAreArray(countFrom(0, 256)));
  void *data = nullptr;
  EXPECT_THAT(outcome(tosaGpuBufferMap(in.get(), &data)),
              testing::HasSubstr("map"));

  device = openBest();
  wrap(0, 32);
  EXPECT_THAT(wrapped, refused("a device that has adopted"));
}

TEST_F(Adoption, UsesOnlyWhatTheCallerEnabled) {
  ASSERT_EQ(adopt(), "ok");
  Program narrow = chain(8, 1);
  narrow.kernels[0].requirements.features.narrowStores = true;
  std::string file = fileOf(narrow);
  TosaGpuProgram *program = nullptr;
  EXPECT_THAT(outcome(tosaGpuProgramLoadMemory(device.get(), file.data(),
                                               file.size(), &program)),
              failsWith(FailureKind::Unsupported, "narrow_stores"));
  features.timelineSemaphore = VK_FALSE;
  EXPECT_THAT(adopt(),
              failsWith(FailureKind::Unsupported, "timelineSemaphore"));
}
