//===- WarpgroupGemm.cpp - GEMM on wgmma and TMA --------------------------===//

#include "Kernels/Matmul/WarpgroupGemm.h"

#include "Kernels/Matmul/WarpgroupEpilogue.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using enum ElementType;

/// `setmaxnreg` takes whole warpgroups. A single consumer needs no more
/// registers, so its producer is one warp.
uint32_t WarpgroupTiling::threads() const {
  return consumers() * kWarpgroup +
         (consumers() == 1 && !decodes ? kWarp : kWarpgroup);
}

uint32_t WarpgroupTiling::accumulatorsPerThread() const {
  return tileM * tileN / warpgroups / kWarpgroup;
}

uint32_t WarpgroupTiling::registers() const {
  if (decodes)
    return 208;
  return consumers() <= 2 ? 232 : consumers() == 3 ? 160 : 112;
}

uint32_t WarpgroupTiling::stageBytes() const {
  return (tileM + tileN) * kTileRowBytes;
}

uint32_t WarpgroupGemm::tileK() const {
  return kTileRowBytes / byteSize(types.lhs);
}

uint32_t WarpgroupGemm::stripColumns() const {
  if (destination == StoreDestination::Tma)
    return kTileRowBytes / byteSize(tmaType);
  // The registers that an epilogue needs for four lines at once.
  constexpr uint32_t kSpareRegisters = 80;
  return tiling.tileN % 64 == 0 &&
                 tiling.accumulatorsPerThread() + kSpareRegisters <=
                     tiling.registers()
             ? 64
             : 32;
}

uint32_t WarpgroupGemm::columnStep() const {
  if (!transposed)
    return tileK();
  // Each workgroup of a cluster loads whole groups of eight swizzled rows.
  return destination == StoreDestination::Tma ? 16 : stripColumns();
}

/// For TMA a strip is double-buffered: it reads one half as the other fills.
uint32_t WarpgroupGemm::stripBytes() const {
  return kWarpRows * (destination == StoreDestination::Tma
                          ? 2 * kTileRowBytes
                          : stripColumns() * 4);
}

uint32_t WarpgroupGemm::spareRegisters() const {
  // For addresses, and the steps of an expression.
  constexpr uint32_t kWorking = 44;
  uint32_t taken =
      tiling.accumulatorsPerThread() * (promote || relays() ? 2 : 1) + kWorking;
  return tiling.registers() - std::min(taken, tiling.registers());
}

uint32_t WarpgroupGemm::maxStages(uint32_t sharedBytes) const {
  constexpr uint32_t kMBarrierBytes = 256;
  uint32_t rest =
      tiling.consumers() * kWarpsPerGroup * stripBytes() + kMBarrierBytes;
  return (sharedBytes - std::min(rest, sharedBytes)) / tiling.stageBytes();
}

static const char *whyInvalidTypes(const WarpgroupGemm &gemm) {
  const GemmTypes &types = gemm.types;
  if (const char *reason = types.whyInvalid())
    return reason;
  if (!llvm::is_contained({F16, BF16, F8E4M3, F8E5M2, I8}, types.lhs) ||
      types.rhs != types.lhs || types.lhsZeroPoint || types.rhsZeroPoint)
    return "warpgroups take two f16, bf16, fp8 or i8, without zero points";
  if (!llvm::is_contained({F16, BF16, F32, I32}, types.output))
    return "warpgroups give f16, bf16, f32 or i32";
  if ((gemm.promote && types.lhs == I8) ||
      (gemm.bf16x3 && !(gemm.promote && types.lhs == BF16)))
    return "only floats are promoted, and bf16x3 takes promoted bf16";
  if (!gemm.transposed && byteSize(types.rhs) == 1)
    return "a rhs of bytes must be transposed";
  return nullptr;
}

