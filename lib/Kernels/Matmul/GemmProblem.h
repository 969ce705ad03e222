//===- GemmProblem.h - What a matmul or a convolution asks for --*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_GEMMPROBLEM_H
#define TOSAGPU_KERNELS_MATMUL_GEMMPROBLEM_H

#include "Kernels/Matmul/Gemm.h"
#include "Kernels/Matmul/Weights.h"

namespace tosagpu {

/// The matrices of an operand, found inside another tensor.
struct StoredRows {
  Tensor tensor;
  /// Where each row starts, if they do not follow one another.
  std::optional<Layout> starts;
  /// Whether the stored rows are the operand's columns.
  bool transposed = false;

  uint32_t rank() const { return starts ? starts->walk().size() : 0; }
  ConstantList<uint32_t> constants() const {
    return starts ? starts->constants() : ConstantList<uint32_t>();
  }
};

/// The tensors of a matmul or a convolution. Zero points that are known to be
/// zero are left out. A bias of [n, 2] is a Bias::Scaled.
struct GemmProblem {
  Tensor lhs, rhs, result;
  std::optional<Tensor> lhsZeroPoint, rhsZeroPoint, bias;
  /// Where a matmul can also find its operands, so that they need no moving.
  StoredRows lhsRows{lhs}, rhsRows{rhs};
  /// If a matmul's rhs is narrow weights that the graph widens.
  std::optional<Weights> narrow;
  /// Whether the graph asks for no more than f16 accumulators.
  bool accumulatesHalves = false;

  GemmTypes types() const;
  /// What a kernel binds: these operands, the optional ones, and `written`.
  llvm::SmallVector<Tensor> buffers(const Tensor &left, const Tensor &right,
                                    llvm::ArrayRef<Tensor> written) const;
};

/// [batch, m, k] times [batch, k, n].
struct GemmShape {
  int64_t batch = 1, m = 1, n = 1, k = 1;
  /// How much of k is contiguous in the lhs: all of it, or for a convolution
  /// the channels of one pixel.
  int64_t channels = k;
  /// See Gemm::grouped.
  bool grouped = false;

  uint64_t flops() const { return uint64_t{2} * batch * m * n * k; }
  int64_t tiles(int64_t tileM, int64_t tileN) const {
    return batch * ceilDiv(m, tileM) * ceilDiv(n, tileN);
  }
};

/// Wraps a GEMM's tiling and constants in the key of a family, and launches it.
template <typename Config>
using GemmLauncher = llvm::function_ref<Candidate(
    const Config &, const typename Config::template Constants<uint32_t> &,
    uint64_t workgroups, llvm::ArrayRef<Tensor> buffers, LaunchOptions)>;

/// Surrounds a split GEMM with the launches that its reduction needs.
/// `multiply` gets the buffers to write. For a reduction within the kernel, two
/// precede the result: so many `partials`, and so many zeroed `counters`.
Candidate
withSplitK(Planner &planner, const SplitK &split, const GemmShape &shape,
           const Tensor &result, int64_t partials, int64_t counters,
           llvm::function_ref<Candidate(llvm::ArrayRef<Tensor>)> multiply);

/// What kernels may assume of the rows of a result. Where that is one element,
/// neighbouring threads store neighbouring elements, since unaligned lines
/// would each write parts of the same sectors. For long rows that beats pairs
/// too.
uint32_t resultAlignment(int64_t n, uint32_t line);

/// Whether a GEMM's results must keep f32's precision through its epilogue.
bool wantsF32(const Planner &planner, ElementType output);
/// On matrix units. See Gemm::kPromotionInterval.
bool needsPromotion(const Planner &planner, ElementType output, int64_t k);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_GEMMPROBLEM_H
