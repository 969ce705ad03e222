//===- Operators.cpp - What TOSA operations compute -----------------------===//

#include "Transforms/Operators.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace tosagpu;
using enum ElementwiseOp;

std::optional<Shape> tosagpu::constantIntegers(Value value) {
  DenseIntElementsAttr elements;
  if (!matchPattern(value, m_Constant(&elements)))
    return std::nullopt;
  Shape integers;
  for (const APInt &element : elements)
    integers.push_back(element.getSExtValue());
  return integers;
}

bool tosagpu::hasSpareBits(Value tensor) {
  Type element = getElementTypeOrSelf(tensor);
  return element.isInteger(4) || element.isInteger(48);
}

/// Empty unless `op` is TOSA's, with operands and one result of stored types.
static StringRef tosaName(Operation *op) {
  StringRef name = op->getName().getStringRef();
  auto isStored = [](Type type) {
    return isa<TensorType>(type) && bufferTypeOf(type) &&
           !servesOnlyInBlocks(specOf(type).type);
  };
  bool fits = op->getNumOperands() > 0 && op->getNumResults() == 1 &&
              llvm::all_of(op->getOperandTypes(), isStored) &&
              isStored(op->getResult(0).getType());
  return fits && name.consume_front("tosa.") ? name : "";
}

bool tosagpu::ignoresNan(Operation *op) {
  auto mode = op->getAttrOfType<tosa::NanPropagationModeAttr>("nan_mode");
  return mode && mode.getValue() == tosa::NanPropagationMode::IGNORE &&
         isFloat(specOf(op->getOperand(0).getType()).type);
}

static void describeRescale(tosa::RescaleOp op, Operator &described) {
  auto markUnsigned = [](ElementType &type) {
    type = byteSize(type) == 1 ? ElementType::U8 : ElementType::U16;
  };
  if (op.getInputUnsigned())
    markUnsigned(described.type);
  if (op.getOutputUnsigned())
    markUnsigned(described.result);
  // INEXACT_ROUND admits the result of SINGLE_ROUND.
  std::optional<Shape> shifts = constantIntegers(op.getShift());
  described.rescale = {
      .scale16 = !op.getScale32(),
      .doubleRound = op.getRoundingMode() == tosa::RoundingMode::DOUBLE_ROUND,
      .longShift = shifts && *llvm::min_element(*shifts) >= 32};
}

std::optional<Operator> tosagpu::operatorOf(Operation *op) {
  // Operators that are not listed here have the same name as in TOSA.
  StringRef name = tosaName(op);
  std::optional<ElementwiseOp> kind =
      llvm::StringSwitch<std::optional<ElementwiseOp>>(name)
          .Case("arithmetic_right_shift", ShiftRight)
          .Case("logical_left_shift", ShiftLeft)
          .Case("logical_right_shift", ShiftRightLogical)
          .Case("intdiv", Divide)
          .Cases({"bitwise_and", "logical_and"}, And)
          .Cases({"bitwise_or", "logical_or"}, Or)
          .Cases({"bitwise_xor", "logical_xor"}, Xor)
          .Cases({"bitwise_not", "logical_not"}, Not)
          .Default(parseEnum<ElementwiseOp>(name));
  if (!kind)
    return std::nullopt;

  Operator described{*kind,
                     specOf(op->getOperand(kind == Select).getType()).type,
                     specOf(op->getResult(0).getType()).type, ignoresNan(op)};
  bool integer = !isFloat(described.type);
  if (auto mul = dyn_cast<tosa::MulOp>(op);
      mul && integer && !matchPattern(mul.getShift(), m_Zero()))
    described.op = MulShifted;
  if (kind == Negate && integer && byteSize(described.type) < 4)
    described.op = NegateSaturated;
  if (auto shift = dyn_cast<tosa::ArithmeticRightShiftOp>(op);
      shift && shift.getRound())
    described.op = ShiftRightRounded;
  if (auto rescale = dyn_cast<tosa::RescaleOp>(op))
    describeRescale(rescale, described);
  return described;
}

std::string tosagpu::whyUnsupported(Operation *op, const Operator &described) {
  if (described.op == MulShifted && described.result != ElementType::I32)
    return "its shift must be a constant zero, since its result is not i32";

  Type from = getElementTypeOrSelf(op->getOperand(0)),
       to = getElementTypeOrSelf(op->getResult(0));
  bool widens = from.isInteger() &&
                from.getIntOrFloatBitWidth() <= to.getIntOrFloatBitWidth();
  bool dependsOnWidth =
      (described.op == Cast && !widens) ||
      (to.isInteger(4) && llvm::is_contained({Abs, Add, Sub}, described.op)) ||
      llvm::is_contained({Clz, Mul, MulShifted, NegateSaturated, Rescale,
                          ShiftLeft, ShiftRightLogical, Table},
                         described.op);
  // Spare bits repeat the sign, which an unsigned reading would count.
  if (described.whyInvalid() ||
      (hasSpareBits(op->getResult(0)) && dependsOnWidth) ||
      (hasSpareBits(op->getOperand(0)) && isUnsigned(described.type)))
    return llvm::formatv("there is no kernel from '{0}' to '{1}'", from, to);
  return "";
}

MutableArrayRef<OpOperand> tosagpu::broadcastOperands(Operation *op) {
  std::optional<Operator> described = operatorOf(op);
  if (!described)
    return {};
  bool unary =
      isa<tosa::ClampOp, tosa::NegateOp, tosa::RescaleOp, tosa::TableOp>(op);
  return op->getOpOperands().take_front(unary ? 1
                                        : isa<tosa::MulOp>(op)
                                            ? 2
                                            : described->arity());
}

bool tosagpu::isWidening(Operation *op) {
  std::optional<Operator> described = operatorOf(op);
  return described && described->op == Cast &&
         byteSize(described->result) > byteSize(described->type) &&
         whyUnsupported(op, *described).empty();
}

std::optional<Reduction> tosagpu::reductionOf(Operation *op) {
  StringRef name = tosaName(op);
  name.consume_front("reduce_");
  std::optional<ReduceOp> kind = parseEnum<ReduceOp>(name);
  if (!kind)
    return std::nullopt;
  if (specOf(op->getOperand(0).getType()).type == ElementType::Bool &&
      (kind == ReduceOp::Max || kind == ReduceOp::Min))
    kind = kind == ReduceOp::Max ? ReduceOp::Any : ReduceOp::All;
  return Reduction{
      *kind,
      static_cast<uint32_t>(op->getAttrOfType<IntegerAttr>("axis").getInt()),
      ignoresNan(op)};
}

DenseSet<Operation *> tosagpu::findConstantOps(Operation *root) {
  DenseSet<Operation *> constant;
  root->walk([&](Operation *op) {
    bool derived = op->getNumOperands() > 0 && op->getNumRegions() == 0 &&
                   llvm::all_of(op->getOperands(), [&](Value operand) {
                     return constant.contains(operand.getDefiningOp());
                   });
    if (derived || op->hasTrait<OpTrait::ConstantLike>())
      constant.insert(op);
  });
  return constant;
}
