//===- Alternatives.cpp - Choosing among the targets in a file ------------===//

#include "Program/Alternatives.h"

#include "Base/Fault.h"
#include "Program/Limits.h"

#include <map>

using namespace tosagpu;

namespace {

/// In the order of importance. More is better.
struct Fitness {
  bool isMadeForIt = false, fitsRegisters = false;
  uint32_t sm = 0;
  bool usesMatrixUnits = false, knowsFragments = false, usesDotProducts = false;
  /// Whether its tiles were chosen for just as many registers.
  bool hasSameBudget = false;
  /// Whether it is for a named target with the same fast arithmetic.
  bool hasSameArithmetic = false;
  bool usesFeatures = false;

  auto operator<=>(const Fitness &) const = default;
};

} // namespace

static void addTo(Fitness &fitness, const Program &program,
                  const Target &target) {
  fitness.isMadeForIt = program.target == target.name;
  fitness.hasSameBudget = program.maxRegisters == target.maxRegisters;
  const Target *named = findNamedTarget(program.target);
  fitness.hasSameArithmetic = named && named->maxRegisters &&
                              named->packedHalves == target.packedHalves &&
                              named->mixedDotsOnly == target.mixedDotsOnly;
  fitness.fitsRegisters =
      !target.maxRegisters ||
      (program.maxRegisters && program.maxRegisters <= target.maxRegisters);
  for (const KernelBinary &kernel : program.kernels) {
    const Features &features = kernel.requirements.features;
    fitness.sm = std::max(fitness.sm, features.sm);
    fitness.usesMatrixUnits |= kernel.requirements.matrixUnit.has_value();
    fitness.knowsFragments |= features.knownFragments;
    fitness.usesDotProducts |= features.dotProducts;
    fitness.usesFeatures |= features != features.minimal();
  }
}

uint32_t tosagpu::bestAlternative(std::span<const Program> programs,
                                  const Target &target) {
  if (std::ranges::none_of(programs, &Program::alternative))
    return 0;
  std::map<uint32_t, Fitness> fitting;
  std::map<uint32_t, std::string> refusals;
  for (const Program &program : programs) {
    addTo(fitting[program.alternative], program, target);
    try {
      checkProgram(program, target);
    } catch (const Fault &fault) {
      refusals.try_emplace(
          program.alternative,
          formatted("\n  {}: {}", program.target, fault.what()));
    }
  }
  std::string reasons;
  for (const auto &[alternative, reason] : refusals) {
    fitting.erase(alternative);
    reasons += reason;
  }
  if (fitting.empty())
    throw unsupported("none of this program's targets suits {}:{}", target.name,
                      reasons);
  return std::ranges::max_element(fitting, {},
                                  [](const auto &it) { return it.second; })
      ->first;
}

std::vector<Program> tosagpu::bestFor(std::vector<Program> programs,
                                      const Target &target) {
  uint32_t best = bestAlternative(programs, target);
  std::erase_if(programs,
                [&](const Program &it) { return it.alternative != best; });
  for (Program &program : programs)
    program.alternative = program.maxRegisters = 0;
  return programs;
}

bool tosagpu::needsCuda(std::span<const Program> programs) {
  auto hasSpirv = [](const Program &it) {
    return !it.kernels.empty() && !it.hasPtx();
  };
  return std::ranges::any_of(programs, &Program::hasPtx) &&
         std::ranges::none_of(programs, hasSpirv);
}
