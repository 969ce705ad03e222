//===- WarpgroupGemm.h - GEMM on wgmma and TMA ------------------*- C++ -*-===//
//
// A persistent, warp-specialized GEMM. One producer thread has TMA fill stages
// in shared memory, and consumer warpgroups multiply them, tile after tile.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_MATMUL_WARPGROUPGEMM_H
#define TOSAGPU_KERNELS_MATMUL_WARPGROUPGEMM_H

#include "Kernels/Matmul/Tma.h"

namespace tosagpu {

/// A step along k is always one row of a swizzled tile: 128 bytes.
struct WarpgroupTiling {
  uint32_t tileM = 64, tileN = 64;
  /// The warpgroups that share a tile's rows.
  uint32_t warpgroups = 1;
  /// Consumer groups of that size that alternate tiles (ping-pong), so that
  /// one's epilogue overlaps another's MMAs.
  uint32_t pingPong = 1;
  uint32_t stages = 2;
  /// Workgroups with tiles above one another, which share each load of the rhs.
  uint32_t cluster = 1;
  /// Whether the producer is a whole warpgroup, which decodes the rhs from
  /// narrow weights and stores it where TMA would.
  bool decodes = false;

  void fields(auto &visit) {
    visit("tile_m", tileM);
    visit("tile_n", tileN);
    visit("warpgroups", warpgroups, 1u);
    visit("ping_pong", pingPong, 1u);
    visit("stages", stages);
    visit("cluster", cluster, 1u);
    visit("decodes", decodes, false);
  }

  uint32_t consumers() const { return warpgroups * pingPong; }
  uint32_t threads() const;
  uint32_t accumulatorsPerThread() const;
  /// Of each consumer thread, once the producer has given up its own.
  uint32_t registers() const;
  uint32_t stageBytes() const;

  bool operator==(const WarpgroupTiling &) const = default;
};

/// Who writes the results.
enum class StoreDestination : uint8_t {
  Threads,
  /// TMA, which clips a tile at the tensor's edge. The epilogue then works on
  /// the accumulators where they are, pair by pair, and cannot place them.
  Tma,
};

/// [batch, m, k] by [batch, k, n], where k is `taps` runs of `channels`.
///
/// A split-K writes [batch, splits, m, n], unless it is a relay. Two buffers
/// then precede the output: partial accumulators for each tile, or with
/// stream-K for each workgroup, and a zeroed semaphore for each of its warps.
struct WarpgroupGemm {
  /// Without zero points.
  GemmTypes types;
  WarpgroupTiling tiling;
  /// Whether the rhs is stored as [n, k], as bytes must be.
  bool transposed = false;
  /// Whether the accumulators are added to f32 totals every `promotionSteps`.
  bool promote = false;
  /// Whether the operands are f32 in three sets of matrices. See
  /// Bf16x3SplitKey.
  bool bf16x3 = false;
  /// A second pass, or a relay.
  SplitKReduction splitK = SplitKReduction::SecondPass;
  /// Whether the rhs is loaded once, and stays. It takes stages % steps == 0,
  /// workgroups % tiles along n == 0, and neither batches nor split-K.
  bool stationaryRhs = false;
  StoreDestination destination = StoreDestination::Threads;
  /// Divides n.
  uint32_t alignment = kLine;
  /// Whether the grid says how many clusters there are, and not `clusters`. The
  /// runtime then fits it to the card.
  bool elastic = false;
  uint32_t promotionSteps = 1;
  /// Stream-K, in place of splits: the steps of the last whole wave and of the
  /// partial one are dealt out evenly. A tile that is cut is relayed.
  bool streamK = false;
  /// What TMA stores, if an epilogue changes the type.
  ElementType tmaType = types.output;
  /// Whether the last tiles along m, or along n, load only the rows that there
  /// are. TMA takes twice as long to fill a row with zeros as to load one.
  bool shortLhs = false, shortRhs = false;

  static constexpr uint32_t kLine = 8;

  void fields(auto &visit) {
    types.fields(visit);
    tiling.fields(visit);
    visit("transposed", transposed, false);
    visit("promote", promote, false);
    visit("bf16x3", bf16x3, false);
    visit("split_k", splitK, SplitKReduction::SecondPass);
    visit("stationary_rhs", stationaryRhs, false);
    visit("destination", destination, StoreDestination::Threads);
    visit("alignment", alignment, kLine);
    visit("elastic", elastic, false);
    visit("promotion_steps", promotionSteps, 1u);
    visit("stream_k", streamK, false);
    visit("tma_type", tmaType, types.output);
    visit("short_lhs", shortLhs, false);
    visit("short_rhs", shortRhs, false);
  }

  template <typename T> struct Constants {
    T batch{}, m{}, n{}, channels{}, taps{}, splits{}, clusters{};
    /// It has a matrix for each batch, or else for each tap.
    TmaLayout<T> rhs;

    void each(auto f) {
      f(batch, m, n, channels, taps, splits, clusters);
      rhs.each(f);
    }
  };

  bool relays() const { return splitK == SplitKReduction::Relay; }
  uint32_t tileK() const;
  /// A strip is the results that a warp passes through shared memory at once.
  uint32_t stripColumns() const;
  uint32_t stripBytes() const;
  /// What divides the width of a tile.
  uint32_t columnStep() const;
  /// Those of a consumer that its epilogue may fill with operands.
  uint32_t spareRegisters() const;
  /// The stages that fit beside the strips and the mbarriers.
  uint32_t maxStages(uint32_t sharedBytes) const;

  ir::BufferCounts buffers() const {
    return {types.buffers().reads, relays() ? 3u : 1u};
  }
  const char *whyInvalid(const Features &features) const;
  static std::vector<WarpgroupGemm> variants();
};

/// The types and the promotion with which warpgroups would do `problem`.
/// Nothing if the target, the accuracy or the size rules them out.
std::optional<WarpgroupGemm> warpgroupGemmFor(const Planner &planner,
                                              const GemmProblem &problem,
                                              const GemmShape &shape);

/// Completes a GEMM from `warpgroupGemmFor` with each tiling and each split of
/// k. If it `decodes`, `rhs` has only its tensor and its preparation.
Candidates warpgroupGemmCandidates(Planner &planner,
                                   const WarpgroupGemm &untiled,
                                   const GemmProblem &problem,
                                   const GemmShape &shape,
                                   const TmaOperand &lhs, const TmaOperand &rhs,
                                   GemmLauncher<WarpgroupGemm> launch);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_WARPGROUPGEMM_H
