//===- Splice.cpp - Lines spliced from the rows that they cross -----------===//

#include "Kernels/Move/Splice.h"

using namespace tosagpu;
using namespace tosagpu::ir;

/// Widens each of the lowest bits of `flags` to an element of `size` bytes.
static Value maskOfWord(Value flags, uint32_t size) {
  // The product moves flag i to the lowest bit of element i, without carries.
  uint32_t bits = size * 8, spread = 0, lowest = 0;
  for (uint32_t i = 0; i < 4 / size; ++i) {
    spread |= 1u << (i * (bits - 1));
    lowest |= 1u << (i * bits);
  }
  return (((flags & llvm::maxUIntN(4 / size)) * spread) & lowest) *
         llvm::maxUIntN(bits);
}

/// Takes elements `from` up to `to` of `piece`, and the others of `words`.
static Values overlay(Values words, llvm::ArrayRef<Value> piece, Value from,
                      Value to, uint32_t size, uint32_t alignment) {
  Value flags = ((1 << to) - 1) >> from << from;
  for (auto [i, word] : llvm::enumerate(words)) {
    Value mine = flags >> (i * 4 / size);
    word = alignment * size >= 4
               ? select((mine & 1) != 0, piece[i], word)
               : word ^ ((word ^ piece[i]) & maskOfWord(mine, size));
  }
  return words;
}

Values SplicedRows::load(Value first,
                         llvm::function_ref<Stretch(Value)> stretchOf) const {
  Line shape{line, splice.alignment};
  Values words = background;
  for (uint32_t i = 0; i < splice.pieces; ++i) {
    Value row = first / columns + i;
    // The last line may run past the last row. That part is not stored.
    Stretch stretch = stretchOf(i ? min(row, rows - 1) : row);
    // The column of the line's first element, negative in all but its own row.
    Value column = (first - row * columns).as(Type::I32);
    Value start = (stretch.source - stretch.begin).as(Type::I32) + column;
    if (words.empty()) {
      words = input.loadWords(start.as(Type::U32), shape);
      continue;
    }

    auto inLine = [&](Value edge) {
      return min(max(edge.as(Type::I32) - column, 0), line).as(Type::U32);
    };
    Value from = inLine(stretch.begin), to = inLine(stretch.end);
    // Threads that need nothing of this row all read one place. That is nearly
    // free, and unlike a branch it leaves every load in flight together.
    Values piece = input.loadWords(select(from < to, start, 0), shape);
    words = overlay(words, piece, from, to, byteSize(type), splice.alignment);
  }
  return words;
}

uint32_t tosagpu::piecesOf(uint32_t line, int64_t columns) {
  int64_t latestStart = columns - alignmentOf(columns, line);
  return ceilDiv(latestStart + line, columns);
}

uint32_t tosagpu::splicedLine(ElementType type, int64_t columns) {
  uint32_t line = Vectorization().within(16, type).length();
  while (line * byteSize(type) > 4 && piecesOf(line, columns) > 2)
    line /= 2;
  return line;
}
