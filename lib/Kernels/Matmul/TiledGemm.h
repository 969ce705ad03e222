//===- TiledGemm.h - A GEMM kernel from its parts ---------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_TILEDGEMM_H
#define TOSAGPU_KERNELS_MATMUL_TILEDGEMM_H

#include "Kernels/Matmul/GemmProblem.h"
#include "Kernels/Matmul/MainLoop.h"
#include "Kernels/Matmul/TileLoader.h"

namespace tosagpu {

/// Builds the kernel of a Gemm. Each workgroup computes one tile of the output,
/// over one split of k:
///
///   the constructor  finds that tile
///   a TileLoader     brings each operand's tiles to shared memory
///   the MainLoop     overlaps those loads with the arithmetic
///   an MmaEngine     multiplies, on matrix units or in registers
///   the epilogue     adds the bias, reduces a split-K, and stores
///
/// With a rhs of fragments, FragmentGemm.h takes the place of the middle two.
class TiledGemm {
public:
  /// A step of the main loop covers `parts` tiles along k.
  TiledGemm(ir::Builder &k, const Gemm &gemm,
            const Gemm::Constants<ir::Value> &c, const Output &output,
            uint32_t parts = 1);

  /// The rhs in buffer 1. A `walk` says where its rows start.
  StoredMatrix storedRhs(llvm::ArrayRef<ir::Value> walk = {}) const;
  /// The whole kernel, for operands that are read tile by tile.
  void run(const MatrixSource &lhs, const MatrixSource &rhs) const;
  /// The same with another loader. `mainLoop` returns the accumulators.
  void run(llvm::function_ref<ir::Values(const MmaEngine &)> mainLoop) const;

  const GemmOperands operands;
  /// The tile's matrix, first row and first column.
  ir::Value batch, top, left;
  /// The steps along k of this workgroup's split.
  ir::Value firstStep, steps;

  /// Adds the bias to a line at `column` of each of `rows`, and stores them.
  /// These count within the tile. All loads are in flight together. Unless k is
  /// split within the kernel, a line may be a single element.
  void storeLines(llvm::ArrayRef<ir::Value> rows, ir::Value column,
                  llvm::ArrayRef<ir::Values> lines) const;

private:
  /// `multiply` stores the tile's results.
  void runTile(llvm::function_ref<void()> multiply) const;
  /// These count rows and columns within the tile.
  void whenInside(ir::Value row, ir::Value column,
                  llvm::function_ref<void()> body) const;
  /// Where a row starts in a result that has `parts` for each matrix.
  ir::Value startOf(ir::Value row, ir::Operand part = 0,
                    ir::Operand parts = 1) const;
  /// This counts columns of the whole matrix.
  BiasLine biasAt(ir::Value column, Line line) const;
  void store(ir::Value row, ir::Value column, ir::Values line) const;
  ir::Value partialAt(ir::Value index, ir::Value row, ir::Value column) const;
  void reduceIfLastArrival() const;

  ir::Builder &k;
  const Gemm &gemm;
  const Gemm::Constants<ir::Value> &c;
  const Output &output;
  ir::Value split, splits;
  /// Counted through all batches.
  ir::Value tileIndex;
};

/// The target's matrix units that take such operands, from large to small.
std::vector<MatrixUnit> matrixUnitsFor(const GemmTypes &types,
                                       const Target &target);

/// The best that the target has for such operands, once the rhs is transposed.
Packing packingFor(const GemmProblem &problem, const Target &target);

/// A tiling on matrix units, counted in fragments so that it suits any unit.
struct FragmentTiling {
  /// The fragments that a subgroup holds, which registers bound.
  uint32_t down, across;
  /// The grid of subgroups, and the fragments along k.
  uint32_t workersM, workersN, alongK;
  uint32_t prefetch = 1;

  Tiling on(const MatrixUnit &unit, const Target &target) const;
  bool operator==(const FragmentTiling &) const = default;
};

/// Whether a large tile deserves an estimate. Most of it must lie inside the
/// result. With few tiles, compiling it takes longer than it can save.
bool isWorthTrying(const GemmShape &shape, const Tiling &tiling);

/// A Gemm with the alignments and boundaries that follow from `shape`.
Gemm gemmFor(const GemmTypes &types, const Tiling &tiling,
             const GemmShape &shape, bool transposed, bool promote);

/// For the cost model: what `tiles` tiles of `gemm` ask of the device.
Work workOf(const Gemm &gemm, int64_t tiles, const SplitK &split,
            const Target &target);

/// Adds `gemm` with each split of k, after the `preparation` of its `rhs`.
void addTiledGemm(Candidates &candidates, Planner &planner, Gemm gemm,
                  const GemmProblem &problem, const GemmShape &shape,
                  const Tensor &rhs, const Candidate &preparation,
                  GemmLauncher<Gemm> launch);

/// Each tiling that suits the problem, with each split of k. The operands are
/// the problem's `lhsRows` and `rhsRows`.
Candidates tiledGemmCandidates(Planner &planner, const GemmProblem &problem,
                               const GemmShape &shape,
                               GemmLauncher<Gemm> launch);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_TILEDGEMM_H
