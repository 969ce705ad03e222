//===- Tma.h - Operands that TMA can deliver --------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_TMA_H
#define TOSAGPU_KERNELS_MATMUL_TMA_H

#include "KernelIR/Async.h"
#include "Kernels/Matmul/GemmProblem.h"

namespace tosagpu {

/// Matrices that TMA cuts tiles from. Matrix i is number i % `inner` of set
/// i / `inner` % `outer`. The offset, the pitch and the strides are in bytes.
template <typename T> struct TmaLayout {
  T columns{}, rows{}, pitch{}, offset{};
  T inner{}, innerStride{}, outer{}, outerStride{};

  void each(auto f) {
    f(columns, rows, pitch, offset, inner, innerStride, outer, outerStride);
  }
  T startOf(T matrix) const {
    return offset + matrix % inner * innerStride +
           matrix / inner % outer * outerStride;
  }
};

/// The tensor map of a TmaLayout, for tiles of `tileRows` rows of 128 bytes.
struct TmaMatrices {
  TmaMatrices(ir::Builder &k, uint32_t buffer, ElementType type,
              const TmaLayout<ir::Value> &layout, uint32_t tileRows)
      : layout(layout),
        map(k,
            {buffer,
             byteSize(type),
             4,
             {ir::kTileRowBytes / byteSize(type), tileRows, 1, 1}},
            {layout.offset,
             {layout.columns, layout.rows, layout.inner, layout.outer},
             {layout.pitch, layout.innerStride, layout.outerStride}}) {}

  ir::Values coordinates(ir::Value matrix, ir::Value row,
                         ir::Value column) const {
    return {column, row, matrix % layout.inner,
            matrix / layout.inner % layout.outer};
  }

  TmaLayout<ir::Value> layout;
  ir::TmaDescriptor map;
};

struct MatrixShape {
  int64_t batch, rows, columns;
};

/// An operand in a form that TMA can load.
struct TmaOperand {
  Tensor tensor;
  TmaLayout<uint32_t> layout;
  /// Whether the stored rows are the operand's columns.
  bool transposed = false;
  /// The launches that fill `tensor`, unless it is the operand where it lies.
  Candidate preparation;
};

/// What a GEMM needs of an operand, besides TMA's alignment.
enum class TmaForm : uint8_t { Any, Transposed, Bf16x3 };

/// The operand as it is `stored`, or else as it is `dense`, or else as a copy.
TmaOperand tmaOperand(Planner &planner, const StoredRows &stored,
                      const StoredRows &dense, MatrixShape shape, TmaForm form);

/// In bytes: of a tensor map's start, and of its strides.
constexpr int64_t kTmaAlignment = 16;

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_TMA_H
