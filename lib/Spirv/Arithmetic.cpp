//===- Arithmetic.cpp - Pure instructions in SPIR-V -----------------------===//

#include "Spirv/Writer.h"

#include <spirv/unified1/GLSL.std.450.h>

using namespace tosagpu;
using namespace tosagpu::spirv;
using ir::Opcode;
using ir::Type;
using enum spv::Op;

namespace {

/// An instruction that SPIR-V has, by the type of its operands.
struct Spelling {
  Opcode opcode;
  spv::Op forUnsigned, forSigned, forFloat = OpNop, forBool = OpNop;
};

} // namespace

static constexpr Spelling kSpellings[] = {
    {Opcode::Add, OpIAdd, OpIAdd, OpFAdd},
    {Opcode::Sub, OpISub, OpISub, OpFSub},
    {Opcode::Mul, OpIMul, OpIMul, OpFMul},
    {Opcode::AddHalves, OpNop, OpNop, OpFAdd},
    {Opcode::SubHalves, OpNop, OpNop, OpFSub},
    {Opcode::MulHalves, OpNop, OpNop, OpFMul},
    {Opcode::Div, OpUDiv, OpSDiv, OpFDiv},
    {Opcode::Rem, OpUMod, OpNop},
    {Opcode::And, OpBitwiseAnd, OpBitwiseAnd, OpNop, OpLogicalAnd},
    {Opcode::Or, OpBitwiseOr, OpBitwiseOr, OpNop, OpLogicalOr},
    {Opcode::Xor, OpBitwiseXor, OpBitwiseXor, OpNop, OpLogicalNotEqual},
    {Opcode::ShiftLeft, OpShiftLeftLogical, OpShiftLeftLogical},
    {Opcode::ShiftRight, OpShiftRightLogical, OpShiftRightArithmetic},
    {Opcode::Equal, OpIEqual, OpIEqual, OpFOrdEqual, OpLogicalEqual},
    {Opcode::NotEqual, OpINotEqual, OpINotEqual, OpFUnordNotEqual,
     OpLogicalNotEqual},
    {Opcode::Less, OpULessThan, OpSLessThan, OpFOrdLessThan},
    {Opcode::LessEqual, OpULessThanEqual, OpSLessThanEqual,
     OpFOrdLessThanEqual},
};

static spv::Op spell(Opcode opcode, Type type) {
  const Spelling *row =
      llvm::find_if(kSpellings, [&](const Spelling &candidate) {
        return candidate.opcode == opcode;
      });
  assert(row != std::end(kSpellings));
  switch (type) {
  case Type::U32:
    return row->forUnsigned;
  case Type::I32:
    return row->forSigned;
  case Type::Bool:
    return row->forBool;
  default:
    return row->forFloat;
  }
}

/// Without this, drivers reassociate sums and delete round trips through f16.
Id Writer::precise(Id result) {
  module.decorate(result, spv::Decoration::NoContraction);
  return result;
}

/// Hides `word` from NVIDIA's driver, which deletes even a `precise` round trip
/// through f16, but cannot know that the lowest bit of an address is zero.
Id Writer::opaque(Id word) {
  Id type = wordsType(1);
  Id address = compute(OpCompositeExtract, {type, buffers[0], 0u});
  return compute(OpBitwiseXor,
                 {type, word, compute(OpBitwiseAnd, {type, address, u32(1)})});
}

Id Writer::extended(uint32_t instruction, const ir::Instruction &inst) {
  return compute(OpExtInst,
                 {typeOf(inst.results[0]), glsl, instruction, operands(inst)});
}

