//===- Writer.cpp - Entry point, types and control flow -------------------===//

#include "Spirv/Writer.h"

#include "Spirv/Spirv.h"

#include "llvm/Support/ErrorHandling.h"

using namespace tosagpu;
using namespace tosagpu::spirv;
using ir::Opcode;
using enum spv::Op;

std::vector<uint32_t> tosagpu::writeSpirv(const ir::Kernel &kernel) {
  return Writer(kernel).write();
}

std::vector<uint32_t> Writer::write() && {
  glsl = module.freshId();
  module.append(Section::Imports, OpExtInstImport, {glsl, "GLSL.std.450"});
  declareConstants();

  Id nothing = module.type(OpTypeVoid);
  Id function =
      compute(OpFunction, {nothing, spv::FunctionControlMask::MaskNone,
                           module.type(OpTypeFunction, nothing)});
  startBlock(module.freshId());
  declareMemory();
  writeRegion(kernel.body);
  execute(OpReturn, {});
  execute(OpFunctionEnd, {});

  declareEntryPoint(function);
  return module.serialize();
}

void Writer::declareConstants() {
  for (uint32_t i = 0; i < kernel.constantCount; ++i) {
    // A default of one keeps divisions defined until the real value arrives.
    constants.push_back(
        module.define(Section::Globals, OpSpecConstant, integerType(32), 1u));
    module.decorate(constants.back(), spv::Decoration::SpecId, i);
  }
}

void Writer::declareEntryPoint(Id function) {
  using spv::Capability, spv::ExecutionMode;
  module.require(Capability::Shader);
  module.require(Capability::PhysicalStorageBufferAddresses);
  if (usesVulkanModel())
    module.require(Capability::VulkanMemoryModel);
  module.append(Section::Header, OpMemoryModel,
                {spv::AddressingModel::PhysicalStorageBuffer64,
                 usesVulkanModel() ? spv::MemoryModel::Vulkan
                                   : spv::MemoryModel::GLSL450});
  module.append(Section::Header, OpEntryPoint,
                {spv::ExecutionModel::GLCompute, function, "main", interface});
  module.append(Section::Header, OpExecutionMode,
                {function, ExecutionMode::LocalSize, kernel.localSize, 1u, 1u});

  auto control = [&](Capability capability, ExecutionMode mode, uint32_t bits) {
    module.require(capability);
    module.append(Section::Header, OpExecutionMode, {function, mode, bits});
  };
  control(Capability::SignedZeroInfNanPreserve,
          ExecutionMode::SignedZeroInfNanPreserve, 32);
  if (kernel.features.roundToEven)
    control(Capability::RoundingModeRTE, ExecutionMode::RoundingModeRTE, 32);
  if (usesHalf) {
    assert(kernel.features.half);
    control(Capability::SignedZeroInfNanPreserve,
            ExecutionMode::SignedZeroInfNanPreserve, 16);
    control(Capability::RoundingModeRTE, ExecutionMode::RoundingModeRTE, 16);
    if (kernel.features.halfSubnormals)
      control(Capability::DenormPreserve, ExecutionMode::DenormPreserve, 16);
  }
}

Id Writer::integerType(uint32_t bits, bool isSigned) {
  return module.type(OpTypeInt, {bits, uint32_t{isSigned}});
}

Id Writer::halfType() {
  usesHalf = true;
  module.require(spv::Capability::Float16);
  return module.type(OpTypeFloat, 16u);
}

Id Writer::matrixOperandType() {
  if (kernel.matrixUnit->operand == ElementType::BF16) {
    // By number, since Debian 13's headers predate the extension.
    constexpr uint32_t kBFloat16Type = 5116, kBFloat16CooperativeMatrix = 5118,
                       kBFloat16Encoding = 0;
    module.require(static_cast<spv::Capability>(kBFloat16Type));
    module.require(static_cast<spv::Capability>(kBFloat16CooperativeMatrix));
    module.require("SPV_KHR_bfloat16");
    return module.type(OpTypeFloat, {16u, kBFloat16Encoding});
  }
  if (!usesIntegerUnit())
    return halfType();
  module.require(spv::Capability::Int8);
  return integerType(8, /*isSigned=*/true);
}

