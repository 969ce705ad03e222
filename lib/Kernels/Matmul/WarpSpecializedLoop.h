//===- WarpSpecializedLoop.h - The main loop on wgmma -----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_WARPSPECIALIZEDLOOP_H
#define TOSAGPU_KERNELS_MATMUL_WARPSPECIALIZEDLOOP_H

#include "Kernels/Matmul/TileScheduler.h"

namespace tosagpu {

class MatrixSource;

/// The whole kernel of a WarpgroupGemm, except for where its lhs lies.
///
/// A `position` numbers a workgroup's steps through all its tiles, and uses
/// stage position % stages. Each stage has an mbarrier for when it is `full`,
/// and one for when it is `empty` again. `order` lets ping-pong consumers take
/// turns.
class WarpSpecializedLoop {
public:
  /// The first element of a tile of the lhs. A convolution's k is taps times
  /// channels, and a matmul has one tap. `term` is that of a bf16x3 split.
  struct Request {
    ir::Value batch, row, tap, channel, term;
  };
  /// Gives a TmaDescriptor's coordinates.
  using Locator = llvm::function_ref<ir::Values(const Request &)>;

  WarpSpecializedLoop(ir::Builder &k, const WarpgroupGemm &gemm,
                      const WarpgroupGemm::Constants<ir::Value> &c);
  /// `map` is that of the lhs. If the tiling `decodes`, the rhs comes from
  /// `decoded`, whose rows are counted through all batches.
  void run(const ir::TmaDescriptor &map, Locator locate, const Output &out,
           const MatrixSource *decoded = nullptr) const;

private:
  void repeat(ir::Value iterations,
              llvm::function_ref<void(ir::Value)> body) const;
  /// Which terms of the lhs and of the rhs a step of the whole k multiplies.
  std::pair<ir::Value, ir::Value> termsOf(ir::Value step) const;

  /// How one workgroup loads its rows of an operand's tiles.
  class TileRows {
  public:
    /// The `sharers` of a cluster each load a part of a tile.
    TileRows(const ir::TmaDescriptor &whole, ir::Value extent, uint32_t tile,
             uint32_t sharers, bool isShort);
    /// Of one sharer, for the tile from row `first` on.
    ir::Value rows(ir::Value first) const;
    /// Calls `load` with the map for that tile.
    void
    withMap(ir::Value first,
            llvm::function_ref<void(const ir::TmaDescriptor &)> load) const;

  private:
    const ir::TmaDescriptor &whole;
    ir::Value lastFirst, wholeRows, lastRows;
    std::optional<ir::TmaDescriptor> last;
  };

  /// Expects the bytes of the lhs, and so many `rhsRows`.
  void loadLhs(const TileRows &lhs, Locator locate, const Request &request,
               ir::Value stage, ir::Value rhsRows) const;
  void produce(const TileRows &lhs, Locator locate) const;
  void decode(const TileRows &lhs, Locator locate,
              const MatrixSource &source) const;
  ir::Value awaitStage(ir::Value position) const;
  /// What step `i` of `work` loads of the lhs, and which term of the rhs.
  std::pair<Request, ir::Value> requestOf(const WorkTile &work,
                                          ir::Value i) const;
  void loadRhs(const WorkTile &work, const Request &request, ir::Value term,
               ir::Value stage) const;
  void consume(const WarpgroupEpilogue &writer) const;
  ir::Values multiply(const WorkTile &work, ir::Value wave,
                      ir::Value consumer) const;
  /// Multiplies so many steps from a position on, and waits for the sums.
  /// `issued` is called once the last MMAs are under way.
  ir::Values multiplySteps(ir::Value first, ir::Value count,
                           llvm::function_ref<void()> issued) const;
  std::vector<ir::WgmmaAccumulators> newAccumulators() const;
  ir::Values complete(llvm::ArrayRef<ir::WgmmaAccumulators> blocks,
                      ir::Value position) const;
  /// Unless it `adds`, the step replaces the accumulators.
  void startStep(llvm::ArrayRef<ir::WgmmaAccumulators> blocks,
                 ir::Value position, bool adds) const;
  void release(ir::Value position) const;

  ir::Value lhsLine(ir::Value stage) const;
  ir::Value rhsLine(ir::Value stage) const;
  /// Lines in a block of 128 bytes along n, if the rhs is not transposed.
  uint32_t blockLines() const;

  ir::Builder &k;
  const WarpgroupGemm &gemm;
  const WarpgroupTiling &tiling;
  const WarpgroupGemm::Constants<ir::Value> &c;
  std::optional<TmaMatrices> rhs;
  std::optional<TileRows> rhsTiles;
  ir::Shared memory;
  ir::MBarriers full, empty, order;
  ir::Value stepsPerTap, allSteps, lane;
  TileScheduler scheduler;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_WARPSPECIALIZEDLOOP_H