Id Writer::writePure(const ir::Instruction &inst) {
  Type from = kernel.types[inst.operands[0]];
  Type to = kernel.types[inst.results[0]];
  Id type = typeFor(to);
  auto plain = [&](spv::Op op) { return compute(op, {type, operands(inst)}); };

  switch (inst.opcode) {
  case Opcode::MulHigh: {
    Id product =
        compute(from == Type::I32 ? OpSMulExtended : OpUMulExtended,
                {module.type(OpTypeStruct, {type, type}), operands(inst)});
    return compute(OpCompositeExtract, {type, product, 1u});
  }
  case Opcode::MulAdd:
    return precise(extended(GLSLstd450Fma, inst));
  case Opcode::Min:
    assert(from != Type::F32);
    return extended(from == Type::I32 ? GLSLstd450SMin : GLSLstd450UMin, inst);
  case Opcode::Max:
    if (from == Type::F32)
      return extended(GLSLstd450NMax, inst);
    return extended(from == Type::I32 ? GLSLstd450SMax : GLSLstd450UMax, inst);
  case Opcode::Floor:
    return extended(GLSLstd450Floor, inst);
  case Opcode::Ceil:
    return extended(GLSLstd450Ceil, inst);
  case Opcode::RoundEven:
    return extended(GLSLstd450RoundEven, inst);
  case Opcode::Rsqrt:
    return extended(GLSLstd450InverseSqrt, inst);
  case Opcode::Exp2:
    return extended(GLSLstd450Exp2, inst);
  case Opcode::Select:
    return plain(OpSelect);
  case Opcode::Uniform:
  case Opcode::Bitcast:
    return type == typeFor(from) ? operand(inst, 0) : plain(OpBitcast);
  case Opcode::Convert:
    if (to == Type::F32)
      return plain(from == Type::I32 ? OpConvertSToF : OpConvertUToF);
    return plain(to == Type::I32 ? OpConvertFToS : OpConvertFToU);
  case Opcode::UnpackHalf: {
    Id pair = compute(OpBitcast, {vectorType(halfType(), 2),
                                  packedWords.contains(operand(inst, 0))
                                      ? opaque(operand(inst, 0))
                                      : operand(inst, 0)});
    Id half = compute(OpCompositeExtract, {halfType(), pair, inst.detail});
    return precise(compute(OpFConvert, {type, half}));
  }
  case Opcode::PackHalves: {
    Id pair = compute(OpCompositeConstruct,
                      {vectorType(typeFor(from), 2), operands(inst)});
    Id halves = precise(compute(OpFConvert, {vectorType(halfType(), 2), pair}));
    return *packedWords.insert(compute(OpBitcast, {type, halves})).first;
  }
  case Opcode::AddHalves:
  case Opcode::SubHalves:
  case Opcode::MulHalves:
  case Opcode::MulAddHalves: {
    Id pair = vectorType(halfType(), 2);
    Words pairs;
    for (ir::ValueId word : inst.operands)
      pairs.add(compute(OpBitcast, {pair, ids[word]}));
    Id result = inst.opcode == Opcode::MulAddHalves
                    ? compute(OpExtInst, {pair, glsl, GLSLstd450Fma, pairs})
                    : compute(spell(inst.opcode, Type::F32), {pair, pairs});
    return compute(OpBitcast, {type, precise(result)});
  }
  case Opcode::DotBytes:
    module.require("SPV_KHR_integer_dot_product");
    module.require(spv::Capability::DotProduct);
    module.require(spv::Capability::DotProductInput4x8BitPacked);
    return compute(inst.detail ? OpSUDot : OpSDot,
                   {type, operands(inst),
                    spv::PackedVectorFormat::PackedVectorFormat4x8Bit});
  case Opcode::Join:
    return plain(OpCompositeConstruct);
  case Opcode::Low:
  case Opcode::High:
    return compute(OpCompositeExtract, {type, operand(inst, 0),
                                        uint32_t{inst.opcode == Opcode::High}});
  case Opcode::MatrixSplat: {
    Id element = operand(inst, 0);
    if (usesIntegerUnit())
      element = to == Type::MatrixAccumulator
                    ? compute(OpBitcast,
                              {integerType(32, /*isSigned=*/true), element})
                    : compute(OpSConvert, {matrixOperandType(), element});
    return compute(OpCompositeConstruct, {type, element});
  }
  case Opcode::MatrixPart:
    return writePart(inst);
  case Opcode::MatrixJoin:
    return writeJoin(inst);
  case Opcode::MatrixMulAdd: {
    using enum spv::CooperativeMatrixOperandsMask;
    Words signs;
    if (usesIntegerUnit())
      signs.add(MatrixASignedComponentsKHR | MatrixBSignedComponentsKHR |
                MatrixCSignedComponentsKHR | MatrixResultSignedComponentsKHR);
    return compute(OpCooperativeMatrixMulAddKHR, {type, operands(inst), signs});
  }
  default: {
    spv::Op op =
        spell(inst.opcode, from == Type::MatrixAccumulator && usesIntegerUnit()
                               ? Type::I32
                               : from);
    assert(op != OpNop && "no such instruction for this type");
    return to == Type::F32 ? precise(plain(op)) : plain(op);
  }
  }
}
