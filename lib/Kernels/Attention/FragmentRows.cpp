//===- FragmentRows.cpp - A subgroup's rows of Q, S and O -----------------===//

#include "Kernels/Attention/FragmentRows.h"

#include "KernelIR/Async.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using llvm::ArrayRef;

/// Q and O pass through a strip in blocks of so many lines of 16 bytes.
static constexpr uint32_t kBlockLines = 8;
/// In a known fragment four threads share a row, and each has two rows.
static constexpr uint32_t kQuad = 4, kRowsApart = 8, kParts = 8;

/// A spare line puts the rows on different banks.
static uint32_t pitchFor(uint32_t tileN, bool inRegisters) {
  return std::max(kBlockLines, inRegisters ? 0 : tileN / 4) + 1;
}

uint32_t FragmentRows::sharedBytes(uint32_t tileM, uint32_t tileN,
                                   bool inRegisters) {
  return tileM * pitchFor(tileN, inRegisters) * 16;
}

const char *FragmentRows::whyInvalid(uint32_t rows, uint32_t tileN,
                                     const MatrixUnit &unit,
                                     const Features &features) {
  uint32_t lanes = features.subgroupSize;
  if (!features.knowsFragmentsOf(unit) &&
      (lanes < kBlockLines || !isPowerOfTwoUpTo(rows, lanes) ||
       lanes > rows * kQuad || tileN % (lanes / rows * kLine)))
    return "one to four threads must share a row of scores, in whole lines";
  return nullptr;
}

FragmentRows::FragmentRows(const AttentionTile &tile, const MatrixUnit &unit,
                           uint32_t down)
    : k(tile.k), tile(tile), unit(unit), down(down), rows(down * unit.m),
      lanes(k.features().subgroupSize),
      pitch(pitchFor(tile.tileN, k.features().knowsFragmentsOf(unit))),
      inRegisters(k.features().knowsFragmentsOf(unit)),
      strips(k.shared(k.localSize() / lanes * rows * pitch, 4)),
      top(k.threadId() / lanes * rows), lane(k.threadId() % lanes) {
  k.useMatrixUnit(unit);
  share.group = {inRegisters ? kQuad : lanes / rows};
  share.line = inRegisters ? 2 : kLine;
  for (uint32_t row = 0; row < rows; row += inRegisters ? kRowsApart : rows) {
    mine.push_back(lane / share.group.size + row);
    share.rows.push_back(top + mine.back());
  }
}

Value FragmentRows::lineAt(Operand row, Operand line) const {
  return (top + row) * pitch + line;
}

Values FragmentRows::loadQueries(uint32_t tileK) const {
  Input queries(k, AttentionCore::Queries, unit.operand);
  constexpr uint32_t kBlock = kBlockLines * kLine;
  uint32_t rowsAtOnce = lanes / kBlockLines, across = tileK / unit.k;
  Value row = lane / kBlockLines, line = lane % kBlockLines;
  // All the loads are in flight together.
  Values words;
  for (uint32_t left = 0; left < tileK; left += kBlock)
    for (uint32_t first = 0; first < rows; first += rowsAtOnce)
      words.append(
          queries.loadWords(tile.queryOf(top + first + row) +
                                min(left + line * kLine, tile.c.k - kLine),
                            {kLine}));

  Values fragments(size_t{down} * across);
  const Value *next = words.begin();
  for (uint32_t left = 0; left < tileK; left += kBlock) {
    for (uint32_t first = 0; first < rows; first += rowsAtOnce) {
      Values kept;
      while (kept.size() < 4)
        kept.push_back(select(left + line * kLine < tile.c.k, *next++, 0));
      k.store(strips, lineAt(first + row, line), kept);
    }
    k.subgroupBarrier();
    for (uint32_t i = 0; i < down; ++i)
      for (uint32_t at = left; at < std::min(left + kBlock, tileK);
           at += unit.k)
        fragments[i * across + at / unit.k] = k.loadMatrix(
            Type::MatrixLhs, strips, lineAt(i * unit.m, (at - left) / kLine),
            pitch, /*transposed=*/false);
    k.subgroupBarrier();
  }
  return fragments;
}

void FragmentRows::stage(ArrayRef<Value> acc, uint32_t first,
                         uint32_t count) const {
  // Other threads may still read what was there.
  k.subgroupBarrier();
  for (uint32_t i = 0; i < down; ++i)
    for (uint32_t j = 0; j < count; ++j)
      k.storeMatrix(strips, lineAt(i * unit.m, j * unit.n / 4), pitch,
                    acc[i * acc.size() / down + first + j]);
  k.subgroupBarrier();
}

Values FragmentRows::loadStaged(Value row, uint32_t i) const {
  Value line = lineAt(row, (i * share.group.size + share.group.member(k)) * 2);
  Values words = k.load(strips, line);
  words.append(k.load(strips, line + 1));
  return decode(ElementType::F32, words, kLine);
}

