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

TileLoader::TileLoader(const MmaEngine &engine, Side side,
                       const MatrixSource &source, Span span, Value extentK)
    : k(engine.k), engine(engine), source(source),
      operand(side == Lhs ? engine.operands.lhs : engine.operands.rhs),
      tile(side == Lhs ? engine.lhs : engine.rhs),
      rowsRunAlongK(side == Lhs || engine.gemm.transposed), span(span),
      extentK(extentK), parts(source.linesPerFetch()),
      line(engine.tiling.line * parts), linesPerRow(tile.linesPerRow / parts),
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
      zeroPastK(words, alongK(i, step));
    whenOnTile([&] {
      size_t size = words.size() / parts;
      for (uint32_t j = 0; j < parts; ++j)
        k.store(engine.memory, tile.lineAt(row(i), lineInRow(i) * parts) + j,
                engine.toStaged(operand,
                                llvm::ArrayRef(words).slice(j * size, size)));
    });
  }
}

void TileLoader::copy(Value step, Value stage) const {
  whenOnTile([&] {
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
        copyAsync(engine.memory, to, from.buffer, from.line, wanted);
        continue;
      }
      // A copy can fill only with zeros.
      k.when(wanted, [&] {
        copyAsync(engine.memory, to, from.buffer, from.line,
                  k.number(Type::Bool, 1));
      });
      k.when(!wanted, [&] {
        k.store(engine.memory, to, Values(4, operand.zeroWord()));
      });
    }
  });
}

void TileLoader::whenOnTile(llvm::function_ref<void()> body) const {
  if (tile.rows * linesPerRow < k.localSize())
    k.when(k.threadId() < tile.rows * linesPerRow, body);
  else
    body();
}

Value TileLoader::row(uint32_t i) const {
  return k.threadId() / linesPerRow % tile.rows +
         i * k.localSize() / linesPerRow;
}

Value TileLoader::lineInRow(uint32_t i) const {
  return k.threadId() % linesPerRow + i * k.localSize() % linesPerRow;
}

Value TileLoader::alongK(uint32_t i, Value step) const {
  return step * engine.tiling.tileK +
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

void TileLoader::zeroPastK(Values &words, Value position) const {
  uint32_t size = byteSize(operand.type);
  for (auto [i, word] : llvm::enumerate(words)) {
    Value keep = k.u32(0);
    for (uint32_t byte = 0; byte < 4; byte += size) {
      Value at = position + (rowsRunAlongK ? (i * 4 + byte) / size : 0);
      keep = select(at < extentK, llvm::maxUIntN((byte + size) * 8), keep);
    }
    word = (word & keep) | (operand.zeroWord() & (keep ^ ~0u));
  }
}