const char *WarpgroupGemm::whyInvalid(const Features &features) const {
  const WarpgroupTiling &t = tiling;
  Capabilities has = features.capabilities();
  if (!has.warpgroupMma || !has.tensorMaps || features.subgroupSize != kWarp)
    return "it needs warpgroup MMA, TMA, and subgroups of 32";
  if (const char *reason = whyInvalidTypes(*this))
    return reason;
  if (splitK != SplitKReduction::SecondPass && !relays())
    return "warpgroups split k with a second pass or a relay";
  auto within = [](uint32_t value, uint32_t least, uint32_t most) {
    return least <= value && value <= most;
  };
  if (!within(t.warpgroups, 1, 4) || !within(t.pingPong, 1, 4 / t.warpgroups) ||
      !within(t.stages, 2, 12) ||
      !within(t.cluster, 1, (relays() && !streamK) || stationaryRhs ? 1 : 2) ||
      !isPowerOfTwoUpTo(alignment, kLine))
    return "the consumers, stages, cluster or alignment are out of range";
  if (!within(t.tileM, 1, 256) || t.tileM % (t.warpgroups * kWgmmaRows) ||
      !within(t.tileN, stripColumns(), 256) || t.tileN % columnStep())
    return "a tile has up to 256 rows and columns, in whole blocks";
  if (t.decodes &&
      (t.consumers() > 2 || t.cluster > 1 || stationaryRhs || bf16x3 ||
       !transposed || byteSize(types.rhs) != 2 || t.tileN % 64))
    return "a producer decodes blocks of 64 rows of [n, k] to 16 bits, for up "
           "to two consumers of its own";
  if (streamK &&
      (!relays() || t.pingPong > 1 || t.decodes || stationaryRhs || elastic))
    return "stream-K is a relay with one group of consumers, in a resident "
           "grid";
  if (shortRhs && (!transposed || t.decodes))
    return "only a rhs that TMA loads from [n, k] can be short";
  if (!within(promotionSteps, 1, bf16x3 ? 1 : 8))
    return "promotion comes every 1 to 8 steps, and with bf16x3 after each";
  constexpr uint32_t kOtherRegisters = 32;
  if (t.accumulatorsPerThread() > 128 ||
      t.accumulatorsPerThread() * (promote ? 2 : 1) >
          t.registers() - kOtherRegisters)
    return "the accumulators must fit the registers";
  if (destination == StoreDestination::Tma &&
      (alignment < 2 || !llvm::is_contained({2u, 4u}, byteSize(tmaType))))
    return "TMA stores pairs, of 16 or 32 bits";
  return nullptr;
}

std::vector<WarpgroupGemm> WarpgroupGemm::variants() {
  constexpr GemmTypes kBiased{
      .lhs = F16, .rhs = F16, .output = F16, .bias = Bias::PerColumn};
  constexpr GemmTypes kScaled{.lhs = F16,
                              .rhs = F16,
                              .output = F16,
                              .bias = Bias::Scaled,
                              .biasType = F32};
  constexpr WarpgroupTiling kSquare{128, 128, 2, 1, 5};
  return {{.types = kBiased,
           .tiling = {64, 64, 1, 3, 4},
           .transposed = true,
           .stationaryRhs = true},
          {.types = kScaled,
           .tiling = {64, 32, 1, 1, 4},
           .transposed = true,
           .splitK = SplitKReduction::Relay,
           .alignment = 1},
          {.types = {F16, F16, F16},
           .tiling = {128, 256, 2, 1, 4, 2},
           .destination = StoreDestination::Tma},
          {.types = {BF16, BF16, F32},
           .tiling = kSquare,
           .transposed = true,
           .promote = true,
           .bf16x3 = true},
          {.types = {F8E4M3, F8E4M3, F16},
           .tiling = kSquare,
           .transposed = true,
           .promote = true},
          {.types = {F16, F16, F32},
           .tiling = {128, 192, 2, 1, 4, 2},
           .promote = true,
           .splitK = SplitKReduction::Relay,
           .promotionSteps = 4,
           .streamK = true},
          {.types = kScaled,
           .tiling = {192, 144, 3, 1, 4, 2},
           .transposed = true,
           .destination = StoreDestination::Tma,
           .shortLhs = true,
           .shortRhs = true},
          {.types = {F8E5M2, F8E5M2, F16},
           .tiling = {64, 64},
           .transposed = true,
           .promote = true},
          {.types = {I8, I8, I32},
           .tiling = {128, 128, 1, 2, 4, 2},
           .transposed = true,
           .destination = StoreDestination::Tma}};
}
