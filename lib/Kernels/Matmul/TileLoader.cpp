//===- TileLoader.cpp - From memory to a tile in shared memory ------------===//

#include "Kernels/Matmul/TileLoader.h"

#include "KernelIR/Async.h"
#include "Kernels/Common/Map.h"

using namespace tosagpu;
using namespace tosagpu::ir;

Values StoredMatrix::openRow(Value row) const {
  return {walk.empty() ? firstRow * rowLength + row * rowLength
                       : follow(walk, firstRow + row)};
}

MatrixSource::Place StoredMatrix::placeOf(llvm::ArrayRef<Value> row,
                                          Value column) const {
  return {input.bufferIndex(), row[0] / line.length + column / line.length,
          column.builder().number(Type::Bool, 1)};
}

static Value inside(Value index, Value extent, uint32_t unit,
                    Boundary boundary) {
  return boundary == Boundary::Masked ? min(index, (extent - 1) / unit * unit)
                                      : index;
}

TileLoader::TileLoader(const TileStaging &staging, Side side,
                       const MatrixSource &source, Span span, Value extentK)
    : k(staging.k), staging(staging), source(source),
      operand(side == Lhs ? staging.operands.lhs : staging.operands.rhs),
      tile(side == Lhs ? staging.lhs : staging.rhs),
      rowsRunAlongK(side == Lhs || staging.gemm.transposed), span(span),
      extentK(extentK), parts(source.linesPerFetch()),
      line(staging.tiling.line * parts), linesPerRow(tile.linesPerRow / parts),
      linesPerThread(llvm::divideCeil(tile.rows * linesPerRow, k.localSize())) {
  for (uint32_t i = 0; rowsRunAlongK && i < linesPerThread; ++i)
    fixedRows.push_back(source.openRow(
        inside(span.origin + row(i), span.extent, 1, span.boundary)));
}

Values TileLoader::load(Value step, Boundary boundary, Value stage) const {
  if (isAsync()) {
    copy(step, stage);
    return {};
  }
  Values words;
  for (uint32_t i = 0; i < linesPerThread; ++i) {
    auto [row, column] = locate(i, step, boundary);
    words.append(source.fetch(row, column));
  }
  return words;
}

void TileLoader::toShared(llvm::ArrayRef<Value> fetched, Value step,
                          Boundary boundary) const {
  uint32_t count = source.fetchedWords();
  for (uint32_t i = 0; !isAsync() && i < linesPerThread; ++i) {
    auto [sourceRow, column] = locate(i, step, boundary);
    Values words =
        source.align(fetched.slice(i * count, count), sourceRow, column);
    if (boundary == Boundary::Masked)
      zeroPastK(operand, words, alongK(i, step), extentK, rowsRunAlongK);
    whenOnTile(i, [&] {
      size_t size = words.size() / parts;
      for (uint32_t j = 0; j < parts; ++j)
        k.store(staging.memory, tile.lineAt(row(i), lineInRow(i) * parts) + j,
                staging.toStaged(operand,
                                 llvm::ArrayRef(words).slice(j * size, size)));
    });
  }
}

void TileLoader::copy(Value step, Value stage) const {
  whenOnTile(0, [&] {
    for (uint32_t i = 0; i < linesPerThread; ++i) {
      auto [sourceRow, column] = locate(i, step, Boundary::Unchecked);
      MatrixSource::Place from = source.placeOf(sourceRow, column);
      Value wanted = from.inside & (alongK(i, step) < extentK);
      // Eight rows on, a swizzle repeats, so those lines share a register.
      uint32_t period = tile.swizzled
                            ? llvm::divideCeil(8 * linesPerRow, k.localSize())
                            : linesPerThread;
      Value to = tile.lineAt(row(i % period), lineInRow(i % period)) +
                 tile.stageOf(stage) + i / period * period * k.localSize();
      if (!operand.zeroPoint) {
        copyAsync(staging.memory, to, from.buffer, from.line, wanted);
        continue;
      }
      // A copy can fill only with zeros.
      k.when(wanted, [&] {
        copyAsync(staging.memory, to, from.buffer, from.line,
                  k.number(Type::Bool, 1));
      });
      k.when(!wanted, [&] {
        k.store(staging.memory, to, Values(4, operand.zeroWord()));
      });
    }
  });
}

void TileLoader::whenOnTile(uint32_t i, llvm::function_ref<void()> body) const {
  if ((i + 1) * k.localSize() > tile.rows * linesPerRow)
    k.when(rowOfThread() + i * k.localSize() / linesPerRow < tile.rows, body);
  else
    body();
}

/// Eight neighbouring threads store at once. Short rows that follow one another
/// would meet on a bank, since they are padded, so those threads skip some.
Value TileLoader::rowOfThread() const {
  constexpr uint32_t kBankLines = 8;
  Value row = k.threadId() / linesPerRow;
  if (!staging.tiling.cooperative() || tile.pitch % 2 == 0 || parts > 1 ||
      linesPerRow >= kBankLines || k.localSize() % (kBankLines * linesPerRow))
    return row;
  uint32_t together = kBankLines / linesPerRow;
  return row / kBankLines * kBankLines + row % together * linesPerRow +
         row % kBankLines / together;
}

Value TileLoader::row(uint32_t i) const {
  Value row = rowOfThread() + i * k.localSize() / linesPerRow;
  return (i + 1) * k.localSize() > tile.rows * linesPerRow ? row % tile.rows
                                                           : row;
}

Value TileLoader::lineInRow(uint32_t i) const {
  return k.threadId() % linesPerRow + i * k.localSize() % linesPerRow;
}

Value TileLoader::alongK(uint32_t i, Value step) const {
  return step * staging.tiling.tileK +
         (rowsRunAlongK ? lineInRow(i) * line : row(i));
}

std::pair<Values, Value> TileLoader::locate(uint32_t i, Value step,
                                            Boundary boundary) const {
  if (rowsRunAlongK)
    return {fixedRows[i], inside(alongK(i, step), extentK, line, boundary)};
  return {source.openRow(inside(alongK(i, step), extentK, 1, boundary)),
          inside(span.origin + lineInRow(i) * line, span.extent, line,
                 span.boundary)};
}

void tosagpu::zeroPastK(const GemmOperand &operand, Values &words,
                        Value position, Value extent, bool runsAlongK) {
  uint32_t size = byteSize(operand.type);
  for (auto [i, word] : llvm::enumerate(words)) {
    Value keep = operand.k.u32(0);
    for (uint32_t byte = 0; byte < 4; byte += size) {
      Value at = position + (runsAlongK ? (i * 4 + byte) / size : 0);
      keep = select(at < extent, llvm::maxUIntN((byte + size) * 8), keep);
    }
    word = (word & keep) | (operand.zeroWord() & (keep ^ ~0u));
  }
}
