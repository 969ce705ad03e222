//===- DequantizedMatrix.h - Narrow weights as a GEMM's rhs -----*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_DEQUANTIZEDMATRIX_H
#define TOSAGPU_KERNELS_MATMUL_DEQUANTIZEDMATRIX_H

#include "Kernels/Matmul/TileLoader.h"
#include "Kernels/Matmul/Weights.h"

namespace tosagpu {

/// The part of a GEMM's key that describes a rhs which threads dequantise. Its
/// other buffers follow the weights.
struct NarrowRhs {
  WeightFormat format;
  /// The weights that a thread fetches at once, and a divisor of their rows.
  /// Zero for an ordinary rhs.
  uint32_t run = 0, alignment = 0;

  void fields(auto &visit) {
    visit("run", run, 0u);
    if (!run)
      return;
    visit("run_alignment", alignment, run);
    format.fields(visit, ElementType::F32);
  }

  /// For a GEMM whose tiles have lines of `line`. Up to `longest` weights of a
  /// row, which is `length` long, are fetched at once.
  static NarrowRhs of(const WeightFormat &format, int64_t length, uint32_t line,
                      uint32_t longest);
  const char *whyInvalid(const GemmTypes &types, uint32_t line,
                         uint32_t longest) const;
  /// Adds the dequantisation of so many weights to a step.
  void addWork(Work &work, int64_t weights) const;
};

/// One of the matrices of a NarrowRhs, in lines of `line`.
class DequantizedMatrix final : public MatrixSource {
public:
  DequantizedMatrix(ir::Builder &k, const NarrowRhs &rhs,
                    llvm::ArrayRef<ir::Value> constants, uint32_t line,
                    ir::Value firstRow, ir::Value rowLength)
      : weights(k, rhs.format, constants, 1, {rhs.run, rhs.alignment}),
        lines(rhs.run / line), firstRow(firstRow), rowLength(rowLength) {}

  ir::Values openRow(ir::Value row) const override {
    return {(firstRow + row) * rowLength};
  }
  uint32_t linesPerFetch() const override { return lines; }
  uint32_t fetchedWords() const override { return weights.fetchedWords(); }
  ir::Values fetch(llvm::ArrayRef<ir::Value> row,
                   ir::Value column) const override {
    return weights.fetch(row[0] + column);
  }
  ir::Values align(llvm::ArrayRef<ir::Value> fetched,
                   llvm::ArrayRef<ir::Value> row,
                   ir::Value column) const override {
    return weights.words(fetched, row[0] + column);
  }

private:
  Dequantizer weights;
  uint32_t lines;
  ir::Value firstRow, rowLength;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_DEQUANTIZEDMATRIX_H
