//===- Gemm.h - What matmul and convolution keys share ----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_GEMM_H
#define TOSAGPU_KERNELS_MATMUL_GEMM_H

#include "Kernels/Family.h"

namespace tosagpu {

/// How tiles get from memory to shared memory.
enum class Delivery : uint8_t {
  /// Through registers, where they can be realigned and converted.
  Threads,
  /// By `cp.async`, some steps ahead of the MMAs. Only in PTX, and for aligned
  /// lines of 16 bytes that need no conversion.
  AsyncCopy,
};

/// What a thread multiplies at once, where no matrix unit does. A word holds
/// neighbours along k, so the rhs must be transposed.
enum class Packing : uint8_t {
  None,
  /// Dot products of four signed bytes.
  Bytes,
  /// The same with the rhs made unsigned. See Target::mixedDotsOnly.
  MixedBytes,
  /// Pairs of f16, added in f16 through one step along k, and from there in
  /// f32.
  Halves,
};

/// How a workgroup computes one tile of a GEMM.
struct Tiling {
  uint32_t tileM = 64, tileN = 64, tileK = 16;
  /// The grid of workers that share the tile: subgroups on a matrix unit, and
  /// otherwise threads.
  uint32_t workersM = 16, workersN = 8;
  uint32_t workgroup = 128;
  /// Elements that a thread moves at once.
  uint32_t line = 4;
  /// The shape of the matrix unit, or zeros for plain arithmetic.
  uint32_t unitM = 0, unitN = 0, unitK = 0;
  /// Steps along k whose loads are in flight together.
  uint32_t prefetch = 1;
  Delivery delivery = Delivery::Threads;
  /// Steps along k that shared memory holds.
  uint32_t stages = 1;
  Packing packing = Packing::None;
  /// Whether the rhs is stored as PackFragmentsKey leaves it, and so passes
  /// shared memory by.
  bool rhsFragments = false;
  /// Whether the lhs passes it by too. Each subgroup then loads its own rows.
  bool lhsFragments = false;
  /// Whether a span is one fragment. A line of f32 results is then one store,
  /// where two would each fill half a sector.
  bool shortSpans = false;

  void fields(auto &visit) {
    visit("tile_m", tileM);
    visit("tile_n", tileN);
    visit("tile_k", tileK);
    visit("workers_m", workersM);
    visit("workers_n", workersN);
    visit("workgroup", workgroup);
    visit("line", line);
    visit("unit_m", unitM, 0u);
    visit("unit_n", unitN, 0u);
    visit("unit_k", unitK, 0u);
    visit("prefetch", prefetch, 1u);
    visit("delivery", delivery, Delivery::Threads);
    visit("stages", stages, 1u);
    visit("packing", packing, Packing::None);
    visit("rhs_fragments", rhsFragments, false);
    visit("lhs_fragments", lhsFragments, false);
    visit("short_spans", shortSpans, false);
  }

  /// Steps whose loads are in flight while one is multiplied.
  uint32_t lookahead() const { return isAsync() ? stages - 1 : prefetch; }
  /// On matrix units, which Vulkan calls cooperative matrices.
  bool cooperative() const { return unitM != 0; }
  bool isPacked() const { return packing != Packing::None; }
  bool usesDots() const { return isPacked() && packing != Packing::Halves; }
  /// Results that a thread stores at once.
  uint32_t resultLine() const {
    return rhsFragments ? span() / 4 : cooperative() ? line : 4;
  }
  /// See PackFragmentsKey::span.
  uint32_t span() const {
    return std::min(tileN / std::max(workersN, 1u),
                    (shortSpans ? 1 : 2) * unitN);
  }
  bool isAsync() const { return delivery == Delivery::AsyncCopy; }
  /// The same tile, delivered by asynchronous copies into so many stages.
  Tiling withStages(uint32_t count) const;
};

enum class Bias : uint8_t {
  None,
  Scalar,
  PerColumn,
  /// A folded batch norm: for each column, an f32 that scales the accumulator
  /// and then one that is added to it.
  Scaled,
};

/// A GEMM's types and optional operands. Floats accumulate in f32, and integers
/// in the output's type.
///
/// Its buffers are the lhs, the rhs, whichever zero points and bias it has, and
/// the output.
struct GemmTypes {
  ElementType lhs = ElementType::F32, rhs = ElementType::F32,
              output = ElementType::F32;
  bool lhsZeroPoint = false, rhsZeroPoint = false;
  Bias bias = Bias::None;
  ElementType biasType = output;

  void fields(auto &visit) {
    visit("input", lhs);
    visit("weight", rhs, lhs);
    visit("output", output);
    visit("input_zp", lhsZeroPoint, false);
    visit("weight_zp", rhsZeroPoint, false);
    visit("bias", bias, Bias::None);
    visit("bias_type", biasType, output);
  }

  ir::BufferCounts buffers() const {
    return {2u + lhsZeroPoint + rhsZeroPoint + (bias != Bias::None), 1};
  }
  /// The type in which a matrix unit could take the operands.
  std::optional<ElementType> matrixOperand(const Features &features) const;
  const char *whyInvalid() const;
};

/// A tiled GEMM of [m, k] by [k, n], with or without split-K.
struct Gemm {
  /// Tensor cores truncate as they accumulate. To keep TOSA's bound for f32,
  /// the accumulators are promoted (added to f32 totals) at this interval of k.
  static constexpr uint32_t kPromotionInterval = 128;

  GemmTypes types;
  Tiling tiling;
  /// Whether the rhs is stored as [n, k].
  bool transposed = false;
  /// See kPromotionInterval.
  bool promote = false;
  /// These divide k and n.
  uint32_t alignmentK = 1, alignmentN = 1;
  /// Whether a tile can pass the end of m or n, and a step the end of k.
  Boundary edges = Boundary::Masked, boundaryK = Boundary::Masked;
  SplitKReduction splitK = SplitKReduction::SecondPass; ///< Or unsplit.
  /// Whether the matrices of the batch are the groups of a convolution, which
  /// lie side by side in the result and in the bias.
  bool grouped = false;

  void fields(auto &visit) {
    types.fields(visit);
    tiling.fields(visit);
    visit("transposed", transposed, false);
    visit("promote", promote, false);
    visit("alignment_k", alignmentK, tiling.line);
    visit("alignment_n", alignmentN, tiling.resultLine());
    visit("edges", edges, Boundary::Unchecked);
    visit("boundary_k", boundaryK, Boundary::Unchecked);
    visit("split_k", splitK, SplitKReduction::SecondPass);
    visit("grouped", grouped, false);
  }

  template <typename T> struct Constants {
    T batch{}, m{}, n{}, k{}, stepsPerSplit{};

    void each(auto f) { f(batch, m, n, k, stepsPerSplit); }
  };

  ir::BufferCounts buffers() const {
    return {types.buffers().reads,
            splitK == SplitKReduction::LastArrival ? 3u : 1u};
  }
  /// The type in which operands lie in shared memory.
  ElementType stagedType() const;
  const char *whyInvalid(const Features &features) const;
  static std::vector<Gemm> variants();
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_GEMM_H
