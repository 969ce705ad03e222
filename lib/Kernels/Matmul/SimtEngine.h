//===- SimtEngine.h - Tiles in each thread's registers ----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_SIMTENGINE_H
#define TOSAGPU_KERNELS_MATMUL_SIMTENGINE_H

#include "Kernels/Matmul/MmaEngine.h"

namespace tosagpu {

/// Each thread holds a block of accumulators. Its rows, and its lines of four
/// columns, interleave with its neighbours', so a subgroup reads few distinct
/// lines.
class SimtEngine : public MmaEngine {
public:
  SimtEngine(ir::Builder &k, const Gemm &gemm, const GemmOperands &operands,
             std::optional<ir::Shared> given);

  ir::Values toStaged(const GemmOperand &operand,
                      llvm::ArrayRef<ir::Value> words) const override;
  ir::Values initialState() const override;
  ir::Values accumulate(ir::Value step, ir::Values acc,
                        llvm::function_ref<void()> overlap) const override;
  void forEachResult(ir::Values acc, ir::Value steps, Sink sink) const override;
  void storeResults(ir::Values acc, ir::Value steps,
                    const SharedTile &tile) const override;

protected:
  /// Where this thread's first row and first column start in shared memory.
  std::pair<ir::Value, ir::Value> startsOf(ir::Value step) const;
  /// How many lines after those one of its rows starts, or one of its columns
  /// in a transposed rhs.
  uint32_t rowOffset(uint32_t row) const {
    return row * tiling.workersM * lhs.pitch;
  }
  uint32_t columnOffset(uint32_t column) const {
    return (column % 4 * rhs.rows / 4 + column / 4 * tiling.workersN) *
           rhs.pitch;
  }

  uint32_t rows, columns;

private:
  ir::Value firstRow, firstLine;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_SIMTENGINE_H
