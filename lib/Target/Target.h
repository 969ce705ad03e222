//===- Target.h - What the compiler knows about a device --------*- C++ -*-===//

#ifndef TOSAGPU_TARGET_TARGET_H
#define TOSAGPU_TARGET_TARGET_H

#include "Base/ElementType.h"

#include <string>
#include <vector>

namespace tosagpu {

/// Code for sm_80 also runs on every later card, and code for sm_90a on none.
constexpr uint32_t kAmpere = 80, kHopper = 90;

/// The instructions that come with an architecture. Kernels and their
/// candidates ask for these, and never for the architecture itself.
struct Capabilities {
  /// Copies from global to shared memory that bypass registers (`cp.async`).
  bool asyncCopies = false;
  /// Loads and stores of whole tiles by the tensor memory accelerator (TMA).
  bool tensorMaps = false;
  /// MMA by four warps at once, from shared memory (`wgmma`).
  bool warpgroupMma = false;
  /// A kernel may start before those that it depends on have ended.
  bool earlyStart = false;
  /// Conversions to bf16.
  bool bf16 = false;
  /// Sums and products of pairs of bf16.
  bool bf16Arithmetic = false;
  /// An exp2, a min, a max and a 16-bit tanh that meet TOSA's rules as they
  /// are.
  bool floatIntrinsics = false;
  /// See Features::ieeeFunctions.
  bool ieeeFunctions = false;
  /// The 32-bit registers of a compute unit, shared by its resident threads.
  uint32_t registersPerUnit = 65536;
};

/// A subgroup-wide MMA of an m x k and a k x n matrix, added to an m x n one:
/// in f32 for floating-point operands, and in i32 for signed integers.
struct MatrixUnit {
  ElementType operand = ElementType::F16;
  uint32_t m = 0, n = 0, k = 0;

  bool operator==(const MatrixUnit &) const = default;
};

/// Optional abilities of a device, which change the instructions of a kernel.
struct Features {
  /// f32 arithmetic can be told to round to nearest, ties to even.
  bool roundToEven = false;
  /// Conversions to and from f16 that round to even and keep NaN, infinity and
  /// signed zero.
  bool half = false;
  /// Those conversions can also be told to keep subnormals.
  bool halfSubnormals = false;
  /// Stores of 8 and 16 bits.
  bool narrowStores = false;
  /// Subgroups can be made full and of exactly this size, and can shuffle.
  /// Zero where nothing is known about them.
  uint32_t subgroupSize = 0;
  /// Kernels are PTX for this NVIDIA architecture, kAmpere or kHopper. Zero
  /// where they are SPIR-V.
  uint32_t sm = 0;
  /// SPIR-V's dot products of four bytes in a word.
  bool dotProducts = false;
  /// SPIR-V's cooperative matrices of 16 x 16 floats lie in a subgroup's
  /// threads as PTX's do. Vulkan leaves that open, so only the matrix probe can
  /// tell.
  bool knownFragments = false;
  /// SPIR-V's Exp2 and InverseSqrt give IEEE 754's results where they overflow,
  /// and for infinities and NaN. That too takes a probe.
  bool ieeeFunctions = false;
  /// SPIR-V's Fma of f32 rounds once, and takes subnormal operands as zero.
  /// Likewise.
  bool flushingFma = false;

  /// As they are spelled in a kernel's key.
  void fields(auto &visit) {
    visit("rte", roundToEven, false);
    visit("half", half, false);
    visit("half_subnormals", halfSubnormals, false);
    visit("narrow_stores", narrowStores, false);
    visit("subgroup", subgroupSize, 0u);
    visit("sm", sm, 0u);
    visit("dot_products", dotProducts, false);
    visit("known_fragments", knownFragments, false);
    visit("ieee_functions", ieeeFunctions, false);
    visit("flushing_fma", flushingFma, false);
  }

  bool isPtx() const { return sm != 0; }
  Capabilities capabilities() const;
  /// Whether threads may take the fragments of `unit` apart, and join them.
  bool knowsFragmentsOf(const MatrixUnit &unit) const;
  /// The same instruction set, with nothing optional.
  Features minimal() const { return {.sm = sm}; }
  const char *whyInvalid() const;

  bool operator==(const Features &) const = default;
};

/// SPIR-V's features that descriptions and modules name only where they are
/// set.
constexpr std::pair<std::string_view, bool Features::*> kSpirvFeatures[] = {
    {"dot_products", &Features::dotProducts},
    {"known_fragments", &Features::knownFragments},
    {"ieee_functions", &Features::ieeeFunctions},
    {"flushing_fma", &Features::flushingFma}};

/// The fragments that the PTX writer knows: two `mma.sync` each.
constexpr std::array<MatrixUnit, 3> kPtxMatrixUnits{
    {{ElementType::F16, 16, 16, 16},
     {ElementType::BF16, 16, 16, 16},
     {ElementType::I8, 16, 16, 32}}};

/// A matrix unit's extents are powers of two within these bounds.
constexpr uint32_t kMinMatrixExtent = 4, kMaxMatrixExtent = 64;

enum class MemoryKind : uint8_t {
  Dedicated,
  /// The host's, as in phones and laptops: a fraction of the bandwidth, small
  /// caches, and short watchdogs.
  Integrated,
};

/// The defaults are `baseline`: what Vulkan guarantees.
struct Target {
  std::string name = "baseline";
  Features features;
  /// Empty unless `features` has `half` and a subgroup size.
  std::vector<MatrixUnit> matrixUnits;

  uint32_t maxWorkgroupSize = 128;
  uint32_t maxSharedBytes = 16384;
  std::array<uint32_t, 3> maxGrid = {65535, 65535, 65535};
  uint64_t maxAllocationBytes = uint64_t{1} << 30;
  /// Some drivers silently leave a kernel's loops once a thread has made this
  /// many iterations in all. Zero where loops run to their end.
  uint32_t maxLoopIterations = 0;
  /// How many compute units (SMs) there are. Only a hint, for filling the
  /// device.
  uint32_t computeUnits = 32;
  /// Whether `computeUnits` is exact, and a launch can promise that a workgroup
  /// on each unit runs at the same time.
  bool residentGrids = false;

  /// The 32-bit registers that a thread may take. Zero where there are so many
  /// that the cost model's occupancy is limit enough.
  uint32_t maxRegisters = 0;
  MemoryKind memory = MemoryKind::Dedicated;
  /// Whether dot products are fast only with one operand unsigned.
  bool mixedDotsOnly = false;
  /// Whether a pair of f16 takes one instruction.
  bool packedHalves = false;
  /// Programs for other targets may have subgroups of up to this size, beyond
  /// that of `features`. Descriptions leave it out.
  uint32_t maxSubgroupSize = 0;

  bool operator==(const Target &) const = default;
};

/// `sm_80` or `sm_90a`: what every card that runs such code offers.
Target cudaTarget(uint32_t sm);

/// `baseline`, CUDA's two, and some families of GPUs under Vulkan.
const std::vector<Target> &namedTargets();
/// Null if there is none.
const Target *findNamedTarget(std::string_view name);

} // namespace tosagpu

#endif // TOSAGPU_TARGET_TARGET_H
