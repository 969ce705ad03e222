//===- PackedEngine.cpp - Several multiply-adds in one instruction --------===//

#include "Kernels/Matmul/SimtEngine.h"

using namespace tosagpu;
using namespace tosagpu::ir;

namespace {

/// Operands stay as they are stored, and a word of each is multiplied at once.
class PackedEngine : public SimtEngine {
public:
  using SimtEngine::SimtEngine;

  Values toStaged(const GemmOperand &,
                  llvm::ArrayRef<Value> words) const override {
    return Values(words);
  }

protected:
  /// Gives `multiply` each pair of words of a step, with their row and column.
  void forEachPair(Value step,
                   llvm::function_ref<void(uint32_t, uint32_t, Value, Value)>
                       multiply) const {
    auto [a, b] = startsOf(step);
    for (uint32_t line = 0; line < lhs.linesPerRow; ++line) {
      std::vector<Values> left;
      left.reserve(rows);
      for (uint32_t i = 0; i < rows; ++i)
        left.push_back(k.load(memory, a + (rowOffset(i) + line)));
      for (uint32_t j = 0; j < columns; ++j)
        for (auto [d, right] :
             llvm::enumerate(k.load(memory, b + (columnOffset(j) + line))))
          for (uint32_t i = 0; i < rows; ++i)
            multiply(i, j, left[i][d], right);
    }
  }
};

class HalvesEngine final : public PackedEngine {
public:
  using PackedEngine::PackedEngine;

  Values accumulate(Value step, Values acc,
                    llvm::function_ref<void()> overlap) const override {
    overlap();
    std::vector<std::optional<Value>> pairs(acc.size());
    forEachPair(step, [&](uint32_t i, uint32_t j, Value left, Value right) {
      std::optional<Value> &pair = pairs[i * columns + j];
      pair = pair ? mulAddHalves(left, right, *pair) : mulHalves(left, right);
    });
    for (auto [total, pair] : llvm::zip_equal(acc, pairs))
      total = total + unpackHalf(*pair, 0) + unpackHalf(*pair, 1);
    return acc;
  }
};

/// An operand less its zero point has nine bits. So the sum of (a - za)(b - zb)
/// is expanded into ab - a zb - za b + za zb. The state is the sums of ab, then
/// those of each row's a, and then those of each column's b.
class BytesEngine final : public PackedEngine {
public:
  BytesEngine(Builder &k, const Gemm &gemm, const GemmOperands &operands,
              std::optional<Shared> given)
      : PackedEngine(k, gemm, operands, given),
        isMixed(tiling.packing == Packing::MixedBytes),
        lhsZero(operands.lhs.zeroPoint), rhsZero(operands.rhs.zeroPoint) {
    if (isMixed)
      rhsZero = rhsZero.value_or(operands.zero()) + 128;
    rowSums = rows * columns;
    columnSums = rowSums + (rhsZero ? rows : 0);
  }

  Values toStaged(const GemmOperand &operand,
                  llvm::ArrayRef<Value> words) const override {
    Values staged(words);
    // Flipping a signed byte's top bit adds 128 to it.
    if (isMixed && &operand == &operands.rhs)
      for (Value &word : staged)
        word = word ^ 0x80808080u;
    return staged;
  }

  Values initialState() const override {
    return Values(columnSums + (lhsZero ? columns : 0), operands.zero());
  }

  Values accumulate(Value step, Values state,
                    llvm::function_ref<void()> overlap) const override {
    overlap();
    auto add = [&](uint32_t slot, Value left, Value right) {
      state[slot] = state[slot] + dotBytes(left, right, isMixed);
    };
    Value ones = k.u32(0x01010101);
    forEachPair(step, [&](uint32_t i, uint32_t j, Value left, Value right) {
      add(i * columns + j, left, right);
      if (rhsZero && j == 0)
        add(rowSums + i, left, ones);
      if (lhsZero && i == 0)
        add(columnSums + j, ones, right);
    });
    return state;
  }

  void forEachResult(Values state, Value steps, Sink sink) const override {
    for (uint32_t i = 0; i < rows; ++i) {
      for (uint32_t j = 0; j < columns; ++j) {
        Value &sum = state[i * columns + j];
        if (rhsZero)
          sum = sum - state[rowSums + i] * *rhsZero;
        if (lhsZero)
          sum = sum - state[columnSums + j] * *lhsZero;
        if (lhsZero && rhsZero)
          sum =
              sum + (steps * tiling.tileK).as(Type::I32) * *lhsZero * *rhsZero;
      }
    }
    SimtEngine::forEachResult(state, steps, sink);
  }

private:
  bool isMixed;
  std::optional<Value> lhsZero, rhsZero;
  /// Where those sums begin in the state.
  uint32_t rowSums, columnSums;
};

} // namespace

std::unique_ptr<MmaEngine>
tosagpu::createPackedEngine(Builder &k, const Gemm &gemm,
                            const GemmOperands &operands,
                            std::optional<Shared> memory) {
  if (gemm.tiling.usesDots())
    return std::make_unique<BytesEngine>(k, gemm, operands, memory);
  return std::make_unique<HalvesEngine>(k, gemm, operands, memory);
}
