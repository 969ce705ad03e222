//===- Scatter.cpp - Rows placed by indices -------------------------------===//

#include "Kernels/Move/Scatter.h"

#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *ScatterKey::whyInvalid() const {
  if (type != bitsType(type) || index != bitsType(index))
    return "a scatter takes integer types";
  return mapping.whyInvalid(byteSize(type));
}

namespace {
/// The row that an index names, counted through all the batches.
struct NamedRow {
  NamedRow(Value index, Value pick, const auto &c)
      : row(pick / c.picks * c.rows + index.to(Type::U32)),
        inTable((index >= 0) & (index < c.rows.to(index.type()))) {}

  Value isInWindow(Value first) const {
    return inTable & (row - first < kScatterWindow);
  }

  Value row, inTable;
};
} // namespace

void ScatterKey::build(Builder &k, const Constants<Value> &c) const {
  Line line{mapping.line};
  // Whether and where to store follow the words, so that all the loads of a
  // thread are in flight together.
  auto read = [&](Value first) {
    Values words = Input(k, 0, type).loadWords(first, line);
    Value pick = first / c.channels;
    NamedRow to(Input(k, 1, index).load(pick), pick, c);
    Value stores = repeats ? to.isInWindow(c.window) : to.inTable;
    if (repeats) {
      Value winner = k.load(2, select(stores, to.row - c.window, 0), 1)[0];
      stores = stores & (winner == pick);
    }
    words.append({stores, to.row});
    return words;
  };
  auto write = [&](Value first, llvm::ArrayRef<Value> words) {
    k.when(words.end()[-2], [&] {
      Output(k, buffers().reads, type)
          .storeWords(words.back() * c.channels + first % c.channels, line,
                      words.drop_back(2));
    });
  };
  mapLines(k, mapping, c.count, read, write);
}

std::vector<ScatterKey> ScatterKey::variants() {
  using enum ElementType;
  std::vector<ScatterKey> keys;
  for (ElementType type : {I8, I16, I32, I64}) {
    keys.push_back({type, I32, {.line = 4}});
    keys.push_back({type, I64, {.line = 1, .unroll = 2}, /*repeats=*/true});
  }
  return keys;
}

const char *ScatterWinnersKey::whyInvalid() const {
  if (index != bitsType(index))
    return "a scatter takes integer types";
  return whyInvalidLines(1, 1, workgroup, byteSize(index));
}

void ScatterWinnersKey::build(Builder &k, const Constants<Value> &c) const {
  Value pick = k.workgroupId() * workgroup + k.threadId();
  NamedRow to(Input(k, 0, index).load(min(pick, c.count - 1)), pick, c);
  // Clearing is atomic too, since plain stores to one word would be a race.
  k.when((pick < c.count) & to.isInWindow(c.window), [&] {
    k.update(clear ? Opcode::AtomicAnd : Opcode::AtomicMax, 1,
             to.row - c.window, clear ? k.u32(0) : pick);
  });
}

std::vector<ScatterWinnersKey> ScatterWinnersKey::variants() {
  return {{ElementType::I32, /*clear=*/true}, {ElementType::I64}};
}

Candidates tosagpu::scatterCandidates(Planner &planner, const Tensor &table,
                                      const Tensor &indices,
                                      const Tensor &input, bool mayRepeat) {
  auto count = u32(input.elements());
  auto rows = u32(table.shape[1]), picks = u32(indices.shape[1]);
  auto channels = u32(table.shape[2]);

  ScatterKey key{table.asBits().type, indices.asBits().type};
  uint32_t line =
      Vectorization().within(16, key.type).dividing(channels).length();
  key.mapping =
      mappingFor(count, line, byteSize(key.type), planner.workgroupSize());
  key.repeats = mayRepeat;

  auto store = [&](uint32_t window, llvm::ArrayRef<Tensor> operands) {
    return planner.launch(key, {count, rows, picks, channels, window},
                          workgroupsFor(count, key.mapping), operands,
                          {.bytesMoved = 2 * input.bytes() + indices.bytes()});
  };

  // No launch is `partial`: each overwrites some of what an earlier one wrote,
  // and so must wait for it.
  if (!mayRepeat)
    return {store(0, {input.asBits(), indices, table.asBits()})};

  Candidate all;
  int64_t allRows = table.shape[0] * rows;
  Tensor winners = planner.add(
      {{std::min<int64_t>(allRows, kScatterWindow)}, ElementType::I32});
  for (int64_t window = 0; window < allRows; window += kScatterWindow) {
    for (bool clear : {true, false})
      all = all +
            planner.launch(
                ScatterWinnersKey{key.index, clear, planner.workgroupSize()},
                {u32(indices.elements()), rows, picks, u32(window)},
                ceilDiv(indices.elements(), planner.workgroupSize()),
                {indices, winners}, {.bytesMoved = 2 * indices.bytes()});
    all = all + store(u32(window),
                      {input.asBits(), indices, winners, table.asBits()});
  }
  return {all};
}
