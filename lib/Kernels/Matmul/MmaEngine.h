//===- MmaEngine.h - Multiplying tiles in shared memory ---------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_MMAENGINE_H
#define TOSAGPU_KERNELS_MATMUL_MMAENGINE_H

#include "Kernels/Matmul/GemmOperands.h"

#include <memory>

namespace tosagpu {

/// Where a row-major tile lies in shared memory, counted in lines.
struct SharedTile {
  uint32_t rows = 0, linesPerRow = 0, start = 0;
  /// A spare line per row puts the rows on different banks.
  uint32_t pitch = linesPerRow + 1;
  /// Rows are sorted by row % `groups`, which spares SIMT bank conflicts.
  uint32_t groups = 1;
  /// Copies of the tile, which the steps along k take in turn.
  uint32_t stages = 1;
  /// Whether an XOR swizzle avoids bank conflicts, in place of the spare line.
  bool swizzled = false;

  /// In the first stage.
  ir::Value lineAt(ir::Value row, ir::Value line) const {
    if (swizzled)
      line = line ^ (row % 8 / std::max(8 / linesPerRow, 1u));
    return start + (row % groups * (rows / groups) + row / groups) * pitch +
           line;
  }
  /// How far a step's stage lies from the first.
  ir::Value stageOf(ir::Value step) const {
    return step % stages * (rows * pitch);
  }
  uint32_t end() const { return start + stages * rows * pitch; }
};

/// The shared memory in which a GEMM's operands are staged.
class TileStaging {
public:
  TileStaging(ir::Builder &k, const Gemm &gemm, const GemmOperands &operands)
      : lhs{gemm.tiling.tileM, gemm.tiling.tileK / gemm.tiling.line},
        rhs{gemm.transposed ? gemm.tiling.tileN : gemm.tiling.tileK,
            (gemm.transposed ? gemm.tiling.tileK : gemm.tiling.tileN) /
                gemm.tiling.line},
        k(k), gemm(gemm), tiling(gemm.tiling), operands(operands) {
    lhs.stages = rhs.stages = tiling.stages;
    rhs.start = lhs.end();
  }
  virtual ~TileStaging() = default;

  /// A line of an operand in the form in which it is staged.
  virtual ir::Values toStaged(const GemmOperand &operand,
                              llvm::ArrayRef<ir::Value> words) const {
    return ir::Values(words);
  }
  void claimMemory(std::optional<ir::Shared> given, uint32_t lines,
                   uint32_t wordsPerLine) {
    memory = given ? *given : k.shared(0, wordsPerLine);
    k.reserve(memory, lines);
  }

  SharedTile lhs, rhs;
  ir::Shared memory{};
  ir::Builder &k;
  const Gemm &gemm;
  const Tiling &tiling;
  const GemmOperands &operands;
};

/// The arithmetic on staged tiles: on matrix units, or in each thread's
/// registers. It lays out their memory.
class MmaEngine : public TileStaging {
public:
  using TileStaging::TileStaging;

  /// Receives a line of results, at a row and a column of the tile.
  using Sink = llvm::function_ref<void(ir::Value row, ir::Value column,
                                       ir::Values line)>;

  /// The state is a thread's accumulators.
  virtual ir::Values initialState() const = 0;
  /// Adds the product of the tiles that are staged for `step`. It calls
  /// `overlap` once, where arithmetic can hide it.
  virtual ir::Values accumulate(ir::Value step, ir::Values state,
                                llvm::function_ref<void()> overlap) const = 0;
  /// The same as a MainLoop's `multiply`. A tile with a single stage is about
  /// to be overwritten, so every thread must first be done with it.
  auto multiplier() const {
    return [this](ir::Value step, ir::Values state,
                  llvm::function_ref<void()> overlap) {
      state = accumulate(step, std::move(state), overlap);
      if (lhs.stages == 1)
        k.barrier();
      return state;
    };
  }
  /// Passes the results to `sink`. It may overwrite the tiles as it does.
  virtual void forEachResult(ir::Values state, ir::Value steps,
                             Sink sink) const = 0;
  /// Stores the results in `tile`, which has lines of four and lies apart from
  /// the operands. It does not undo the scaling of fp8 operands.
  virtual void storeResults(ir::Values state, ir::Value steps,
                            const SharedTile &tile) const = 0;
};

std::unique_ptr<MmaEngine> createSimtEngine(ir::Builder &k, const Gemm &gemm,
                                            const GemmOperands &operands,
                                            std::optional<ir::Shared> memory);
std::unique_ptr<MmaEngine> createPackedEngine(ir::Builder &k, const Gemm &gemm,
                                              const GemmOperands &operands,
                                              std::optional<ir::Shared> memory);
std::unique_ptr<MmaEngine>
createCooperativeEngine(ir::Builder &k, const Gemm &gemm,
                        const GemmOperands &operands,
                        std::optional<ir::Shared> memory);

/// `memory` may be that of another engine, if the two alternate.
inline std::unique_ptr<MmaEngine>
createMmaEngine(ir::Builder &k, const Gemm &gemm, const GemmOperands &operands,
                std::optional<ir::Shared> memory = {}) {
  return (gemm.tiling.cooperative() ? createCooperativeEngine
          : gemm.tiling.isPacked()
              ? createPackedEngine
              : createSimtEngine)(k, gemm, operands, memory);
}

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_MMAENGINE_H
