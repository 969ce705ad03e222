//===- Move.cpp - Bit-exact strided copies --------------------------------===//

#include "Kernels/Move/Move.h"

#include "Kernels/Common/Map.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *MoveKey::flaw() const {
  if (type != bitsType(type))
    return "a move takes an integer type";
  if (destination != Access::Linear && destination != Access::Run)
    return "the destination must be linear or a run";
  if (rank > 2 * kMaxRank || (rank == 0 && (source != Access::Linear ||
                                            destination != Access::Linear)))
    return "a strided view needs a rank from 1 to 12";
  if (const char *reason = mapping.flaw(byteSize(type)))
    return reason;
  if (tile && (!isPowerOfTwoUpTo(tile, 128) || rank < 2 || byteSize(type) > 4 ||
               source != Access::Run || destination != Access::Run ||
               tile < mapping.line ||
               tile * tile != mapping.line * mapping.depth * mapping.workgroup))
    return "a tile needs runs on two axes, and the workgroup must cover it";
  return nullptr;
}

static Value place(const MoveKey::View<Value> &view,
                   llvm::ArrayRef<Value> coordinates) {
  return view.offset + offsetOf(coordinates, view.strides);
}

static void buildStrided(Builder &k, const MoveKey &key,
                         const MoveKey::Constants<Value> &c) {
  Input input(k, 0, key.type);
  Output output(k, 1, key.type);
  Line line{key.mapping.line};
  auto coordinates = [&](Value index) {
    return unflatten(index, llvm::ArrayRef(c.extents).drop_back());
  };
  auto source = [&](Value index) { return place(c.from, coordinates(index)); };

  auto read = [&](Value first) {
    if (key.source == Access::Linear || key.source == Access::Run)
      return input.loadWords(key.source == Access::Run ? source(first) : first,
                             line);
    return encode(key.type, loadMapped(input, key.source, line.length, first,
                                       c.count, source));
  };
  if (key.destination == Access::Linear)
    return mapLines(k, key.mapping, c.count, output, read);
  mapLines(k, key.mapping, c.count, read,
           [&](Value first, llvm::ArrayRef<Value> words) {
             output.storeWords(place(c.to, coordinates(first)), line, words);
           });
}

/// Reads a tile along the source's rows and writes it along the destination's,
/// so that both sides move whole cache lines.
static void buildTiled(Builder &k, const MoveKey &key,
                       const MoveKey::Constants<Value> &c) {
  const Mapping &mapping = key.mapping;
  Line line{mapping.line};
  Values tiles(c.extents.begin(), c.extents.end());
  for (uint32_t axis : {0, 1})
    tiles[axis] = divideCeil(tiles[axis], key.tile);
  Values origin = unflatten(k.workgroupId(), tiles);
  Value inGrid = origin.pop_back_val() == 0;
  for (uint32_t axis : {0, 1})
    origin[axis] = origin[axis] * key.tile;

  // The row and column, within the tile, of a thread's line number `i`.
  auto position = [&](uint32_t i) {
    Value element = (k.threadId() + i * mapping.workgroup) * line.length;
    return std::pair(element / key.tile, element % key.tile);
  };
  // An odd pitch spreads a column over all banks.
  uint32_t pitch = key.tile + 1;
  Shared square = k.shared(key.tile * pitch);

  std::vector<Values> lines;
  for (uint32_t i = 0; i < mapping.depth; ++i) {
    auto [row, column] = position(i);
    Values at = origin;
    at[0] = min(at[0] + row, c.extents[0] - 1);
    at[1] = min(at[1] + column, c.extents[1] - line.length);
    lines.push_back(Input(k, 0, key.type).load(place(c.from, at), line));
  }
  for (uint32_t i = 0; i < mapping.depth; ++i) {
    auto [row, column] = position(i);
    for (auto [j, value] : llvm::enumerate(lines[i]))
      k.store(square, row * pitch + column + j, {value.as(Type::U32)});
  }
  k.barrier();

  for (uint32_t i = 0; i < mapping.depth; ++i) {
    auto [row, column] = position(i);
    Values turned, at = origin;
    for (uint32_t j = 0; j < line.length; ++j)
      turned.push_back(
          k.load(square, (column + j) * pitch + row)[0].as(Type::I32));
    at[0] = at[0] + column;
    at[1] = at[1] + row;
    k.when(inGrid & (at[0] < c.extents[0]) & (at[1] < c.extents[1]), [&] {
      Output(k, 1, key.type).store(place(c.to, at), line, turned);
    });
  }
}

void MoveKey::build(Builder &k, const Constants<Value> &c) const {
  (tile ? buildTiled : buildStrided)(k, *this, c);
}

std::vector<MoveKey> MoveKey::variants() {
  using enum Access;
  using enum ElementType;
  std::vector<MoveKey> keys;
  for (ElementType type : {I8, I16, I32, I64}) {
    for (uint32_t line : {1u, 4u}) {
      keys.push_back(
          {type, 0, Linear, Linear, 0, {line, 2, 128, Boundary::Masked}});
      keys.push_back({type, kMaxRank, Linear, Run, 0, {line}});
      for (Access source : {Run, Splat, Each})
        keys.push_back({type, kMaxRank, source, Linear, 0, {line}});
      if (type != I64)
        keys.push_back({type, 3, Run, Run, 32, {line, 8 / line, 128}});
    }
  }
  return keys;
}
