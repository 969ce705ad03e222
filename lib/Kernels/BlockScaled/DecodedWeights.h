//===- DecodedWeights.h - Blocks as a GEMM's rhs ----------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_BLOCKSCALED_DECODEDWEIGHTS_H
#define TOSAGPU_KERNELS_BLOCKSCALED_DECODEDWEIGHTS_H

#include "Kernels/BlockScaled/Blocks.h"
#include "Kernels/Matmul/TileLoader.h"

namespace tosagpu {

/// The weights times their scales, fetched in runs and staged in lines. They
/// become f16 as HalfStaging describes, or f32 if they are given
/// TensorScale::early.
class DecodedWeights final : public MatrixSource {
public:
  DecodedWeights(ir::Builder &k, const BlockFormat &format, uint32_t run,
                 uint32_t line, std::optional<ir::Value> early,
                 ir::Value firstRow, ir::Value rowLength)
      : k(k), format(format), run(run), line(line), weights(k, format, run),
        early(early), firstRow(firstRow), rowLength(rowLength) {}

  ir::Values openRow(ir::Value row) const override {
    ir::Values opened{(firstRow + row) * rowLength};
    if (format.isMicroscaled())
      opened.push_back(Input(k, BlockScaledGemm::OtherScales, ElementType::U8)
                           .load(firstRow + row));
    return opened;
  }

  uint32_t linesPerFetch() const override { return run / line; }
  uint32_t fetchedWords() const override { return weights.fetchedWords(); }
  ir::Values fetch(llvm::ArrayRef<ir::Value> row,
                   ir::Value column) const override {
    return weights.fetch(row[0] + column);
  }

  ir::Values align(llvm::ArrayRef<ir::Value> fetched,
                   llvm::ArrayRef<ir::Value> row,
                   ir::Value column) const override {
    BlockLine blocks = weights.align(fetched, row[0] + column);
    ir::Values words;
    for (uint32_t i = 0; i < run / kGroup; ++i) {
      if (!early) {
        words.append(blocks.staged(i, row.back()));
        continue;
      }
      ir::Value scale = blocks.scaleOf(i) * *early;
      for (ir::Value value : blocks.group(i))
        words.push_back((value * scale).as(ir::Type::U32));
    }
    return words;
  }

private:
  ir::Builder &k;
  const BlockFormat &format;
  uint32_t run, line;
  BlockInput weights;
  std::optional<ir::Value> early;
  ir::Value firstRow, rowLength;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_BLOCKSCALED_DECODEDWEIGHTS_H