Id Writer::vectorType(Id element, uint32_t count) {
  return count == 1 ? element : module.type(OpTypeVector, {element, count});
}

Id Writer::pointerType(spv::StorageClass storage, Id pointee) {
  return module.type(OpTypePointer, {storage, pointee});
}

Id Writer::u32(uint32_t value) {
  return module.constant(OpConstant, integerType(32), value);
}

Id Writer::typeFor(ir::Type type) {
  using Use = spv::CooperativeMatrixUse;
  auto matrix = [&](Id element, uint32_t rows, uint32_t columns, Use use) {
    module.require(spv::Capability::CooperativeMatrixKHR);
    module.require("SPV_KHR_cooperative_matrix");
    return module.type(OpTypeCooperativeMatrixKHR,
                       {element, scope(spv::Scope::Subgroup), u32(rows),
                        u32(columns), u32(static_cast<uint32_t>(use))});
  };
  MatrixUnit unit = kernel.matrixUnit.value_or(MatrixUnit());
  switch (type) {
  case ir::Type::Bool:
    return module.type(OpTypeBool);
  // Signedness lies in SPIR-V's opcodes, not in its types.
  case ir::Type::U32:
  case ir::Type::I32:
    return integerType(32);
  case ir::Type::I64:
    return wordsType(2);
  case ir::Type::F32:
    return module.type(OpTypeFloat, 32u);
  case ir::Type::MatrixLhs:
    return matrix(matrixOperandType(), unit.m, unit.k, Use::MatrixAKHR);
  case ir::Type::MatrixRhs:
    return matrix(matrixOperandType(), unit.k, unit.n, Use::MatrixBKHR);
  case ir::Type::MatrixAccumulator:
    return matrix(usesIntegerUnit() ? integerType(32, /*isSigned=*/true)
                                    : typeFor(ir::Type::F32),
                  unit.m, unit.n, Use::MatrixAccumulatorKHR);
  }
  llvm_unreachable("unknown type");
}

Id Writer::variable(spv::StorageClass storage, Id pointee) {
  Id id = module.define(Section::Globals, OpVariable,
                        pointerType(storage, pointee), storage);
  interface.add(id);
  return id;
}

Id Writer::builtIn(spv::BuiltIn which, Id type) {
  Id input = variable(spv::StorageClass::Input, type);
  module.decorate(input, spv::Decoration::BuiltIn, which);
  return compute(OpLoad, {type, input});
}

Id Writer::compute(spv::Op op, const Words &typeAndOperands) {
  Words words = typeAndOperands;
  Id result = module.freshId();
  words.words.insert(words.words.begin() + 1, result);
  execute(op, words);
  return result;
}

Words Writer::operands(const ir::Instruction &inst, unsigned first) const {
  Words words;
  for (ir::ValueId value : llvm::drop_begin(inst.operands, first))
    words.add(ids[value]);
  return words;
}

void Writer::startBlock(Id label) {
  execute(OpLabel, label);
  block = label;
}

void Writer::writeRegion(const ir::Region &region) {
  for (const ir::Instruction &inst : region.instructions) {
    if (inst.opcode == Opcode::If)
      writeIf(inst);
    else if (inst.opcode == Opcode::For)
      writeFor(inst);
    else if (!isPure(inst.opcode))
      writeEffect(inst);
    else
      ids[inst.results[0]] =
          inst.operands.empty() ? writeLeaf(inst) : writePure(inst);
  }
}

