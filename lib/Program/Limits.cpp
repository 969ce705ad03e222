//===- Limits.cpp - Whether a target can run a launch ---------------------===//

#include "Program/Limits.h"

#include "Base/Fault.h"
#include "Program/Program.h"

using namespace tosagpu;
using Reason = Refusal::Reason;

std::string Refusal::message(std::string_view portable) const {
  std::string recompile = formatted(
      "compile the TOSA graph for this device, or for '{}'", portable);
  switch (reason) {
  case Reason::WorkgroupSize:
    return formatted("needs workgroups of {} threads, but the target allows "
                     "{}; {}",
                     needed, offered, recompile);
  case Reason::SharedMemory:
    return formatted("needs {} bytes of shared memory, but the target has {}; "
                     "{}",
                     needed, offered, recompile);
  case Reason::Grid:
    return formatted("needs {} workgroups along {}, but the target allows {}; "
                     "split the operation into smaller ones",
                     needed, detail, offered);
  case Reason::MissingFeature:
    return formatted("needs {}, which the target lacks; {}", detail, recompile);
  case Reason::MissingMatrixUnit:
    return formatted("needs a {} matrix unit, which the target lacks; {}",
                     detail, recompile);
  case Reason::LoopIterations:
    return formatted("needs {} loop iterations in one thread, but the driver "
                     "silently ends loops after {}; use a newer driver, or "
                     "split the operation into smaller ones",
                     needed, offered);
  case Reason::Allocation:
    return formatted("needs {} bytes in one allocation for {}, but the target "
                     "allows {}; use smaller tensors, or a target with larger "
                     "allocations",
                     needed, detail, offered);
  case Reason::TensorMap:
    return formatted("needs a tensor map whose {} is {}, but TMA takes at most "
                     "{}",
                     detail, needed, offered);
  case Reason::NotServed:
    return "needs a variant that does not exist: " + detail;
  }
  __builtin_unreachable();
}

static std::optional<Refusal> checkAtMost(Reason reason, uint64_t needed,
                                          uint64_t offered,
                                          std::string_view detail = {}) {
  if (needed <= offered)
    return std::nullopt;
  return Refusal{reason, needed, offered, std::string(detail)};
}

static std::optional<Refusal> checkFeatures(const Features &needed,
                                            const Target &target) {
  const Features &offered = target.features;
  auto missing = [](const char *what) {
    return Refusal{Reason::MissingFeature, 1, 0, what};
  };
  if (needed.roundToEven && !offered.roundToEven)
    return missing("f32 rounding to nearest even (round_to_even)");
  if (needed.half && !offered.half)
    return missing("f16 conversions (half)");
  if (needed.halfSubnormals && !offered.halfSubnormals)
    return missing("preservation of f16 subnormals (half_subnormals)");
  if (needed.narrowStores && !offered.narrowStores)
    return missing("8- and 16-bit stores (narrow_stores)");
  if (needed.dotProducts && !offered.dotProducts)
    return missing("integer dot products (dot_products)");
  if (needed.knownFragments && !offered.knownFragments)
    return missing(
        "cooperative matrices that lie as PTX's do (known_fragments)");
  if (needed.ieeeFunctions && !offered.ieeeFunctions)
    return missing("functions that keep infinities and NaN (ieee_functions)");
  if (needed.flushingFma && !offered.flushingFma)
    return missing("fused multiply-adds that flush subnormals (flushing_fma)");
  if (needed.subgroupSize &&
      (needed.subgroupSize < offered.subgroupSize ||
       needed.subgroupSize >
           std::max(offered.subgroupSize, target.maxSubgroupSize)))
    return Refusal{Reason::MissingFeature, needed.subgroupSize,
                   offered.subgroupSize,
                   formatted("full subgroups of {} threads (subgroup_size)",
                             needed.subgroupSize)};
  return std::nullopt;
}

