//===- MatrixProbe.cpp - Whether matrix units can be trusted --------------===//

#include "Runtime/Vulkan/MatrixProbe.h"

#include "Base/Fault.h"
#include "Base/Format.h"
#include "Runtime/CacheFile.h"
#include "Runtime/Vulkan/Probes.h"

#include <cmath>
#include <random>
#include <ranges>

using namespace tosagpu;
using namespace tosagpu::vulkan;

/// Of f16 or bf16.
static uint32_t fractionBits(ElementType type) {
  return type == ElementType::F16 ? 10 : 7;
}

MatrixProbe::MatrixProbe(const MatrixUnit &unit)
    : unit(unit), operands(kBytes) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): repeatable.
  for (size_t i = 0; i < kBytes; i += 2) {
    uint16_t bits = random();
    // Floats lie in [1, 2), with all their bits in use, so errors never cancel.
    if (isFloat(unit.operand))
      bits = 0x3FFF ^ bits % (1 << fractionBits(unit.operand));
    operands[i] = bits & 0xFF;
    operands[i + 1] = bits >> 8;
  }
}

double MatrixProbe::element(uint32_t row, uint32_t column) const {
  const uint8_t *bytes =
      &operands[row * kRowBytes + column * byteSize(unit.operand)];
  if (!isFloat(unit.operand))
    return static_cast<int8_t>(bytes[0]);
  int one = 1 << fractionBits(unit.operand);
  return 1 + static_cast<double>((bytes[0] + bytes[1] * 256) % one) / one;
}

/// Only the unit's shape and the workgroup's size differ between devices, so
/// those are names among the words.
static std::vector<uint32_t> codeFor(const MatrixUnit &unit, uint32_t threads) {
  auto [operand, m, n, k] = unit;
  if (operand == ElementType::BF16)
    return {
#include "Runtime/Vulkan/MatrixProbeBF16.inc"
    };
  if (operand == ElementType::F16)
    return {
#include "Runtime/Vulkan/MatrixProbeF16.inc"
    };
  return {
#include "Runtime/Vulkan/MatrixProbeI8.inc"
  };
}

static std::vector<uint32_t> codeByParts(ElementType operand) {
  if (operand == ElementType::BF16)
    return {
#include "Runtime/Vulkan/FragmentProbeBF16.inc"
    };
  return {
#include "Runtime/Vulkan/FragmentProbeF16.inc"
  };
}

std::vector<uint32_t> MatrixProbe::run(Device &device, Access access) const {
  uint32_t threads = device.target().features.subgroupSize;
  KernelBinary kernel{
      .key = "matrix_probe",
      .spirv = access == Access::Whole ? codeFor(unit, threads)
                                       : codeByParts(unit.operand),
      .bufferCount = 2,
      .constantCount = 2,
      .requirements = {{.subgroupSize = threads}, unit, threads, kBytes}};
  return runProbe(device, kernel, {threads, kProducts / unit.k},
                  std::as_bytes(std::span(operands)), kBytes / sizeof(uint32_t),
                  "the matrix units");
}

bool MatrixProbe::accepts(std::span<const uint32_t> results) const {
  for (uint32_t row = 0; row < unit.m; ++row) {
    for (uint32_t column = 0; column < unit.n; ++column) {
      double exact = 0;
      for (uint32_t i = 0; i < kProducts; ++i)
        exact += element(row, i % unit.k) * element(kRows + i % unit.k, column);
      uint32_t bits = results[row * kMaxMatrixExtent + column];
      bool isRight = isFloat(unit.operand)
                         ? std::abs(std::bit_cast<float>(bits) - exact) <=
                               std::ldexp(2 * kProducts * exact, -24)
                         : static_cast<int32_t>(bits) == exact;
      if (!isRight)
        return false;
    }
  }
  return true;
}

static bool passes(const MatrixProbe &probe, Device &device,
                   MatrixProbe::Access access) {
  try {
    return probe.accepts(probe.run(device, access));
  } catch (const Fault &fault) {
    if (!fault.isRefusal)
      throw;
    return false;
  }
}

void vulkan::probeMatrixUnits(Device &device, const Adapter &adapter) {
  using enum MatrixProbe::Access;
  DeviceInfo &info = device.backend->info;
  Target &target = info.target;
  if (target.matrixUnits.empty())
    return;
  // A line for each driver, unit and access.
  CacheFile file("matrix-units-" + adapter.uuid() + ".cache");
  std::string answers = file.read();
  auto isRight = [&](const MatrixUnit &unit, MatrixProbe::Access access) {
    std::string subject =
        formatted("{} {} {}x{}x{} {}{}: ", adapter.driver(),
                  adapter.properties.driverVersion, unit.m, unit.n, unit.k,
                  nameOf(unit.operand), access == Whole ? "" : " by parts");
    if (answers.find(subject) == std::string::npos)
      answers +=
          subject +
          (passes(MatrixProbe(unit), device, access) ? "right\n" : "wrong\n");
    return answers.find(subject + "right") != std::string::npos;
  };
  for (const MatrixUnit &unit : target.matrixUnits)
    if (!isRight(unit, Whole))
      info.wrongMatrixUnits.push_back(unit);
  for (const MatrixUnit &unit : info.wrongMatrixUnits)
    std::erase(target.matrixUnits, unit);

  Features hoped = target.features;
  hoped.knownFragments = true;
  auto units =
      target.matrixUnits | std::views::filter([&](const MatrixUnit &unit) {
        return hoped.knowsFragmentsOf(unit);
      });
  if (!hoped.whyInvalid() && !units.empty() &&
      std::ranges::all_of(units, [&](const MatrixUnit &unit) {
        return isRight(unit, ByParts);
      }))
    target.features = hoped;
  file.write(answers);
}
