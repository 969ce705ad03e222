//===- TileLoader.h - From memory to a tile in shared memory ----*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_TILELOADER_H
#define TOSAGPU_KERNELS_MATMUL_TILELOADER_H

#include "Kernels/Matmul/MmaEngine.h"

namespace tosagpu {

/// An operand of a GEMM, read as lines of a row-major matrix. Each line
/// that is asked for starts inside the matrix.
class MatrixSource {
public:
  virtual ~MatrixSource() = default;

  /// What the lines of one row have in common.
  virtual ir::Values openRow(ir::Value row) const = 0;
  /// A source whose rows run along k may give several lines of a row at once.
  virtual uint32_t linesPerFetch() const { return 1; }
  /// `fetch` only issues the loads of a line. `align` waits for them, and
  /// shifts the words into place, so the two can lie far apart.
  virtual uint32_t fetchedWords() const = 0;
  virtual ir::Values fetch(llvm::ArrayRef<ir::Value> row,
                           ir::Value column) const = 0;
  virtual ir::Values align(llvm::ArrayRef<ir::Value> fetched,
                           llvm::ArrayRef<ir::Value> row,
                           ir::Value column) const {
    return ir::Values(fetched);
  }

  /// Where a line of 16 aligned bytes is stored, unless it is padding.
  struct Place {
    uint32_t buffer;
    ir::Value line, inside;
  };
  /// Only for sources whose keys allow asynchronous copies. The line may lie
  /// past the end of k, and then its place is not used.
  virtual Place placeOf(llvm::ArrayRef<ir::Value> row, ir::Value column) const {
    llvm_unreachable("the source's lines are not stored");
  }
};

/// One of the matrices in a buffer. Rows are counted through all of them, and
/// follow one another unless a `walk` says where they start.
class StoredMatrix final : public MatrixSource {
public:
  StoredMatrix(Input input, Line line, ir::Value firstRow, ir::Value rowLength,
               llvm::ArrayRef<ir::Value> walk = {})
      : input(input), line(line), firstRow(firstRow), rowLength(rowLength),
        walk(walk) {}

  ir::Values openRow(ir::Value row) const override;
  uint32_t fetchedWords() const override { return input.fetchedWords(line); }
  ir::Values fetch(llvm::ArrayRef<ir::Value> row,
                   ir::Value column) const override {
    return input.fetch(row[0] + column, line);
  }
  ir::Values align(llvm::ArrayRef<ir::Value> fetched,
                   llvm::ArrayRef<ir::Value> row,
                   ir::Value column) const override {
    return input.align(fetched, row[0] + column, line);
  }
  Place placeOf(llvm::ArrayRef<ir::Value> row, ir::Value column) const override;

private:
  Input input;
  Line line;
  ir::Value firstRow, rowLength;
  llvm::ArrayRef<ir::Value> walk;
};

/// Replaces the elements from `extent` on by the operand's zero. The line is at
/// `position`, and so are all its elements unless it `runsAlongK`.
void zeroPastK(const GemmOperand &operand, ir::Values &words,
               ir::Value position, ir::Value extent, bool runsAlongK);

/// Brings one operand's tiles from memory to shared memory: through registers,
/// or by asynchronous copies.
///
/// Along m and n, lines past the edge repeat the last one: they only reach
/// results that are never stored. Along k they must be zero.
class TileLoader {
public:
  enum Side : bool { Lhs, Rhs };
  /// Where the tile lies along m or n.
  struct Span {
    ir::Value origin, extent;
    Boundary boundary;
  };

  /// Along k, everything from `extentK` on reads as zero.
  TileLoader(const TileStaging &staging, Side side, const MatrixSource &source,
             Span span, ir::Value extentK);

  uint32_t fetchedWords() const {
    return isAsync() ? 0 : linesPerThread * source.fetchedWords();
  }
  /// Starts to load the tile at `step` along k, whose `boundary` says whether
  /// it can pass the end. Asynchronous copies go to the stage of the main
  /// loop's step `stage`, and return no registers.
  ir::Values load(ir::Value step, Boundary boundary, ir::Value stage) const;
  /// Realigns, converts and stores what `load` returned.
  void toShared(llvm::ArrayRef<ir::Value> fetched, ir::Value step,
                Boundary boundary) const;

private:
  bool isAsync() const { return tile.stages > 1; }
  void copy(ir::Value step, ir::Value stage) const;
  /// Leaves out the threads whose line number `i` lies past the tile.
  void whenOnTile(uint32_t i, llvm::function_ref<void()> body) const;
  ir::Value rowOfThread() const;
  ir::Value row(uint32_t i) const;
  ir::Value lineInRow(uint32_t i) const;
  ir::Value alongK(uint32_t i, ir::Value step) const;
  std::pair<ir::Values, ir::Value> locate(uint32_t i, ir::Value step,
                                          Boundary boundary) const;

  ir::Builder &k;
  const TileStaging &staging;
  const MatrixSource &source;
  const GemmOperand &operand;
  SharedTile tile;
  bool rowsRunAlongK;
  Span span;
  ir::Value extentK;
  /// A line here is what one fetch gives: `parts` of the tile's.
  uint32_t parts, line, linesPerRow, linesPerThread;
  std::vector<ir::Values> fixedRows;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_TILELOADER_H
