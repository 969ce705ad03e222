//===- Lowering.h - The state of one kernel's lowering ----------*- C++ -*-===//

#ifndef TOSAGPU_PTX_LOWERING_H
#define TOSAGPU_PTX_LOWERING_H

#include "Ptx/Ptx.h"

namespace tosagpu::ptx {

/// A value of the kernel IR: one operand, two for an I64, or a thread's part of
/// a fragment.
using Parts = llvm::SmallVector<Operand, 1>;

constexpr uint32_t kLineBytes = 16;

/// PTX's name for the operand type of an MMA.
Type factorType(ElementType type);

class Lowering {
public:
  Lowering(const ir::Kernel &kernel, llvm::ArrayRef<uint32_t> constants)
      : kernel(kernel), constants(constants), values(kernel.types.size()) {}

  Function run() &&;

private:
  // Lowering.cpp: the entry point, control flow and registers.
  void layOutSharedMemory();
  void lowerRegion(const ir::Region &region);
  Operand lowerLeaf(const ir::Instruction &inst);
  void lowerIf(const ir::Instruction &inst);
  void lowerFor(const ir::Instruction &inst);
  void unroll(const ir::Instruction &inst, uint32_t iterations);
  /// Gives each of `ids` new registers that hold the matching one of `initial`.
  void declare(llvm::ArrayRef<ir::ValueId> ids,
               llvm::ArrayRef<ir::ValueId> initial);
  /// Copies `from` to `to`, as if all at once.
  void assign(llvm::ArrayRef<ir::ValueId> to, llvm::ArrayRef<ir::ValueId> from);
  Register copy(const Operand &operand);
  Register inRegister(const Operand &operand);
  Registers inRegisters(llvm::ArrayRef<Operand> operands);
  Registers newRegisters(Type type, size_t count);
  /// The result has the type of a register that holds `type`, or is a Pred.
  Register compute(ArithmeticOp op, Type type,
                   llvm::ArrayRef<Operand> operands);
  /// `a * b + c`, on words.
  Register mulAdd(const Operand &a, const Operand &b, const Operand &c) {
    return compute(arithmetic::kMulAdd, Type::U32, {a, b, c});
  }

  // Arithmetic.cpp
  Parts lowerPure(const ir::Instruction &inst);
  Operand lowerOperator(const ir::Instruction &inst);
  Register divide(const Operand &dividend, uint32_t divisor);
  Register remainder(const Operand &dividend, uint32_t divisor);
  Register select(const Operand &condition, const Operand &yes,
                  const Operand &no);
  Register convert(Rounding rounding, Type to, Type from,
                   llvm::ArrayRef<Operand> operands);

  // Memory.cpp
  void lowerEffect(const ir::Instruction &inst);
  Address globalAddress(const ir::Instruction &inst, uint32_t lineBytes);
  Address sharedAddress(uint32_t array, const Operand &line,
                        uint32_t lineBytes = kLineBytes);

  // Async.cpp
  void lowerAsync(const ir::Instruction &inst);
  void gridDependencyWait();
  /// Repeats `attempt` until the predicate that it returns is true.
  void spin(llvm::function_ref<Register()> attempt);
  /// The array and the line that operands `i` and `i + 1` name.
  Address tileAddress(const ir::Instruction &inst, size_t i,
                      uint32_t lineBytes = kLineBytes);
  void lowerMBarrier(const ir::Instruction &inst);
  void declareMap(const ir::Instruction &inst);
  void copyByTma(const ir::Instruction &inst);
  Register narrow(const Operand &operand);

  // Warpgroups.cpp
  void lowerWgmma(const ir::Instruction &inst);
  Register describeTile(uint32_t array, const Operand &line,
                        uint32_t blockLines);

  // Fragments.cpp
  Parts splatFragment(const ir::Instruction &inst);
  Parts multiplyFragments(const ir::Instruction &inst);
  Parts loadFragment(const ir::Instruction &inst);
  Parts gatherBytes(const ir::Instruction &inst);
  void storeFragment(const ir::Instruction &inst);
  /// Bits `first` up to `first + count` of the thread's id.
  Register laneBits(uint32_t first, uint32_t count);
  /// The type in which the matrix unit adds.
  Type accumulatorType() const {
    return isFloat(kernel.matrixUnit->operand) ? Type::F32 : Type::S32;
  }

  static Immediate word(uint32_t bits) { return {Type::B32, bits}; }
  /// The type of the register that would hold it.
  static Type typeOf(const Operand &operand);
  const Operand &operand(const ir::Instruction &inst, size_t i) const {
    return values[inst.operands[i]].front();
  }
  /// Operand `i` as a number, or zero unless it follows from the constants.
  uint32_t number(const ir::Instruction &inst, size_t i) const {
    const auto *known = std::get_if<Immediate>(&operand(inst, i));
    return known ? known->bits : 0;
  }
  void emit(auto what, std::optional<Register> unless = {}) {
    function.body.push_back({std::move(what), unless});
  }

  const ir::Kernel &kernel;
  llvm::ArrayRef<uint32_t> constants;
  Function function;
  /// Indexed by ir::ValueId.
  std::vector<Parts> values;
  Registers buffers, sharedArrays, maps;
  std::vector<Registers> wgmmaAccumulators;
  Register thread{};
  uint32_t labels = 0;
};

} // namespace tosagpu::ptx

#endif // TOSAGPU_PTX_LOWERING_H
