//===- SimtEngine.cpp - Tiles in each thread's registers ------------------===//

#include "Kernels/Matmul/MmaEngine.h"

using namespace tosagpu;
using namespace tosagpu::ir;

namespace {

/// Each thread holds a block of sums. Its rows, and its lines of four columns,
/// interleave with its neighbours', so a subgroup reads few distinct lines.
class RegisterEngine final : public TileEngine {
public:
  RegisterEngine(Builder &k, const Product &product, const DotOperands &dot,
                 std::optional<Shared> given)
      : TileEngine(k, product, dot), rows(tiling.tileM / tiling.workersM),
        columns(tiling.tileN / tiling.workersN) {
    // Either way, neighbours then read the rhs from different banks.
    if (product.transposed)
      rhs.groups = 4;
    else
      rhs.pitch = rhs.linesPerRow;
    claimMemory(given, rhs.end(), 4);

    // Four consecutive threads form a square. Shared memory serves wide loads
    // twice as fast when pairs of them ask for the same line.
    Value quad = k.threadId() / 4;
    firstRow = quad / (tiling.workersN / 2) * 2 + k.threadId() / 2 % 2;
    firstLine = quad % (tiling.workersN / 2) * 2 + k.threadId() % 2;
  }

  Values toStaged(const Factor &factor,
                  llvm::ArrayRef<Value> words) const override {
    return encode(product.stagedType(), factor.values(words, 4));
  }

  Values initialState() const override {
    return Values(rows * columns, dot.zero());
  }

  Values accumulateAround(Value step, Values sums,
                          llvm::function_ref<void()> meanwhile) const override {
    meanwhile();
    auto load = [&](Value line) {
      return decode(product.stagedType(), k.load(memory, line), 4);
    };
    Value a = lhs.lineAt(firstRow, k.u32(0)) + lhs.stageOf(step);
    Value b = rhs.start + firstLine * (product.transposed ? rhs.pitch : 1) +
              rhs.stageOf(step);

    for (uint32_t group = 0; group < lhs.linesPerRow; ++group) {
      std::vector<Values> left;
      left.reserve(rows);
      for (uint32_t i = 0; i < rows; ++i)
        left.push_back(load(a + (i * tiling.workersM * lhs.pitch + group)));

      // The four lines of the rhs that cover four columns and four steps of k.
      for (uint32_t outer = 0; outer < 4; ++outer) {
        for (uint32_t j = 0; j < columns / 4; ++j) {
          uint32_t offset =
              product.transposed
                  ? (outer * rhs.rows / 4 + j * tiling.workersN) * rhs.pitch +
                        group
                  : (group * 4 + outer) * rhs.pitch + j * tiling.workersN;
          for (auto [inner, right] : llvm::enumerate(load(b + offset))) {
            size_t column = j * 4 + (product.transposed ? outer : inner),
                   d = product.transposed ? inner : outer;
            for (uint32_t i = 0; i < rows; ++i)
              sums[i * columns + column] =
                  addProduct(sums[i * columns + column], left[i][d], right);
          }
        }
      }
    }
    return sums;
  }

  void emit(Values sums, Value, Sink sink) const override {
    for (uint32_t i = 0; i < rows; ++i)
      for (uint32_t j = 0; j < columns / 4; ++j)
        sink(firstRow + i * tiling.workersM,
             (firstLine + j * tiling.workersN) * 4,
             Values(llvm::ArrayRef(sums).slice(i * columns + j * 4, 4)));
  }

  void spill(Values sums, Value steps, const SharedTile &tile) const override {
    emit(sums, steps, [&](Value row, Value column, const Values &line) {
      k.store(memory, tile.lineAt(row, column / 4),
              encode(product.stagedType(), line));
    });
  }

private:
  uint32_t rows, columns;
  Value firstRow, firstLine;
};

} // namespace

std::unique_ptr<TileEngine>
tosagpu::createRegisterEngine(Builder &k, const Product &product,
                              const DotOperands &dot,
                              std::optional<Shared> memory) {
  return std::make_unique<RegisterEngine>(k, product, dot, memory);
}
