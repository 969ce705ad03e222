//===- Probes.cpp - Asking a driver by experiment -------------------------===//

#include "Runtime/Vulkan/Probes.h"

#include "Base/Fault.h"
#include "Base/Format.h"
#include "Runtime/Executable.h"

#include <algorithm>

using namespace tosagpu;

std::vector<uint32_t> vulkan::runProbe(Device &device,
                                       const KernelBinary &kernel,
                                       std::vector<uint32_t> constants,
                                       std::span<const std::byte> input,
                                       uint32_t words,
                                       std::string_view subject) {
  uint64_t bytes = words * sizeof(uint32_t);
  Program probe{
      .name = kernel.key,
      .results = {{{{words}, ElementType::I32}, 0}},
      .buffers = {{.bytes = bytes}},
      .kernels = {kernel},
      .dispatches = {{.constants = std::move(constants),
                      .buffers = {0},
                      .location = formatted("the test of {}", subject)}},
      .arenaBytes = bytes};
  if (!input.empty()) {
    probe.arguments = {{{{std::ssize(input)}, ElementType::I8}, 1}};
    probe.buffers.push_back({Buffer::Kind::Argument, input.size()});
    probe.dispatches[0].buffers = {1, 0};
  }
  Executable executable(device, probe);
  if (!input.empty())
    executable.setArgument(
        0, {reinterpret_cast<const char *>(input.data()), input.size()});
  executable.run();
  std::vector<uint32_t> results(words);
  executable.readResult(0, {reinterpret_cast<char *>(results.data()), bytes});
  return results;
}

uint32_t vulkan::probeLoopLimit(Device &device) {
  constexpr uint32_t iterations = 70000;
  // It loops as often as its constant says, and stores how often it really did.
  KernelBinary kernel{
      .key = "loop_probe", .bufferCount = 1, .constantCount = 1};
  kernel.spirv = {
#include "Runtime/Vulkan/LoopProbe.inc"
  };
  uint32_t made =
      runProbe(device, kernel, {iterations}, {}, 1, "the driver's loops")[0];
  if (made == 0 || made > iterations)
    throw systemFailure(
        "{} cannot be trusted: it counted {} iterations in a loop of {}",
        device.target().name, made, iterations);
  return made == iterations ? 0 : made;
}

bool vulkan::probeBf16Rounding(Device &device) {
  // Zeros, subnormals, even and odd numbers, the largest, infinities and NaNs;
  // each exact, and about a tie.
  constexpr std::array<uint32_t, 8> kHigh{0,      1,      0x7f,   0x3f80,
                                          0x3f81, 0x7f7f, 0x7f80, 0x7fff};
  constexpr std::array<uint32_t, 4> kLow{0, 0x7fff, 0x8000, 0x8001};
  std::vector<uint32_t> floats;
  for (uint32_t high : kHigh)
    for (uint32_t low : kLow)
      for (uint32_t sign : {0u, 0x8000u})
        floats.push_back((sign | high) << 16 | low);

  // Each thread converts a pair.
  uint32_t threads = floats.size() / 2;
  KernelBinary kernel{.key = "bf16_probe",
                      .bufferCount = 2,
                      .requirements = {.localSize = threads}};
  kernel.spirv = {
#include "Runtime/Vulkan/Bf16Probe.inc"
  };
  std::vector<uint32_t> pairs;
  try {
    pairs = runProbe(device, kernel, {}, std::as_bytes(std::span(floats)),
                     threads, "rounding to bf16");
  } catch (const Fault &fault) {
    if (!fault.isRefusal)
      throw;
    return false;
  }
  auto isNan = [](uint32_t bits) { return bits << 1 > 0xff000000; };
  for (size_t i = 0; i < floats.size(); ++i) {
    uint32_t bits = floats[i], rounded = pairs[i / 2] >> (i % 2 * 16) << 16;
    if (isNan(bits) ? !isNan(rounded)
                    : rounded >> 16 != (bits + 0x7fff + (bits >> 16 & 1)) >> 16)
      return false;
  }
  return true;
}
