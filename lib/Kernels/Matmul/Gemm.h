//===- Gemm.h - What matmul and convolution keys share ----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_GEMM_H
#define TOSAGPU_KERNELS_MATMUL_GEMM_H

#include "Kernels/Family.h"

namespace tosagpu {

/// How tiles get from memory to shared memory.
enum class Delivery : uint8_t {
  /// Through registers, where they can be realigned and converted.
  Threads,
  /// Directly, some steps ahead of the arithmetic. It takes PTX, and aligned
  /// lines of 16 bytes that are staged as they are stored.
  AsyncCopy,
};
constexpr auto enumNames(Delivery) {
  return std::array{"threads", "async_copy"};
}

/// How a workgroup computes one tile of a product.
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
  }

  bool cooperative() const { return unitM != 0; }
  bool copies() const { return delivery == Delivery::AsyncCopy; }
  /// The same tile, delivered by asynchronous copies into so many stages.
  Tiling copied(uint32_t count) const;
  bool operator==(const Tiling &) const = default;
};

enum class Bias : uint8_t { None, Scalar, PerColumn };
constexpr auto enumNames(Bias) {
  return std::array{"none", "scalar", "per_column"};
}

/// The types and the optional operands of a sum of products. Floats add up in
/// f32, and integers in the output's type.
///
/// Its buffers are the lhs, the rhs, whichever zero points and bias it has, and
/// the output.
struct DotTypes {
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
  const char *flaw() const;
  bool operator==(const DotTypes &) const = default;
};

/// How the slices of a split k are added.
enum class Combine : uint8_t {
  /// The output is [batch, slices, m, n], and a reduction follows.
  Later,
  /// Each slice parks its sums, and the last to arrive adds them all, in order.
  /// Two written buffers come before the output: the parked tiles, and a zeroed
  /// counter for each tile.
  LastArrival,
  /// Into a zeroed output. Only i32 sums give the same bits in any order.
  Atomic,
};

constexpr auto enumNames(Combine) {
  return std::array{"later", "last_arrival", "atomic"};
}

/// A tiled [m, k] by [k, n] product, whose k may be cut into slices.
struct Product {
  /// Tensor cores truncate their sums, and the bias outgrows TOSA's bound for
  /// f32 unless they are emptied into an ordinary sum every so many products.
  static constexpr uint32_t kDrainPeriod = 128;

  DotTypes types;
  Tiling tiling;
  /// Whether the rhs is stored as [n, k].
  bool transposed = false;
  /// Whether a matrix unit's sums must be good to f32's last bits.
  bool drain = false;
  /// These divide k and n.
  uint32_t alignmentK = 1, alignmentN = 1;
  /// Of the tiles along m and n, and of the steps along k.
  Boundary edges = Boundary::Masked, depth = Boundary::Masked;
  Combine combine = Combine::Later;
  /// Whether threads write the lhs, into one stage, whatever the delivery. No
  /// key spells it.
  bool computedLhs = false;

  void fields(auto &visit) {
    types.fields(visit);
    tiling.fields(visit);
    visit("transposed", transposed, false);
    visit("drain", drain, false);
    visit("alignment_k", alignmentK, tiling.line);
    visit("alignment_n", alignmentN, tiling.line);
    visit("edges", edges, Boundary::Unchecked);
    visit("depth", depth, Boundary::Unchecked);
    visit("combine", combine, Combine::Later);
  }

  template <typename T> struct Constants {
    T batch{}, m{}, n{}, k{}, stepsPerSlice{};

    void each(auto f) { f(batch, m, n, k, stepsPerSlice); }
  };

  ir::BufferCounts buffers() const {
    return {types.buffers().reads, combine == Combine::LastArrival ? 3u : 1u};
  }
  /// The type in which operands lie in shared memory.
  ElementType stagedType() const;
  const char *flaw(const Features &features) const;
  static std::vector<Product> variants();
  bool operator==(const Product &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_GEMM_H
