//===- PlanMaps.cpp - Launching casts and moves ---------------------------===//

#include "Launch/Plans.h"

using namespace tosagpu;

bool tosagpu::planCast(Planner &planner, const Tensor &input,
                       const Tensor &result) {
  int64_t count = result.elements();
  CastKey key{input.type, result.type,
              mappingFor(count, lineFor({input.type, result.type}),
                         std::max(byteSize(input.type), byteSize(result.type)),
                         planner.workgroupSize())};
  return planner.launch(key, {u32(count)}, workgroupsFor(count, key.mapping),
                        {input, result}, {.keepSubnormals = true});
}

namespace {

/// The tensors of a move, by their place in its walk.
enum Side : size_t { From, To };

struct MovePlanner {
  Planner &planner;
  const StridedView &from, &to;
  Walk walk;
  int64_t count;

  bool launch(const MoveKey &key, uint64_t workgroups) const {
    MoveKey::Constants<uint32_t> constants{u32(count)};
    if (key.rank) {
      constants.extents = extentsOf(walk);
      constants.from = {u32(from.offset), stridesIn(walk, From)};
      constants.to = {u32(to.offset), stridesIn(walk, To)};
    }
    return planner.launch(key, constants, workgroups,
                          {from.tensor.asBits(), to.tensor.asBits()},
                          {.partial = count != to.tensor.elements(),
                           .bytesMoved = 2 * count * byteSize(key.type)});
  }

  /// Pays when the two sides are consecutive along different, long axes.
  bool tiled(ElementType type, uint32_t tile) const {
    constexpr int64_t kShortestSide = 16;
    MovePlanner turned = *this;
    auto *across = llvm::find_if(turned.walk, [](const WalkAxis &axis) {
      return axis.strides[From] == 1;
    });
    if (byteSize(type) > 4 || across == turned.walk.end() ||
        across == turned.walk.begin() || walk[0].strides[To] != 1 ||
        std::min(walk[0].extent, across->extent) <
            std::max<int64_t>(kShortestSide, tile / 2 + 1))
      return false;
    std::rotate(turned.walk.begin() + 1, across, across + 1);

    uint32_t workgroup = planner.workgroupSize();
    Vectorization line =
        Vectorization().within(16, type).atMost(tile * tile / workgroup);
    line.dividing(from.offset).dividing(to.offset);
    uint64_t workgroups = 1;
    for (auto [i, axis] : llvm::enumerate(turned.walk)) {
      line.dividing(i == 1 ? axis.extent : axis.strides[From]);
      line.dividing(i == 0 ? axis.extent : axis.strides[To]);
      workgroups *= ceilDiv(axis.extent, i < 2 ? tile : 1);
    }
    Mapping mapping{line.length(), tile * tile / workgroup / line.length(),
                    workgroup};
    return turned.launch(
        {type, u32(walk.size()), Access::Run, Access::Run, tile, mapping},
        workgroups);
  }

  bool strided(ElementType type) const {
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

bool tosagpu::planMove(Planner &planner, llvm::ArrayRef<int64_t> box,
                       const StridedView &from, const StridedView &to) {
  MovePlanner move{planner, from, to, collapse(box, {from.strides, to.strides}),
                   llvm::product_of(box)};
  ElementType type = from.tensor.asBits().type;
  return move.tiled(type, 64) || move.tiled(type, 32) || move.strided(type);
}
