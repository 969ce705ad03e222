//===- Probes.cpp - Asking a driver by experiment -------------------------===//

#include "Runtime/Vulkan/Probes.h"

#include "Base/Fault.h"
#include "Base/Format.h"
#include "Runtime/Executable.h"

#include <cmath>
#include <cstring>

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

void vulkan::probeArithmetic(Device &device) {
  constexpr float kTiny = 0x1p-120, kSubnormal = 0x1p-130;
  constexpr std::array<float, 10> kOperands{
      kTiny, kSubnormal, -INFINITY, -0x1p127, -200,
      200,   0x1p127,    INFINITY,  NAN,      -NAN};
  /// Of exp2(x), rsqrt(1 + exp2(x)) and fma(x, 2^-16, x).
  struct Results {
    float power, root, sum, unused;
  };
  constexpr uint32_t threads = kOperands.size();
  KernelBinary kernel{.key = "arithmetic_probe",
                      .bufferCount = 2,
                      .requirements = {.localSize = threads}};
  kernel.spirv = {
#include "Runtime/Vulkan/ArithmeticProbe.inc"
  };
  std::array<Results, threads> results;
  std::memcpy(results.data(),
              runProbe(device, kernel, {}, std::as_bytes(std::span(kOperands)),
                       sizeof(results) / sizeof(uint32_t),
                       "the driver's arithmetic")
                  .data(),
              sizeof(results));

  Features &features = device.backend->info.target.features;
  // By its bits, since the host may flush too.
  features.flushingFma = results[0].sum == 0x1.0001p-120f &&
                         std::bit_cast<uint32_t>(results[1].sum) == 0;
  features.ieeeFunctions = true;
  for (size_t i = 2; i < threads; ++i) {
    auto [power, root, sum, unused] = results[i];
    features.ieeeFunctions &=
        std::isnan(kOperands[i]) ? std::isnan(power) && std::isnan(root)
        : kOperands[i] < 0       ? power == 0
                                 : power == INFINITY && root == 0;
  }
}
