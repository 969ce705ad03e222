//===- Writer.h - The state of one translation to SPIR-V --------*- C++ -*-===//
//
// Operands are gathered in braces, where C++ evaluates from left to right, so
// ids do not depend on the host compiler.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_SPIRV_WRITER_H
#define TOSAGPU_SPIRV_WRITER_H

#include "KernelIR/IR.h"
#include "Spirv/Module.h"

namespace tosagpu::spirv {

class Writer {
public:
  explicit Writer(const ir::Kernel &kernel)
      : kernel(kernel), ids(kernel.types.size()) {}

  std::vector<uint32_t> write() &&;

private:
  // Writer.cpp: the entry point, types and control flow.
  void declareConstants();
  void declareEntryPoint(Id function);
  void writeRegion(const ir::Region &region);
  Id writeLeaf(const ir::Instruction &inst);
  void writeIf(const ir::Instruction &inst);
  void writeFor(const ir::Instruction &inst);
  void startBlock(Id label);
  Id builtIn(spv::BuiltIn which, Id type);
  Id variable(spv::StorageClass storage, Id pointee);

  Id typeFor(ir::Type type);
  Id integerType(uint32_t bits, bool isSigned = false);
  Id halfType();
  Id matrixOperandType();
  Id vectorType(Id element, uint32_t count);
  Id wordsType(uint32_t count) { return vectorType(integerType(32), count); }
  Id pointerType(spv::StorageClass storage, Id pointee);
  Id u32(uint32_t value);
  Id scope(spv::Scope scope) { return u32(static_cast<uint32_t>(scope)); }

  // Arithmetic.cpp
  Id writePure(const ir::Instruction &inst);
  Id extended(uint32_t instruction, const ir::Instruction &inst);
  Id precise(Id result);
  Id opaque(Id word);

  // Fragments.cpp
  Id writePart(const ir::Instruction &inst);
  Id writeJoin(const ir::Instruction &inst);

  // Memory.cpp
  void declareMemory();
  void writeEffect(const ir::Instruction &inst);
  void writeBarrier(spv::Scope among, bool exchanges = false);
  Id arrayPointerType(uint32_t lineBytes, std::optional<spv::Decoration> use);
  Id lineType(uint32_t bytes);
  Id globalPointer(const ir::Instruction &inst, uint32_t lineBytes);
  Id sharedPointer(const ir::Instruction &inst);
  Words sharedAccess() const;
  Words globalAccess(const ir::Instruction &inst, uint32_t lineBytes);
  Id gridScope();
  Id gatherWords(const ir::Instruction &inst);
  void scatterWords(const ir::Instruction &inst, Id line);

  /// Cooperative matrices need Vulkan's memory model; nothing else does.
  bool usesVulkanModel() const { return kernel.matrixUnit.has_value(); }
  bool usesIntegerUnit() const { return !isFloat(kernel.matrixUnit->operand); }
  Id operand(const ir::Instruction &inst, unsigned i) const {
    return ids[inst.operands[i]];
  }
  Words operands(const ir::Instruction &inst, unsigned first = 0) const;
  Id typeOf(ir::ValueId value) { return typeFor(kernel.types[value]); }
  Id compute(spv::Op op, const Words &typeAndOperands);
  void execute(spv::Op op, const Words &operands) {
    module.append(Section::Code, op, operands);
  }

  const ir::Kernel &kernel;
  Module module;
  /// Indexed by ir::ValueId.
  std::vector<Id> ids;
  std::vector<Id> constants, buffers, sharedArrays;
  std::map<std::pair<uint32_t, std::optional<spv::Decoration>>, Id>
      arrayPointerTypes;
  /// The results of PackHalves.
  std::set<Id> packedWords;
  Words interface;
  Id glsl = 0;
  Id block = 0;
  bool usesHalf = false;
};

} // namespace tosagpu::spirv

#endif // TOSAGPU_SPIRV_WRITER_H
