//===- Move.cpp - Bit-exact strided copies --------------------------------===//

#include "Kernels/Move/Move.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *MoveKey::whyInvalid() const {
  if (type != bitsType(type))
    return "a move takes an integer type";
  if (destination != Access::Linear && destination != Access::Run)
    return "the destination must be linear or a run";
  if (rank > 2 * kMaxRank || (rank == 0 && (source != Access::Linear ||
                                            destination != Access::Linear)))
    return "a strided view needs a rank from 1 to 12";
  if (const char *reason = mapping.whyInvalid(byteSize(type)))
    return reason;
  if (tile &&
      (!isPowerOfTwoUpTo(tile, 128) || rank < 2 || byteSize(type) > 4 ||
       source != Access::Run || destination != Access::Run ||
       tile < mapping.line ||
       tile * tile != mapping.line * mapping.unroll * mapping.workgroup))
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
    if (key.source == Access::Splat)
      return encode(key.type, Values(line.length, input.load(source(first))));
    Values elements;
    for (uint32_t i = 0; i < line.length; ++i)
      elements.push_back(input.load(source(min(first + i, c.count - 1))));
    return encode(key.type, elements);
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
  for (uint32_t i = 0; i < mapping.unroll; ++i) {
    auto [row, column] = position(i);
    Values at = origin;
    at[0] = min(at[0] + row, c.extents[0] - 1);
    at[1] = min(at[1] + column, c.extents[1] - line.length);
    lines.push_back(Input(k, 0, key.type).load(place(c.from, at), line));
  }
  for (uint32_t i = 0; i < mapping.unroll; ++i) {
    auto [row, column] = position(i);
    for (auto [j, value] : llvm::enumerate(lines[i]))
      k.store(square, row * pitch + column + j, {value.as(Type::U32)});
  }
  k.barrier();

  for (uint32_t i = 0; i < mapping.unroll; ++i) {
    auto [row, column] = position(i);
    Values transposed, at = origin;
    for (uint32_t j = 0; j < line.length; ++j)
      transposed.push_back(
          k.load(square, (column + j) * pitch + row)[0].as(Type::I32));
    at[0] = at[0] + column;
    at[1] = at[1] + row;
    k.when(inGrid & (at[0] < c.extents[0]) & (at[1] < c.extents[1]), [&] {
      Output(k, 1, key.type).store(place(c.to, at), line, transposed);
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

namespace {

/// The tensors of a move, by their place in its walk.
enum Side : size_t { From, To };

/// See `Layout::takeStart`.
StridedView rebased(StridedView view, llvm::ArrayRef<int64_t> box,
                    uint32_t run = kMaxLine) {
  Layout layout{Shape(box), view.strides, view.offset};
  view.tensor.start += layout.takeStart(view.tensor.type, run);
  view.offset = layout.offset;
  return view;
}

struct MovePlanner {
  Planner &planner;
  llvm::ArrayRef<int64_t> box;
  StridedView from, to;
  Walk walk;
  int64_t count;

  Candidate launch(const MoveKey &key, uint64_t workgroups) const {
    uint32_t line = key.mapping.line;
    bool gathers = key.source == Access::Splat || key.source == Access::Each;
    StridedView source = rebased(from, box, gathers ? 1 : line),
                destination = rebased(to, box, line);
    MoveKey::Constants<uint32_t> constants{u32(count)};
    if (key.rank) {
      constants.extents = extentsOf(walk);
      constants.from = {u32(source.offset), stridesIn(walk, From)};
      constants.to = {u32(destination.offset), stridesIn(walk, To)};
    }
    return planner.launch(key, constants, workgroups,
                          {source.tensor.asBits(), destination.tensor.asBits()},
                          {.partial = count != to.tensor.elements(),
                           .bytesMoved = 2 * count * byteSize(key.type)});
  }

  /// A tiled transpose, if the sides are consecutive along different long axes.
  std::optional<Candidate> tiled(ElementType type, uint32_t tile) const {
    constexpr int64_t kShortestSide = 16;
    MovePlanner transposed = *this;
    auto *across = llvm::find_if(transposed.walk, [](const WalkAxis &axis) {
      return axis.strides[From] == 1;
    });
    if (byteSize(type) > 4 || across == transposed.walk.end() ||
        across == transposed.walk.begin() || walk[0].strides[To] != 1 ||
        std::min(walk[0].extent, across->extent) <
            std::max<int64_t>(kShortestSide, tile / 2 + 1))
      return std::nullopt;
    std::rotate(transposed.walk.begin() + 1, across, across + 1);

    uint32_t workgroup = planner.workgroupSize();
    Vectorization line =
        Vectorization().within(16, type).atMost(tile * tile / workgroup);
    line.dividing(from.offset).dividing(to.offset);
    uint64_t workgroups = 1;
    for (auto [i, axis] : llvm::enumerate(transposed.walk)) {
      line.dividing(i == 1 ? axis.extent : axis.strides[From]);
      line.dividing(i == 0 ? axis.extent : axis.strides[To]);
      workgroups *= ceilDiv(axis.extent, i < 2 ? tile : 1);
    }
    Mapping mapping{line.length(), tile * tile / workgroup / line.length(),
                    workgroup};
    return transposed.launch(
        {type, u32(walk.size()), Access::Run, Access::Run, tile, mapping},
        workgroups);
  }

  Candidate strided(ElementType type) const {
    MoveKey key{type};
    uint32_t line = Vectorization().within(16, type).length();
    // A whole tensor takes lines that cross its rows. A part of one cannot.
    if (count != to.tensor.elements() ||
        accessFor(walk, To, to.offset, line) != Access::Linear) {
      key.destination = Access::Run;
      line = runLength(walk, To, to.offset, line);
    }
    key.source = accessFor(walk, From, from.offset, line);
    if (key.source != Access::Linear || key.destination != Access::Linear)
      key.rank = walk.size();
    key.mapping =
        mappingFor(count, line, byteSize(type), planner.workgroupSize());
    return launch(key, workgroupsFor(count, key.mapping));
  }
};

} // namespace

Candidates tosagpu::moveCandidates(Planner &planner,
                                   llvm::ArrayRef<int64_t> box,
                                   const StridedView &from,
                                   const StridedView &to) {
  MovePlanner move{planner,
                   box,
                   rebased(from, box),
                   rebased(to, box),
                   collapse(box, {from.strides, to.strides}),
                   llvm::product_of(box)};
  ElementType type = from.tensor.asBits().type;
  // All move the same bytes, so the first that the target can run wins.
  Candidates candidates;
  for (uint32_t tile : {64, 32})
    if (std::optional<Candidate> tiled = move.tiled(type, tile))
      candidates.push_back(*tiled);
  candidates.push_back(move.strided(type));
  return candidates;
}
