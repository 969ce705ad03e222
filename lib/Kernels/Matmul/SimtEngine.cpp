//===- SimtEngine.cpp - Tiles in each thread's registers ------------------===//

#include "Kernels/Matmul/SimtEngine.h"

using namespace tosagpu;
using namespace tosagpu::ir;

SimtEngine::SimtEngine(Builder &k, const Gemm &gemm,
                       const GemmOperands &operands,
                       std::optional<Shared> given)
    : MmaEngine(k, gemm, operands), rows(tiling.tileM / tiling.workersM),
      columns(tiling.tileN / tiling.workersN) {
  // Transposed or not, neighbours then read the rhs from different banks.
  if (gemm.transposed)
    rhs.groups = 4;
  else
    rhs.pitch = rhs.linesPerRow;
  claimMemory(given, rhs.end(),
              tiling.isPacked() ? tiling.line * byteSize(gemm.stagedType()) / 4
                                : 4);

  // Four consecutive threads form a square. Shared memory serves wide loads
  // twice as fast when pairs of them ask for the same line.
  Value quad = k.threadId() / 4;
  firstRow = quad / (tiling.workersN / 2) * 2 + k.threadId() / 2 % 2;
  firstLine = quad % (tiling.workersN / 2) * 2 + k.threadId() % 2;
}

Values SimtEngine::toStaged(const GemmOperand &operand,
                            llvm::ArrayRef<Value> words) const {
  return encode(gemm.stagedType(), operand.values(words, 4));
}

Values SimtEngine::initialState() const {
  return Values(rows * columns, operands.zero());
}

std::pair<Value, Value> SimtEngine::startsOf(Value step) const {
  return {lhs.lineAt(firstRow, k.u32(0)) + lhs.stageOf(step),
          rhs.start + firstLine * (gemm.transposed ? rhs.pitch : 1) +
              rhs.stageOf(step)};
}

Values SimtEngine::accumulate(Value step, Values acc,
                              llvm::function_ref<void()> overlap) const {
  overlap();
  auto load = [&](Value line) {
    return decode(gemm.stagedType(), k.load(memory, line), 4);
  };
  auto [a, b] = startsOf(step);
  for (uint32_t group = 0; group < lhs.linesPerRow; ++group) {
    std::vector<Values> left;
    left.reserve(rows);
    for (uint32_t i = 0; i < rows; ++i)
      left.push_back(load(a + (rowOffset(i) + group)));

    // The four lines of the rhs that cover four columns and four steps of k.
    for (uint32_t outer = 0; outer < 4; ++outer) {
      for (uint32_t j = 0; j < columns / 4; ++j) {
        uint32_t offset = gemm.transposed ? columnOffset(j * 4 + outer) + group
                                          : (group * 4 + outer) * rhs.pitch +
                                                j * tiling.workersN;
        for (auto [inner, right] : llvm::enumerate(load(b + offset))) {
          size_t column = j * 4 + (gemm.transposed ? outer : inner),
                 d = gemm.transposed ? inner : outer;
          for (uint32_t i = 0; i < rows; ++i)
            acc[i * columns + column] =
                addProduct(acc[i * columns + column], left[i][d], right);
        }
      }
    }
  }
  return acc;
}

void SimtEngine::forEachResult(Values acc, Value, Sink sink) const {
  for (uint32_t i = 0; i < rows; ++i)
    for (uint32_t j = 0; j < columns / 4; ++j)
      sink(firstRow + i * tiling.workersM,
           (firstLine + j * tiling.workersN) * 4,
           Values(llvm::ArrayRef(acc).slice(i * columns + j * 4, 4)));
}

void SimtEngine::storeResults(Values acc, Value steps,
                              const SharedTile &tile) const {
  forEachResult(acc, steps, [&](Value row, Value column, const Values &line) {
    k.store(memory, tile.lineAt(row, column / 4),
            encode(gemm.stagedType(), line));
  });
}

std::unique_ptr<MmaEngine>
tosagpu::createSimtEngine(Builder &k, const Gemm &gemm,
                          const GemmOperands &operands,
                          std::optional<Shared> memory) {
  return std::make_unique<SimtEngine>(k, gemm, operands, memory);
}
