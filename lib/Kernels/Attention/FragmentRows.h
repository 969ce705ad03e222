//===- FragmentRows.h - A subgroup's rows of Q, S and O ---------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ATTENTION_FRAGMENTROWS_H
#define TOSAGPU_KERNELS_ATTENTION_FRAGMENTROWS_H

#include "Kernels/Attention/OnlineSoftmax.h"

namespace tosagpu {

/// Moves a subgroup's rows between the fragments that matrix units multiply,
/// and the threads that take their softmax. Fragments are listed row by row.
///
/// Where it is known how a fragment's elements lie, S and P stay in registers.
/// An opaque fragment passes through the subgroup's strip of shared memory. Q
/// and O always do, to move in whole lines.
class FragmentRows {
public:
  /// Of Q, K, V and O.
  static constexpr uint32_t kLine = 8;

  /// A subgroup has `down` fragments above one another.
  FragmentRows(const AttentionTile &tile, const MatrixUnit &unit,
               uint32_t down);

  /// Of all strips together.
  static uint32_t sharedBytes(uint32_t tileM, uint32_t tileN, bool inRegisters);
  static const char *whyInvalid(uint32_t rows, uint32_t tileN,
                                const MatrixUnit &unit,
                                const Features &features);

  /// The lhs fragments of Q, with zeros from k on to `tileK`.
  ir::Values loadQueries(uint32_t tileK) const;
  ByRow toRows(llvm::ArrayRef<ir::Value> scores) const;
  /// The lhs fragments of P, whose NaNs are left to the row's sum. `rescale`
  /// may follow, if it is told what `by`.
  ir::Values toFragments(const ByRow &weights,
                         OnlineSoftmax::Rescaling *by = nullptr) const;
  ir::Values rescale(llvm::ArrayRef<ir::Value> acc,
                     const OnlineSoftmax::Rescaling &by) const;
  void store(llvm::ArrayRef<ir::Value> acc,
             llvm::ArrayRef<ir::Value> factors) const;

  ScoreShare share;

private:
  /// A line of 16 bytes in the strip.
  ir::Value lineAt(ir::Operand row, ir::Operand line) const;
  /// Puts `count` accumulators of each row of fragments, from `first` on,
  /// there.
  void stage(llvm::ArrayRef<ir::Value> acc, uint32_t first,
             uint32_t count) const;
  /// This thread's line number `i` of eight staged accumulators.
  ir::Values loadStaged(ir::Value row, uint32_t i) const;

  ir::Builder &k;
  const AttentionTile &tile;
  MatrixUnit unit;
  uint32_t down, rows, lanes, pitch;
  bool inRegisters;
  ir::Shared strips;
  /// The subgroup's first row in the tile, and this thread's from there.
  ir::Value top, lane;
  ir::Values mine;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ATTENTION_FRAGMENTROWS_H
