//===- Liveness.cpp - The registers that a kernel needs -------------------===//

#include "KernelIR/IR.h"

#include <numeric>

using namespace tosagpu;
using namespace tosagpu::ir;

namespace {

/// Finds from where to where each value lives, in the order of instructions.
class Liveness {
public:
  explicit Liveness(const Kernel &kernel)
      : kernel(kernel), ranges(kernel.types.size()) {
    visit(kernel.body);
  }

  uint32_t peak() const {
    std::vector<int32_t> live(position + 1);
    for (auto [range, type] : llvm::zip_equal(ranges, kernel.types))
      if (!range.isFolded && range.last > range.first) {
        live[range.first] += registersOf(type);
        live[range.last] -= registersOf(type);
      }
    std::partial_sum(live.begin(), live.end(), live.begin());
    return *llvm::max_element(live);
  }

private:
  struct Range {
    uint32_t first = 0, last = 0;
    /// How many loops enclose its definition.
    size_t depth = 0;
    /// Whether the driver knows its value, once it has the constants.
    bool isFolded = false;
  };

  uint32_t registersOf(Type type) const {
    if (type < Type::MatrixLhs)
      return type == Type::I64 ? 2 : 1;
    // Drivers may repeat an operand in both halves of a subgroup, so it counts
    // as much as an accumulator.
    auto [operand, m, n, k] = *kernel.matrixUnit;
    uint32_t bytes =
        type == Type::MatrixAccumulator
            ? m * n * 4
            : (type == Type::MatrixLhs ? m : n) * k * byteSize(operand) * 2;
    return bytes / 4 / std::max(kernel.features.subgroupSize, 1u);
  }

  void define(const ValueIds &values, bool isFolded = false) {
    for (ValueId value : values)
      ranges[value] = {position, position, loops.size(), isFolded};
  }

  void use(const ValueIds &values) {
    for (ValueId value : values) {
      Range &range = ranges[value];
      range.last = position;
      if (range.depth < loops.size())
        loops[range.depth].push_back(value);
    }
  }

  void visit(const Region &region) {
    for (const Instruction &inst : region.instructions) {
      ++position;
      use(inst.operands);
      if (inst.opcode == Opcode::For)
        loops.emplace_back();
      define(inst.body.arguments);
      visit(inst.body);
      if (inst.opcode == Opcode::For)
        for (ValueId value : loops.pop_back_val())
          ranges[value].last = position;

      auto isFolded = [&](ValueId value) { return ranges[value].isFolded; };
      define(inst.results, inst.operands.empty()
                               ? inst.opcode <= Opcode::Constant
                               : isPure(inst.opcode) &&
                                     llvm::all_of(inst.operands, isFolded));
    }
    ++position;
    use(region.yields);
  }

  const Kernel &kernel;
  std::vector<Range> ranges;
  uint32_t position = 0;
  /// For each open loop, the values from just outside that it uses. They must
  /// last through all its iterations.
  llvm::SmallVector<std::vector<ValueId>> loops;
};

} // namespace

uint32_t ir::liveRegisters(const Kernel &kernel) {
  return Liveness(kernel).peak();
}
