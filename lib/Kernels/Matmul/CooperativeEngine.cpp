//===- CooperativeEngine.cpp - Tiles on matrix units ----------------------===//

#include "KernelIR/Async.h"
#include "Kernels/Matmul/MmaEngine.h"

using namespace tosagpu;
using namespace tosagpu::ir;

namespace {

/// Each subgroup holds a block of fragments. The state is their accumulators,
/// then their totals if they are promoted, then the terms that zero points add
/// to each row and to each column of the block.
class CooperativeEngine final : public MmaEngine {
public:
  CooperativeEngine(Builder &k, const Gemm &gemm, const GemmOperands &operands,
                    std::optional<Shared> given)
      : MmaEngine(k, gemm, operands),
        down(tiling.tileM / tiling.workersM / tiling.unitM),
        across(tiling.tileN / tiling.workersN / tiling.unitN),
        fragments(down * across), rowTerms(fragments * (gemm.promote ? 2 : 1)),
        columnTerms(rowTerms + (operands.rhs.zeroPoint ? down : 0)),
        lineWords(tiling.line * byteSize(gemm.stagedType()) / 4),
        strip{tiling.unitM, across * tiling.unitN / lineWords} {
    k.useMatrixUnit(
        {gemm.stagedType(), tiling.unitM, tiling.unitN, tiling.unitK});
    // Vulkan wants a fragment's rows aligned to 16 bytes, if they are so long.
    uint32_t padding = 4 / lineWords;
    for (SharedTile *tile : {&lhs, &rhs}) {
      tile->swizzled = tiling.isAsync();
      tile->pitch = llvm::alignTo(tile->linesPerRow + !tile->swizzled, padding);
    }
    strip.pitch = strip.linesPerRow + padding;
    rhs.start = lhs.end();
    claimMemory(
        given,
        std::max(rhs.end(), tiling.workersM * tiling.workersN * strip.end()),
        lineWords);

    subgroup = k.threadId() / k.features().subgroupSize;
    firstRow = subgroup / tiling.workersN * (down * tiling.unitM);
    firstColumn = subgroup % tiling.workersN * (across * tiling.unitN);
  }

  Values toStaged(const GemmOperand &operand,
                  llvm::ArrayRef<Value> words) const override {
    // Columns may be staged in any order, which `forEachResult` undoes for
    // free.
    bool runsAlongK = &operand == &operands.lhs || gemm.transposed;
    return isFloat8(operand.type)
               ? stagedHalves(operand.type, words, runsAlongK)
               : Values(words);
  }

  Values initialState() const override {
    return Values(columnTerms + (operands.lhs.zeroPoint ? across : 0),
                  splat(Type::MatrixAccumulator, operands.zero()));
  }

  Values accumulate(Value step, Values state,
                    llvm::function_ref<void()> overlap) const override {
    auto add = [&](uint32_t slot, Value left, Value right) {
      state[slot] = mulAdd(left, right, state[slot]);
    };
    for (uint32_t d = 0; d < tiling.tileK; d += tiling.unitK) {
      Values right;
      for (uint32_t j = 0; j < across; ++j) {
        right.push_back(loadRhs(step, d, j * tiling.unitN));
        if (operands.lhs.zeroPoint)
          add(columnTerms + j, splat(Type::MatrixLhs, *operands.lhs.zeroPoint),
              right[j]);
      }
      for (uint32_t i = 0; i < down; ++i) {
        Value left =
            load(Type::MatrixLhs, lhs, step, firstRow, i * tiling.unitM, d);
        for (uint32_t j = 0; j < across; ++j)
          add(i * across + j, left, right[j]);
        if (operands.rhs.zeroPoint)
          add(rowTerms + i, left,
              splat(Type::MatrixRhs, *operands.rhs.zeroPoint));
      }
      if (d == 0)
        overlap();
    }
    if (!gemm.promote)
      return state;

    auto promote = [&] {
      Values promoted = state;
      for (uint32_t i = 0; i < fragments; ++i) {
        promoted[fragments + i] = state[fragments + i] + state[i];
        promoted[i] = splat(Type::MatrixAccumulator, operands.zero());
      }
      return promoted;
    };
    return k.choose(
        (step + 1) % std::max(Gemm::kPromotionInterval / tiling.tileK, 1u) == 0,
        promote, state);
  }

