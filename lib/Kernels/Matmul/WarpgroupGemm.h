//===- WarpgroupGemm.h - Products on sm_90a's tensor cores ------*- C++ -*-===//
//
// A workgroup stays on its core, and takes tile after tile. One thread has TMA
// fill a ring of stages in shared memory, and warpgroups multiply them.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_MATMUL_WARPGROUPGEMM_H
#define TOSAGPU_KERNELS_MATMUL_WARPGROUPGEMM_H

#include "Kernels/Conv/Conv.h"

namespace tosagpu {

/// A step along k is always one row of a swizzled tile: 128 bytes.
struct PipelineTiling {
  uint32_t tileM = 64, tileN = 64;
  /// The warpgroups that share a tile's rows.
  uint32_t groups = 1;
  /// So many such teams take tiles in turn. While one has the tensor cores, the
  /// others work on their epilogues.
  uint32_t teams = 1;
  uint32_t stages = 2;
  /// Workgroups with tiles above one another, which share each load of the rhs.
  uint32_t cluster = 1;

  void fields(auto &visit) {
    visit("tile_m", tileM);
    visit("tile_n", tileN);
    visit("groups", groups, 1u);
    visit("teams", teams, 1u);
    visit("stages", stages);
    visit("cluster", cluster, 1u);
  }

  uint32_t consumers() const { return groups * teams; }
  uint32_t threads() const;
  uint32_t sumsPerThread() const;
  /// Of each thread that multiplies, once the loading ones have given up
  /// theirs.
  uint32_t registers() const;
  uint32_t stageBytes() const;
  bool operator==(const PipelineTiling &) const = default;
};

/// Who writes the results.
enum class SumDestination : uint8_t {
  Threads,
  /// TMA, which clips a tile at the tensor's edge, but computes nothing.
  Boxes,
};
constexpr auto enumNames(SumDestination) {
  return std::array{"threads", "boxes"};
}

/// Matrices that TMA cuts tiles from. Matrix i is number i % `inner` of set
/// i / `inner` % `outer`. The offset, the pitch and the strides are in bytes.
template <typename T> struct Box {
  T columns{}, rows{}, pitch{}, offset{};
  T inner{}, innerStride{}, outer{}, outerStride{};

  void each(auto f) {
    f(columns, rows, pitch, offset, inner, innerStride, outer, outerStride);
  }
};

/// [batch, m, k] by [batch, k, n], where k is `taps` runs of `depth`.
///
/// Slices of k go to an output of [batch, slices, m, n], unless they `relay`.
/// Two written buffers then come before the output: a carry for each tile, and
/// a zeroed word for each warp of it.
struct Pipeline {
  /// Without zero points.
  DotTypes types;
  PipelineTiling tiling;
  /// Whether the rhs is stored as [n, k], as bytes must be.
  bool transposed = false;
  /// Whether each step's products are added into ordinary f32 sums.
  bool drain = false;
  /// Whether the operands are f32 in three sets of matrices. See TermsKey.
  bool terms = false;
  /// Whether each slice adds its sums to those of the one before.
  bool relay = false;
  /// Whether each stage gets its rhs only once. The steps must then divide the
  /// stages, and the tiles across n the workgroups, with one batch and slice.
  bool keepsRhs = false;
  SumDestination destination = SumDestination::Threads;
  /// Divides n.
  uint32_t alignment = kLine;

  static constexpr uint32_t kLine = 8;

  void fields(auto &visit) {
    types.fields(visit);
    tiling.fields(visit);
    visit("transposed", transposed, false);
    visit("drain", drain, false);
    visit("terms", terms, false);
    visit("relay", relay, false);
    visit("keeps_rhs", keepsRhs, false);
    visit("destination", destination, SumDestination::Threads);
    visit("alignment", alignment, kLine);
  }

  template <typename T> struct Constants {
    T batch{}, m{}, n{}, depth{}, taps{}, slices{}, clusters{};
    /// It has a matrix for each batch, or else for each tap.
    Box<T> rhs;

    void each(auto f) {
      f(batch, m, n, depth, taps, slices, clusters);
      rhs.each(f);
    }
  };

  /// Elements along k.
  uint32_t step() const;
  /// The columns that a warp passes through shared memory at once.
  uint32_t stripColumns() const;
  uint32_t stripBytes() const;
  /// As many as fit beside the rest.
  uint32_t mostStages(uint32_t sharedBytes) const;

  ir::BufferCounts buffers() const {
    return {types.buffers().reads, relay ? 3u : 1u};
  }
  const char *flaw(const Features &features) const;
  static std::vector<Pipeline> variants();
  bool operator==(const Pipeline &) const = default;
};

struct MatmulWarpgroupKey {
  static constexpr llvm::StringLiteral kFamily = "matmul_warpgroup";

  Pipeline pipeline;

  void fields(auto &visit) { pipeline.fields(visit); }

  template <typename T> struct Constants {
    Pipeline::Constants<T> product;
    Box<T> lhs;

    void each(const MatmulWarpgroupKey &, auto f) {
      product.each(f);
      lhs.each(f);
    }
  };

  uint32_t localSize() const { return pipeline.tiling.threads(); }
  ir::BufferCounts buffers() const { return pipeline.buffers(); }
  const char *flaw(const Features &features) const {
    return pipeline.flaw(features);
  }
  ElementType outputType() const { return pipeline.types.output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<MatmulWarpgroupKey> variants();
  bool operator==(const MatmulWarpgroupKey &) const = default;
};

/// TMA gathers the pixels that one tap reads, with zeros for the padding.
struct ConvWarpgroupKey {
  static constexpr llvm::StringLiteral kFamily = "conv_warpgroup";

  /// Spatial axes.
  uint32_t rank = 2;
  Pipeline pipeline;

  void fields(auto &visit) {
    visit("rank", rank);
    pipeline.fields(visit);
  }

  template <typename T> struct Constants {
    Pipeline::Constants<T> product;
    /// The pitch is in bytes, from one pixel to the next.
    T images{}, pitch{};
    /// Innermost first. None is spread.
    std::array<ConvAxis<T>, 3> axes;

    void each(const ConvWarpgroupKey &key, auto f) {
      product.each(f);
      f(images, pitch);
      for (uint32_t i = 0; i < key.rank; ++i)
        axes[i].each(f);
    }
  };

  uint32_t localSize() const { return pipeline.tiling.threads(); }
  ir::BufferCounts buffers() const { return pipeline.buffers(); }
  const char *flaw(const Features &features) const;
  ElementType outputType() const { return pipeline.types.output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<ConvWarpgroupKey> variants();
  bool operator==(const ConvWarpgroupKey &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_WARPGROUPGEMM_H