std::optional<Refusal> tosagpu::checkKernel(const Requirements &requirements,
                                            const Target &target) {
  if (std::optional<MatrixUnit> unit = requirements.matrixUnit;
      unit && !std::ranges::count(target.matrixUnits, *unit))
    return Refusal{Reason::MissingMatrixUnit, 1, 0,
                   formatted("{}x{}x{} {}", unit->m, unit->n, unit->k,
                             nameOf(unit->operand))};
  if (auto refusal = checkFeatures(requirements.features, target))
    return refusal;
  if (auto refusal = checkAtMost(Reason::WorkgroupSize, requirements.localSize,
                                 target.maxWorkgroupSize))
    return refusal;
  return checkAtMost(Reason::SharedMemory, requirements.sharedBytes,
                     target.maxSharedBytes);
}

std::optional<Refusal> tosagpu::checkDispatch(std::array<uint32_t, 3> grid,
                                              uint64_t loopIterations,
                                              const Target &target) {
  for (size_t axis = 0; axis < grid.size(); ++axis)
    if (auto refusal = checkAtMost(Reason::Grid, grid[axis],
                                   target.maxGrid[axis], {&"xyz"[axis], 1}))
      return refusal;
  if (!target.maxLoopIterations)
    return std::nullopt;
  return checkAtMost(Reason::LoopIterations, loopIterations,
                     target.maxLoopIterations);
}

std::optional<Refusal> tosagpu::checkAllocation(uint64_t bytes,
                                                std::string_view what,
                                                const Target &target) {
  return checkAtMost(Reason::Allocation, saturatingAdd(bytes, kReadSlack),
                     target.maxAllocationBytes, what);
}

/// Why `target` does not take the code of `kernel`, as a clause with advice.
static const char *foreignCode(const KernelBinary &kernel,
                               const Target &target) {
  uint32_t needed = kernel.requirements.features.sm,
           offered = target.features.sm;
  if (!needed && offered)
    return "is SPIR-V, which needs Vulkan; use a Vulkan device, or compile the "
           "TOSA graph for this one or for 'sm_80'";
  if (needed && !offered)
    return "is PTX, which needs CUDA; use a CUDA device, or compile the TOSA "
           "graph for this one or for 'baseline'";
  if (needed != offered && needed != kAmpere)
    return "is PTX for another architecture; compile the TOSA graph for this "
           "device, or for 'sm_80'";
  if (kernel.ptx.resident && !target.residentGrids)
    return "needs all its workgroups to run at once (resident_grids), which "
           "the target cannot promise; compile the TOSA graph for this device, "
           "or for 'sm_80'";
  return nullptr;
}

void tosagpu::checkProgram(const Program &program, const Target &target) {
  uint64_t bytes = program.arenaBytes;
  for (const Buffer &buffer : program.buffers)
    if (buffer.kind != Buffer::Kind::Arena && !buffer.whole)
      bytes = saturatingAdd(bytes, buffer.bytes);
  if (bytes > kMaxProgramBytes)
    throw unsupported("@{} needs {} bytes of memory, past the limit of {}",
                      program.name, bytes, kMaxProgramBytes);
  for (const Dispatch &dispatch : program.dispatches) {
    const KernelBinary &kernel = program.kernels[dispatch.kernel];
    auto refuse = [&](std::string_view clause) {
      throw unsupported("{}: {} cannot run on {}: it {}", dispatch.location,
                        familyOf(kernel), target.name, clause);
    };
    if (const char *clause = foreignCode(kernel, target))
      refuse(clause);
    std::optional<Refusal> refusal = checkKernel(kernel.requirements, target);
    if (!refusal)
      refusal = checkDispatch(dispatch.grid, dispatch.loopIterations, target);
    if (refusal)
      refuse(refusal->message(target.features.isPtx() ? "sm_80" : "baseline"));
  }

  std::optional<Refusal> refusal =
      checkAllocation(program.arenaBytes, "the arena", target);
  for (const Buffer &buffer : program.buffers)
    if (!refusal)
      refusal = checkAllocation(buffer.bytes, "a tensor", target);
  if (refusal)
    throw unsupported("@{} cannot run on {}: it {}", program.name, target.name,
                      refusal->message());
}
