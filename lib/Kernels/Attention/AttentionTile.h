//===- AttentionTile.h - One workgroup's share of an attention --*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ATTENTION_ATTENTIONTILE_H
#define TOSAGPU_KERNELS_ATTENTION_ATTENTIONTILE_H

#include "Kernels/Attention/AttentionCore.h"
#include "Kernels/Common/Storage.h"

namespace tosagpu {

/// The tile scheduler: which queries a workgroup has, which tiles of keys it
/// visits, and where its results go. Rows are counted within the tile.
class AttentionTile {
public:
  /// Every thread of the workgroup must construct it.
  AttentionTile(ir::Builder &k, const AttentionCore &core,
                const AttentionCore::Constants<ir::Value> &c, uint32_t tileM,
                uint32_t tileN, const Output &output);

  /// Counted through all batches. Rows past the last repeat it.
  ir::Value rowOf(ir::Value row) const {
    return batch * c.m + min(top + row, c.m - 1);
  }
  /// Where the row starts in Q.
  ir::Value queryOf(ir::Value row) const;
  /// The row's words of the mask's summary. Without a mask it sees all keys.
  ir::Values visibleTo(ir::Value row) const;

  /// How many tiles of keys to visit, for a `fold`. It is at least one, which
  /// may be wholly hidden, or lie past the last key.
  ir::Value steps() const;
  ir::Value firstKeyOf(ir::Value step) const {
    return (firstTile + step) * tileN;
  }

  /// Stores a line of O, at a column within the tile.
  void store(ir::Value row, ir::Value column,
             llvm::ArrayRef<ir::Value> line) const;
  /// For split keys.
  void storeStatistics(ir::Value row, ir::Value maximum, ir::Value sum) const;

  ir::Builder &k;
  const AttentionCore &core;
  const AttentionCore::Constants<ir::Value> &c;
  const uint32_t tileN;
  /// The batch, its matrix of K and V, and the tile's first row and column of
  /// O.
  ir::Value batch, head, top, left;

private:
  /// From the first key that any of the rows sees, to the end of the last.
  std::pair<ir::Value, ir::Value> findKeys(uint32_t tileM) const;
  void whenInside(ir::Value row,
                  llvm::function_ref<void(ir::Value)> body) const;

  const Output &output;
  /// A folded grid has spare workgroups, which repeat the last and store
  /// nothing.
  ir::Value isSpare;
  ir::Value split, firstTile, tiles;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ATTENTION_ATTENTIONTILE_H
