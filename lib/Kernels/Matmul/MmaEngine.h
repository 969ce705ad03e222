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
  /// Rows are dealt into this many groups, which lie one after the other.
  uint32_t groups = 1;
  /// Copies of the tile, which the steps along k take in turn.
  uint32_t stages = 1;
  /// Whether lines change places within their rows, so that any eight rows have
  /// the same line on different banks with no spare one.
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

/// The arithmetic of a contraction: on matrix units, or in each thread's
/// registers. It lays out the shared memory in which the operands are staged.
class TileEngine {
public:
  /// Receives a line of results, at a row and a column of the tile.
  using Sink = llvm::function_ref<void(ir::Value row, ir::Value column,
                                       ir::Values line)>;

  virtual ~TileEngine() = default;

  /// A line of an operand in the form in which it is staged.
  virtual ir::Values toStaged(const Factor &factor,
                              llvm::ArrayRef<ir::Value> words) const = 0;
  virtual ir::Values initialState() const = 0;
  /// Adds the product of the tiles that are staged for `step`.
  ir::Values accumulate(ir::Value step, ir::Values state) const {
    return accumulateAround(step, std::move(state), [] {});
  }
  /// The same, with `meanwhile` called where arithmetic can hide it.
  virtual ir::Values
  accumulateAround(ir::Value step, ir::Values state,
                   llvm::function_ref<void()> meanwhile) const = 0;
  /// May overwrite the tiles, so no thread may still be reading them.
  virtual void emit(ir::Values state, ir::Value steps, Sink sink) const = 0;
  /// Stores all the sums in `tile`, which has lines of four and lies apart from
  /// the operands. Those must be no fp8.
  virtual void spill(ir::Values state, ir::Value steps,
                     const SharedTile &tile) const = 0;

  SharedTile lhs, rhs;
  ir::Shared memory{};
  ir::Builder &k;
  const Product &product;
  const Tiling &tiling;
  const DotOperands &dot;

protected:
  TileEngine(ir::Builder &k, const Product &product, const DotOperands &dot)
      : lhs{product.tiling.tileM, product.tiling.tileK / product.tiling.line},
        rhs{product.transposed ? product.tiling.tileN : product.tiling.tileK,
            (product.transposed ? product.tiling.tileK : product.tiling.tileN) /
                product.tiling.line},
        k(k), product(product), tiling(product.tiling), dot(dot) {
    lhs.stages = product.computedLhs ? 1 : tiling.stages;
    rhs.stages = tiling.stages;
    rhs.start = lhs.end();
  }

  void claimMemory(std::optional<ir::Shared> given, uint32_t lines,
                   uint32_t wordsPerLine) {
    memory = given ? *given : k.shared(0, wordsPerLine);
    k.reserve(memory, lines);
  }
};

std::unique_ptr<TileEngine>
createRegisterEngine(ir::Builder &k, const Product &product,
                     const DotOperands &dot, std::optional<ir::Shared> memory);
std::unique_ptr<TileEngine>
createMatrixEngine(ir::Builder &k, const Product &product,
                   const DotOperands &dot, std::optional<ir::Shared> memory);

/// `memory` may be that of another engine, with which this one takes turns.
inline std::unique_ptr<TileEngine>
createTileEngine(ir::Builder &k, const Product &product, const DotOperands &dot,
                 std::optional<ir::Shared> memory = {}) {
  return (product.tiling.cooperative()
              ? createMatrixEngine
              : createRegisterEngine)(k, product, dot, memory);
}

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_MMAENGINE_H
