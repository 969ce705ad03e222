//===- PackFragments.cpp - A rhs as matrix units hold it ------------------===//

#include "Kernels/Matmul/PackFragments.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Matmul/TileLoader.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

/// A thread takes a quarter of a span's columns, and a quarter of a fragment's
/// rows.
static constexpr uint32_t kQuad = 4;

const char *PackFragmentsKey::whyInvalid() const {
  if ((span != kSide && span != 2 * kSide) || rank > kMaxRank)
    return "a span has 16 or 32 columns, and a walk at most 6 axes";
  return whyInvalidLines(span / kQuad, alignment, workgroup, 2);
}

void PackFragmentsKey::build(Builder &k, const Constants<Value> &c) const {
  uint32_t columns = span / kQuad, fragments = span / kSide;
  Value spans = divideCeil(c.n, span),
        depth =
            dealsK ? divideCeil(c.k, 2 * kSide) * 2 : divideCeil(c.k, kSide);
  Values at = unflatten(k.workgroupId() * workgroup + k.threadId(),
                        {k.u32(kQuad), k.u32(kQuad), spans, depth});
  Value left = at[2] * span + at[1] * columns,
        top = dealsK ? at[3] / 2 * (2 * kSide) + at[0] * 8 + at[3] % 2 * 4
                     : at[3] * kSide + at[0] * 2,
        batch = at[4];

  Value rows = transposed ? c.n : c.k, length = transposed ? c.k : c.n;
  Line line{transposed ? 2 : columns};
  line.alignment = std::min(line.length, alignment);
  StoredMatrix rhs(Input(k, 0, ElementType::U16), line, batch * rows, length,
                   c.walk);
  auto read = [&](Value row, Value first) {
    Values start = rhs.openRow(min(row, rows - 1));
    Value inside = min(first, (length - 1) / line.length * line.length);
    Values elements =
        decode(ElementType::U16,
               rhs.align(rhs.fetch(start, inside), start, inside), line.length);
    for (auto [i, element] : llvm::enumerate(elements))
      element = select((row < rows) & (first + i < length), element, 0);
    return elements;
  };

  k.when(batch < c.batch, [&] {
    // For each column, the four elements that one lane holds.
    std::vector<Values> held(columns);
    for (uint32_t block : {0, dealsK ? 2 : 8}) {
      for (uint32_t j = 0; transposed && j < columns; ++j)
        held[j].append(read(left + j, top + block));
      for (uint32_t i = 0; !transposed && i < 2; ++i)
        for (auto [column, element] :
             llvm::zip_equal(held, read(top + block + i, left)))
          column.push_back(element);
    }
    Value first =
        ((batch * spans + at[2]) * depth + at[3]) * (fragments * kLanes) +
        at[1] * (2 * kQuad) + at[0];
    for (uint32_t fragment = 0; fragment < fragments; ++fragment)
      for (uint32_t odd : {0, 1}) {
        Values elements = held[fragment * 4 + odd];
        elements.append(held[fragment * 4 + 2 + odd]);
        k.store(1, first + (fragment * kLanes + odd * kQuad),
                encode(ElementType::U16, elements));
      }
  });
}

std::array<Values, 2> tosagpu::resultLinesOf(llvm::ArrayRef<Value> span) {
  std::array<Values, 2> lines;
  for (Value fragment : span)
    for (auto [index, part] : llvm::enumerate(partsOf(fragment)))
      lines[index / 2 % 2].push_back(part);
  return lines;
}

PackedRhs tosagpu::packFragments(Planner &planner, const StoredRows &rhs,
                                 const GemmShape &shape, uint32_t span,
                                 bool dealsK) {
  constexpr int64_t kSide = PackFragmentsKey::kSide;
  int64_t blocks = shape.batch * ceilDiv(shape.n, span) *
                   static_cast<int64_t>(
                       llvm::alignTo(ceilDiv(shape.k, kSide), dealsK ? 2 : 1));
  Tensor packed = planner.add({{blocks, kSide * span}, rhs.tensor.type});
  packed.settled = rhs.tensor.origin == Tensor::Origin::Constant;
  PackFragmentsKey key{span,
                       rhs.transposed,
                       alignmentOf(rhs.transposed ? shape.k : shape.n,
                                   rhs.transposed ? 2 : span / kQuad),
                       rhs.rank(),
                       planner.workgroupSize(),
                       dealsK};
  return {packed, planner.launch(key,
                                 {u32(shape.batch), u32(shape.n), u32(shape.k),
                                  rhs.constants()},
                                 ceilDiv(blocks * kQuad * kQuad, key.workgroup),
                                 {rhs.tensor, packed}, {.reusable = true})};
}