  /// A fragment's layout is opaque, so each row of fragments passes through
  /// the subgroup's own strip of shared memory to become lines.
  void forEachResult(Values state, Value steps, Sink sink) const override {
    Value start = subgroup * strip.end();
    uint32_t lanes = k.features().subgroupSize;
    uint32_t perRow = across * tiling.unitN / tiling.line,
             count = strip.rows * perRow;

    for (uint32_t i = 0; i < down; ++i) {
      for (uint32_t j = 0; j < across; ++j)
        k.storeMatrix(memory, start + j * tiling.unitN / lineWords, strip.pitch,
                      result(state, i, j, steps));
      k.subgroupBarrier();
      for (uint32_t base = 0; base < count; base += lanes) {
        Value mine = base + k.threadId() % lanes, row = mine / perRow,
              column = mine % perRow * tiling.line;
        k.when(mine < count, [&] {
          Values words;
          for (uint32_t part = 0; part < tiling.line / lineWords; ++part)
            words.append(k.load(
                memory, start + strip.lineAt(row, column / lineWords + part)));
          sink(firstRow + i * tiling.unitM + row, firstColumn + column,
               toLine(words));
        });
      }
      k.subgroupBarrier();
    }
  }

  void storeResults(Values state, Value steps,
                    const SharedTile &tile) const override {
    for (uint32_t i = 0; i < down; ++i)
      for (uint32_t j = 0; j < across; ++j)
        k.storeMatrix(memory,
                      tile.lineAt(firstRow + i * tiling.unitM,
                                  (firstColumn + j * tiling.unitN) / 4),
                      tile.pitch, result(state, i, j, steps));
  }

private:
  /// Undoes the scaling and the order in which `toStaged` left fp8.
  Values toLine(llvm::ArrayRef<Value> words) const {
    Values acc = decode(wideType(gemm.stagedType()), words, tiling.line), line;
    float scale = stagingScale(operands.lhs.type, k.features()) *
                  stagingScale(operands.rhs.type, k.features());
    for (uint32_t i = 0; i < tiling.line; ++i) {
      Value sum = acc[gemm.transposed
                          ? i
                          : halfPosition(operands.rhs.type, k.features(), i)];
      line.push_back(scale == 1 ? sum : sum * scale);
    }
    return line;
  }

  /// The fragment at row `first + row` and at `line`. `row` is added last, so
  /// the fragments of a column share their address arithmetic.
  Value loadSwizzled(Type type, const SharedTile &tile, Value step, Value first,
                     uint32_t row, Value line, bool transposed) const {
    return loadMatrixLines(k, type, memory, transposed,
                           [&](Value within, Value part) {
                             return tile.lineAt(first + within, line + part) +
                                    tile.stageOf(step) + row * tile.pitch;
                           });
  }

  /// From a tile whose rows run along k.
  Value load(Type type, const SharedTile &tile, Value step, Value first,
             uint32_t row, uint32_t d) const {
    bool transposed = type == Type::MatrixRhs;
    if (tile.swizzled)
      return loadSwizzled(type, tile, step, first, row, k.u32(d / tiling.line),
                          transposed);
    Value line =
        first * tile.pitch + (tile.start + row * tile.pitch + d / tiling.line);
    return k.loadMatrix(type, memory, line, tile.pitch, transposed);
  }

  Value loadRhs(Value step, uint32_t d, uint32_t column) const {
    if (gemm.transposed)
      return load(Type::MatrixRhs, rhs, step, firstColumn, column, d);
    if (rhs.swizzled)
      return loadSwizzled(Type::MatrixRhs, rhs, step, k.u32(0), d,
                          (firstColumn + column) / tiling.line,
                          /*transposed=*/false);
    Value line = firstColumn / tiling.line +
                 (rhs.start + d * rhs.pitch + column / tiling.line);
    return k.loadMatrix(Type::MatrixRhs, memory, line, rhs.pitch,
                        /*transposed=*/false);
  }

  /// An operand less its zero point has nine bits, which no unit takes. So the
  /// sum of (a - za)(b - zb) is expanded into ab - a zb - za b + za zb.
  Value result(llvm::ArrayRef<Value> state, uint32_t i, uint32_t j,
               Value steps) const {
    Value sum = state[i * across + j];
    if (gemm.promote)
      sum = sum + state[fragments + i * across + j];
    if (operands.rhs.zeroPoint)
      sum = sum - state[rowTerms + i];
    if (operands.lhs.zeroPoint)
      sum = sum - state[columnTerms + j];
    if (operands.lhs.zeroPoint && operands.rhs.zeroPoint)
      sum = sum + splat(Type::MatrixAccumulator,
                        (steps * tiling.tileK).as(Type::I32) *
                            *operands.lhs.zeroPoint * *operands.rhs.zeroPoint);
    return sum;
  }

  uint32_t down, across, fragments;
  /// Where the zero points' terms begin in the state.
  uint32_t rowTerms, columnTerms;
  uint32_t lineWords;
  SharedTile strip;
  Value subgroup, firstRow, firstColumn;
};

} // namespace

std::unique_ptr<MmaEngine>
tosagpu::createCooperativeEngine(Builder &k, const Gemm &gemm,
                                 const GemmOperands &operands,
                                 std::optional<Shared> memory) {
  return std::make_unique<CooperativeEngine>(k, gemm, operands, memory);
}
