//===- AttentionTile.cpp - One workgroup's share of an attention ----------===//

#include "Kernels/Attention/AttentionTile.h"

#include "Kernels/Attention/MaskSummary.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Common/ThreadGroup.h"

using namespace tosagpu;
using namespace tosagpu::ir;

AttentionTile::AttentionTile(Builder &k, const AttentionCore &core,
                             const AttentionCore::Constants<Value> &c,
                             uint32_t tileM, uint32_t tileN,
                             const Output &output)
    : k(k), core(core), c(c), tileN(tileN), output(output) {
  Value down = divideCeil(c.m, tileM);
  Values at = unflatten(k.workgroupId(),
                        {divideCeil(c.width, core.tileWidth), c.splits});
  left = at[0] * core.tileWidth;
  split = at[1];
  isSpare = at[2] >= c.batch * down;
  // Workgroups that run together keep to a few heads, whose keys then stay in
  // the cache. Later queries tend to see more keys, so they start first.
  constexpr uint32_t kHeadsTogether = 16;
  auto [matrix, fromEnd] =
      inBands(min(at[2], c.batch * down - 1), c.batch, down, kHeadsTogether);
  batch = matrix;
  head = c.heads.empty() ? batch : follow(c.heads, batch);
  top = (down - 1 - fromEnd) * tileM;

  auto [first, end] = findKeys(tileM);
  Value begin = min(first, end) / tileN, stop = divideCeil(end, tileN);
  Value share = divideCeil(stop - begin, c.splits);
  firstTile = min(begin + split * share, stop);
  tiles = min(stop - firstTile, share);
}

std::pair<Value, Value> AttentionTile::findKeys(uint32_t tileM) const {
  if (core.mask.empty())
    return {k.u32(0), c.n};
  auto cover = [](llvm::ArrayRef<Value> a, llvm::ArrayRef<Value> b) {
    return Values{min(a[0], b[0]), max(a[1], b[1])};
  };
  // Each subgroup reads all the rows, which spares a barrier.
  uint32_t subgroup = k.features().subgroupSize;
  ThreadGroup group{subgroup ? subgroup : k.localSize()};
  Values hull{c.n, k.u32(0)};
  for (uint32_t row = 0; row < tileM; row += group.size)
    hull = cover(hull, visibleTo(min(row + group.member(k), tileM - 1)));
  hull = reduceGroup(k, group, hull, cover);
  return {sameInWorkgroup(hull[0]), sameInWorkgroup(hull[1])};
}

Value AttentionTile::queryOf(Value row) const {
  return c.queries.empty() ? rowOf(row) * c.k : follow(c.queries, rowOf(row));
}

Values AttentionTile::visibleTo(Value row) const {
  if (core.mask.empty())
    return {k.u32(0), c.n, k.u32(0)};
  return k.load(core.buffers().reads - 1, follow(c.summary, rowOf(row)),
                MaskSummaryKey::kWords);
}

Value AttentionTile::steps() const {
  return min(max(tiles, 1), divideCeil(divideCeil(c.n, tileN), c.splits));
}

/// `body` gets the row of the output.
void AttentionTile::whenInside(Value row,
                               llvm::function_ref<void(Value)> body) const {
  k.when((top + row < c.m) & !isSpare,
         [&] { body(rowOf(row) * c.splits + split); });
}

void AttentionTile::store(Value row, Value column,
                          llvm::ArrayRef<Value> line) const {
  whenInside(row, [&](Value stored) {
    k.when(left + column < c.width, [&] {
      output.store(stored * c.width + left + column, {u32(line.size())}, line);
    });
  });
}

void AttentionTile::storeStatistics(Value row, Value maximum, Value sum) const {
  whenInside(row, [&](Value stored) {
    k.when(left == 0, [&] {
      k.store(k.buffers().reads, stored,
              {maximum.as(Type::U32), sum.as(Type::U32)});
    });
  });
}