ByRow FragmentRows::toRows(ArrayRef<Value> scores) const {
  uint32_t across = scores.size() / down;
  ByRow held(mine.size());
  if (inRegisters) {
    for (auto [index, fragment] : llvm::enumerate(scores))
      for (auto [i, score] : llvm::enumerate(partsOf(fragment)))
        held[index / across * 2 + i / 2 % 2].push_back(score);
    return held;
  }
  stage(scores, 0, across);
  for (uint32_t i = 0; i < tile.tileN / kLine / share.group.size; ++i)
    held[0].append(loadStaged(mine[0], i));
  return held;
}

Values FragmentRows::rescale(ArrayRef<Value> acc,
                             const OnlineSoftmax::Rescaling &by) const {
  size_t across = acc.size() / down;
  Values scaled;
  if (inRegisters) {
    Values parts;
    for (Value fragment : acc)
      parts.append(partsOf(fragment));
    auto multiply = [&] {
      Values products;
      for (auto [i, part] : llvm::enumerate(parts))
        products.push_back(part *
                           by.factors[i / kParts / across * 2 + i / 2 % 2]);
      return products;
    };
    // Vulkan's driver would copy them where it does not multiply.
    parts = k.features().isPtx() ? k.choose(by.needed, multiply, parts)
                                 : multiply();
    for (size_t i = 0; i < parts.size(); i += kParts)
      scaled.push_back(
          joinParts(Type::MatrixAccumulator, ArrayRef(parts).slice(i, kParts)));
    return scaled;
  }
  auto multiply = [&] {
    for (uint32_t i = 0; i < down; ++i) {
      // It has each row's factor in all columns.
      Value factors =
          k.loadMatrix(Type::MatrixAccumulator, strips,
                       lineAt(i * unit.m, tile.tileN / kLine), pitch,
                       /*transposed=*/false);
      for (Value fragment : acc.slice(i * across, across))
        scaled.push_back(fragment * factors);
    }
    return scaled;
  };
  return k.choose(by.needed, multiply, acc);
}

Values FragmentRows::toFragments(const ByRow &weights,
                                 OnlineSoftmax::Rescaling *by) const {
  Values fragments;
  if (inRegisters) {
    for (size_t row = 0; row < weights.size(); row += 2) {
      Values a = encodeNumbers(unit.operand, weights[row]),
             b = encodeNumbers(unit.operand, weights[row + 1]);
      for (size_t i = 0; i < a.size(); i += 2)
        fragments.push_back(
            joinParts(Type::MatrixLhs, {a[i], b[i], a[i + 1], b[i + 1]}));
    }
    return fragments;
  }
  Values words = encodeNumbers(unit.operand, weights[0]);
  k.subgroupBarrier();
  for (size_t i = 0; i < words.size() / 4; ++i)
    k.store(strips,
            lineAt(mine[0], i * share.group.size + share.group.member(k)),
            ArrayRef(words).slice(i * 4, 4));
  if (by) {
    // A whole subgroup works on a cooperative matrix, or none of it. The
    // factors go beside P, since lavapipe cannot run a barrier that only some
    // subgroups reach.
    auto either = [](ArrayRef<Value> a, ArrayRef<Value> b) {
      return Values{a[0] | b[0]};
    };
    by->needed =
        sameInSubgroup(reduceGroup(k, {lanes}, {by->needed}, either)[0]);
    k.when(by->needed & (share.group.member(k) == 0), [&] {
      for (uint32_t line = 0; line < unit.n / 4; ++line)
        k.store(strips, lineAt(mine[0], tile.tileN / kLine + line),
                Values(4, by->factors[0].as(Type::U32)));
    });
  }
  k.subgroupBarrier();
  for (uint32_t i = 0; i < down; ++i)
    for (uint32_t at = 0; at < tile.tileN; at += unit.k)
      fragments.push_back(k.loadMatrix(Type::MatrixLhs, strips,
                                       lineAt(i * unit.m, at / kLine), pitch,
                                       /*transposed=*/false));
  return fragments;
}

void FragmentRows::store(ArrayRef<Value> acc, ArrayRef<Value> factors) const {
  constexpr uint32_t kBlock = kBlockLines * 4;
  uint32_t width = tile.core.tileWidth, span = share.group.size * kLine;
  for (uint32_t left = 0; left < width; left += kBlock) {
    uint32_t columns = std::min(kBlock, width - left);
    stage(acc, left / unit.n, columns / unit.n);
    for (auto [row, factor] : llvm::zip_equal(mine, factors))
      for (uint32_t i = 0; i * span < columns; ++i) {
        Value column = left + i * span + share.group.member(k) * kLine;
        Values line = multiplyEach(loadStaged(row, i), factor);
        k.when(column < width, [&] { tile.store(top + row, column, line); });
      }
  }
}
