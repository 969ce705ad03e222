//===- Analysis.cpp - Questions about a finished kernel -------------------===//

#include "KernelIR/IR.h"

#include "llvm/ADT/DenseMap.h"

using namespace tosagpu;
using namespace tosagpu::ir;

Requirements ir::requirementsOf(const Kernel &kernel) {
  Requirements needs{kernel.features, kernel.matrixUnit, kernel.localSize};
  for (const SharedArray &array : kernel.sharedArrays)
    needs.sharedBytes += array.lines * array.wordsPerLine * 4;
  return needs;
}

std::optional<uint32_t> ir::evaluate(Opcode opcode, uint32_t lhs,
                                     uint32_t rhs) {
  switch (opcode) {
  case Opcode::Add:
    return lhs + rhs;
  case Opcode::Sub:
    return lhs - rhs;
  case Opcode::Mul:
    return lhs * rhs;
  case Opcode::Div:
    return rhs ? std::optional(lhs / rhs) : std::nullopt;
  case Opcode::Rem:
    return rhs ? std::optional(lhs % rhs) : std::nullopt;
  case Opcode::Min:
    return std::min(lhs, rhs);
  case Opcode::Max:
    return std::max(lhs, rhs);
  case Opcode::And:
    return lhs & rhs;
  case Opcode::ShiftLeft:
    return lhs << (rhs % 32);
  case Opcode::ShiftRight:
    return lhs >> (rhs % 32);
  default:
    return std::nullopt;
  }
}

static uint64_t countIterations(const Region &region,
                                llvm::ArrayRef<uint32_t> constants,
                                llvm::DenseMap<ValueId, uint32_t> &known) {
  uint64_t total = 0;
  llvm::DenseMap<ValueId, uint32_t> bounds;
  for (const Instruction &inst : region.instructions) {
    if (inst.opcode == Opcode::Literal) {
      known[inst.results[0]] = inst.detail;
    } else if (inst.opcode == Opcode::Constant) {
      known[inst.results[0]] = constants[inst.detail];
    } else if (inst.opcode == Opcode::If) {
      total += countIterations(inst.body, constants, known);
    } else if (inst.opcode == Opcode::For) {
      uint64_t body = countIterations(inst.body, constants, known);
      uint64_t iterations = known.lookup_or(
          inst.operands[0], bounds.lookup_or(inst.operands[0], UINT32_MAX));
      total = llvm::SaturatingMultiplyAdd(iterations, body + 1, total + 1);
    } else if (inst.operands.size() == 2 && known.contains(inst.operands[0]) &&
               known.contains(inst.operands[1])) {
      if (auto value = evaluate(inst.opcode, known[inst.operands[0]],
                                known[inst.operands[1]]))
        known[inst.results[0]] = *value;
    } else if (inst.opcode == Opcode::Min) {
      bounds[inst.results[0]] =
          std::min(known.lookup_or(inst.operands[0], UINT32_MAX),
                   known.lookup_or(inst.operands[1], UINT32_MAX));
    } else if ((inst.opcode == Opcode::Add || inst.opcode == Opcode::Div) &&
               bounds.contains(inst.operands[0]) &&
               known.contains(inst.operands[1])) {
      uint32_t bound = bounds[inst.operands[0]], by = known[inst.operands[1]];
      bounds[inst.results[0]] = inst.opcode == Opcode::Add
                                    ? llvm::SaturatingAdd(bound, by)
                                    : bound / std::max(by, 1u);
    }
  }
  return total;
}

uint64_t ir::loopIterations(const Kernel &kernel,
                            llvm::ArrayRef<uint32_t> constants) {
  llvm::DenseMap<ValueId, uint32_t> known;
  return countIterations(kernel.body, constants, known);
}
