//===- Limits.cpp - Whether a target can run a launch ---------------------===//

#include "Program/Limits.h"

#include "Program/Program.h"
#include "Support/Failure.h"

#include "llvm/Support/MathExtras.h"

using namespace tosagpu;
using llvm::formatv;
using Reason = Refusal::Reason;

std::string Refusal::message(llvm::StringRef portable) const {
  std::string recompile =
      formatv("compile the TOSA graph for this device, or for '{0}'", portable);
  switch (reason) {
  case Reason::WorkgroupSize:
    return formatv("needs workgroups of {0} threads, but the target allows "
                   "{1}; {2}",
                   needed, offered, recompile);
  case Reason::SharedMemory:
    return formatv("needs {0} bytes of shared memory, but the target has {1}; "
                   "{2}",
                   needed, offered, recompile);
  case Reason::Grid:
    return formatv("needs {0} workgroups along {1}, but the target allows {2}; "
                   "split the operation into smaller ones",
                   needed, detail, offered);
  case Reason::MissingFeature:
    return formatv("needs {0}, which the target lacks; {1}", detail, recompile);
  case Reason::MissingMatrixUnit:
    return formatv("needs a {0} matrix unit, which the target lacks; {1}",
                   detail, recompile);
  case Reason::LoopIterations:
    return formatv("needs {0} loop iterations in one thread, but the driver "
                   "silently ends loops after {1}; use a newer driver, or "
                   "split the operation into smaller ones",
                   needed, offered);
  case Reason::Allocation:
    return formatv("needs {0} bytes in one allocation for {1}, but the target "
                   "allows {2}; use smaller tensors, or a target with larger "
                   "allocations",
                   needed, detail, offered);
  case Reason::TensorMap:
    return formatv("needs a tensor map whose {0} is {1}, but TMA takes at most "
                   "{2}",
                   detail, needed, offered);
  case Reason::NotServed:
    return "needs a variant that does not exist: " + detail;
  }
  llvm_unreachable("unknown reason");
}

static std::optional<Refusal> checkAtMost(Reason reason, uint64_t needed,
                                          uint64_t offered,
                                          llvm::StringRef detail = {}) {
  if (needed <= offered)
    return std::nullopt;
  return Refusal{reason, needed, offered, detail.str()};
}

static std::optional<Refusal> checkFeatures(const Features &needed,
                                            const Features &offered) {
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
  if (needed.subgroupSize && needed.subgroupSize != offered.subgroupSize)
    return Refusal{Reason::MissingFeature, needed.subgroupSize,
                   offered.subgroupSize,
                   formatv("full subgroups of {0} threads (subgroup_size)",
                           needed.subgroupSize)};
  return std::nullopt;
}

std::optional<Refusal> tosagpu::checkKernel(const Requirements &requirements,
                                            const Target &target) {
  if (std::optional<MatrixUnit> unit = requirements.matrixUnit;
      unit && !llvm::is_contained(target.matrixUnits, *unit))
    return Refusal{Reason::MissingMatrixUnit, 1, 0,
                   formatv("{0}x{1}x{2} {3}", unit->m, unit->n, unit->k,
                           nameOf(unit->operand))};
  if (auto refusal = checkFeatures(requirements.features, target.features))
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
  for (auto [needed, offered, axis] :
       llvm::zip_equal(grid, target.maxGrid, std::array{"x", "y", "z"}))
    if (auto refusal = checkAtMost(Reason::Grid, needed, offered, axis))
      return refusal;
  if (!target.maxLoopIterations)
    return std::nullopt;
  return checkAtMost(Reason::LoopIterations, loopIterations,
                     target.maxLoopIterations);
}

std::optional<Refusal> tosagpu::checkAllocation(uint64_t bytes,
                                                llvm::StringRef what,
                                                const Target &target) {
  return checkAtMost(Reason::Allocation, llvm::SaturatingAdd(bytes, kReadSlack),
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

llvm::Error tosagpu::checkProgram(const Program &program,
                                  const Target &target) {
  if (program.deviceBytes() > kMaxProgramBytes)
    return fail(FailureKind::Unsupported,
                "@{0} needs {1} bytes of memory, past the limit of {2}",
                program.name, program.deviceBytes(), kMaxProgramBytes);
  for (const Dispatch &dispatch : program.dispatches) {
    const KernelBinary &kernel = program.kernels[dispatch.kernel];
    auto refuse = [&](llvm::StringRef clause) {
      return fail(FailureKind::Unsupported,
                  "{0}: {1} cannot run on {2}: it {3}", dispatch.location,
                  familyOf(kernel), target.name, clause);
    };
    if (const char *clause = foreignCode(kernel, target))
      return refuse(clause);
    std::optional<Refusal> refusal = checkKernel(kernel.requirements, target);
    if (!refusal)
      refusal = checkDispatch(dispatch.grid, dispatch.loopIterations, target);
    if (refusal)
      return refuse(
          refusal->message(target.features.isPtx() ? "sm_80" : "baseline"));
  }

  std::optional<Refusal> refusal =
      checkAllocation(program.arenaBytes, "the arena", target);
  for (const Buffer &buffer : program.buffers)
    if (!refusal)
      refusal = checkAllocation(buffer.bytes, "a tensor", target);
  if (refusal)
    return fail(FailureKind::Unsupported, "@{0} cannot run on {1}: it {2}",
                program.name, target.name, refusal->message());
  return llvm::Error::success();
}