Id Writer::writeLeaf(const ir::Instruction &inst) {
  Id type = typeOf(inst.results[0]);
  auto mulAdd = [&](Id a, Id b, Id c) {
    return compute(OpIAdd, {type, compute(OpIMul, {type, a, b}), c});
  };
  switch (inst.opcode) {
  case Opcode::Literal:
    if (kernel.types[inst.results[0]] == ir::Type::Bool)
      return module.constant(inst.detail ? OpConstantTrue : OpConstantFalse,
                             type);
    return module.constant(OpConstant, type, inst.detail);
  case Opcode::Constant:
    return constants[inst.detail];
  case Opcode::ThreadId: {
    if (!kernel.features.subgroupSize)
      return builtIn(spv::BuiltIn::LocalInvocationIndex, type);
    // Vulkan does not say how invocation indices map to subgroups.
    module.require(spv::Capability::GroupNonUniform);
    Id subgroup = builtIn(spv::BuiltIn::SubgroupId, type);
    Id lane = builtIn(spv::BuiltIn::SubgroupLocalInvocationId, type);
    return mulAdd(subgroup, u32(kernel.features.subgroupSize), lane);
  }
  case Opcode::WorkgroupId: {
    Id position = builtIn(spv::BuiltIn::WorkgroupId, wordsType(3));
    Id grid = builtIn(spv::BuiltIn::NumWorkgroups, wordsType(3));
    Id linear = compute(OpCompositeExtract, {type, position, 2u});
    for (uint32_t axis : {1, 0}) {
      Id extent = compute(OpCompositeExtract, {type, grid, axis});
      linear = mulAdd(linear, extent,
                      compute(OpCompositeExtract, {type, position, axis}));
    }
    return linear;
  }
  default:
    llvm_unreachable("not a leaf");
  }
}

void Writer::writeIf(const ir::Instruction &inst) {
  Id before = block, body = module.freshId(), after = module.freshId();
  execute(OpSelectionMerge, {after, spv::SelectionControlMask::MaskNone});
  execute(OpBranchConditional, {operand(inst, 0), body, after});

  startBlock(body);
  writeRegion(inst.body);
  Id bodyEnd = block;
  execute(OpBranch, after);

  startBlock(after);
  for (auto [i, result] : llvm::enumerate(inst.results))
    ids[result] = compute(OpPhi, {typeOf(result), ids[inst.body.yields[i]],
                                  bodyEnd, operand(inst, i + 1), before});
}

void Writer::writeFor(const ir::Instruction &inst) {
  const ir::ValueIds &arguments = inst.body.arguments;
  Id before = block, header = module.freshId(), body = module.freshId();
  Id latch = module.freshId(), after = module.freshId();
  execute(OpBranch, header);

  // A phi names its next value before the body has been written, so the latch
  // copies each into an id that is reserved here.
  startBlock(header);
  std::vector<Id> next;
  for (auto [i, argument] : llvm::enumerate(arguments)) {
    next.push_back(module.freshId());
    Id initial = i == 0 ? u32(0) : operand(inst, i);
    ids[argument] =
        compute(OpPhi, {typeOf(argument), initial, before, next[i], latch});
  }
  Id iteration = ids[arguments[0]];
  Id more = compute(OpULessThan,
                    {typeFor(ir::Type::Bool), iteration, operand(inst, 0)});
  using enum spv::LoopControlMask;
  execute(OpLoopMerge, {after, latch,
                        std::array{MaskNone, Unroll, DontUnroll}[inst.detail]});
  execute(OpBranchConditional, {more, body, after});

  startBlock(body);
  writeRegion(inst.body);
  execute(OpBranch, latch);

  startBlock(latch);
  execute(OpIAdd, {integerType(32), next[0], iteration, u32(1)});
  for (auto [i, yielded] : llvm::enumerate(inst.body.yields)) {
    execute(OpCopyObject, {typeOf(yielded), next[i + 1], ids[yielded]});
    ids[inst.results[i]] = ids[arguments[i + 1]];
  }
  execute(OpBranch, header);
  startBlock(after);
}
