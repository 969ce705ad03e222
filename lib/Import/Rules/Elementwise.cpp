//===- Elementwise.cpp - Rules for elementwise operators and reductions ---===//

#include "Import/Constants.h"
#include "Import/Rules/Check.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::tosa;
using namespace tosagpu;

/// The result holds `element`, in the shape that `inputs` broadcast to.
static bool yieldsBroadcast(Check &check, ValueRange inputs, Type element) {
  Shape shape(shapeOf(inputs.front()));
  for (Value input : inputs.drop_front()) {
    ArrayRef<int64_t> other = shapeOf(input);
    auto broadcasts = [](int64_t a, int64_t b) {
      return a == b || a == 1 || b == 1;
    };
    if (!check.that(llvm::all_of_zip(shape, other, broadcasts),
                    "expects operands of one rank whose extents are equal or "
                    "1, but got ",
                    Listed{shape}, " and ", Listed{other}))
      return false;
    shape = broadcastShape(shape, other);
  }
  return check.yields(shape, element);
}

/// The first two operands have one element type, from `domain`.
static bool checkPair(Check &check, Operation *op, Domain domain) {
  return check.domain(op->getOperand(0), "input1", domain) &&
         check.element(op->getOperand(1), "input2",
                       elementOf(op->getOperand(0)));
}

template <Domain D> static bool checkUnary(Check &check, Operation *op) {
  Value input = op->getOperand(0);
  return check.domain(input, "the input", D) &&
         check.yields(shapeOf(input), elementOf(input));
}

template <Domain D> static bool checkBinary(Check &check, Operation *op) {
  return checkPair(check, op, D) &&
         yieldsBroadcast(check, op->getOperands(),
                         elementOf(op->getOperand(0)));
}

static bool checkComparison(Check &check, Operation *op) {
  return checkPair(check, op, Domain::Any) &&
         yieldsBroadcast(check, op->getOperands(),
                         IntegerType::get(op->getContext(), 1));
}

static bool checkShift(Check &check, Operation *op) {
  Value amount = op->getOperand(1);
  return checkBinary<Domain::Integer>(check, op) &&
         check.constantWithin(amount, "the shift", 0,
                              widthOf(elementOf(amount)) - 1);
}

static bool checkMul(Check &check, MulOp op) {
  Type input = elementOf(op.getInput1());
  Type output = elementOf(op.getOutput());
  bool widens = input.isInteger() && output.isInteger() &&
                widthOf(output) > widthOf(input);
  return checkPair(check, op, Domain::Scalar) &&
         check.constantWithin(op.getShift(), "the shift", 0,
                              input.isInteger(32) ? 63 : 0) &&
         yieldsBroadcast(check, {op.getInput1(), op.getInput2()},
                         widens ? output : input);
}

static bool checkNegate(Check &check, NegateOp op) {
  return checkUnary<Domain::Scalar>(check, op) &&
         check.zeroPoint(op.getInput1Zp(), "input1_zp", op.getInput1()) &&
         check.zeroPoint(op.getOutputZp(), "output_zp", op.getOutput());
}

static bool checkSelect(Check &check, SelectOp op) {
  Type element = elementOf(op.getInput2());
  return check.element(op.getInput3(), "input3", element) &&
         yieldsBroadcast(check, op->getOperands(), element);
}

static bool checkClamp(Check &check, ClampOp op) {
  Type element = elementOf(op.getInput());
  auto least = cast<TypedAttr>(op.getMinVal());
  auto most = cast<TypedAttr>(op.getMaxVal());
  if (!checkUnary<Domain::Number>(check, op) ||
      !check.that(sameStorage(least.getType(), element) &&
                      sameStorage(most.getType(), element),
                  "expects bounds of type ", element, ", but got ", least,
                  " and ", most))
    return false;

  bool ordered = false;
  if (element.isFloat()) {
    ordered =
        cast<FloatAttr>(least).getValue() <= cast<FloatAttr>(most).getValue();
  } else {
    APInt low = cast<IntegerAttr>(least).getValue();
    APInt high = cast<IntegerAttr>(most).getValue();
    ordered = element.isUnsignedInteger() ? low.ule(high) : low.sle(high);
  }
  return check.that(ordered, "expects min_val <= max_val, but got ", least,
                    " and ", most);
}

static bool checkTable(Check &check, TableOp op) {
  Type input = elementOf(op.getInput1());
  bool interpolates = input.isInteger(16);
  return check.that(input.isInteger(8) || interpolates,
                    "expects the input to hold 'i8' or 'i16', but got ",
                    input) &&
         check.element(op.getTable(), "the table", input) &&
         check.shape(op.getTable(), "the table", {interpolates ? 513 : 256}) &&
         check.yields(shapeOf(op.getInput1()),
                      interpolates ? IntegerType::get(op.getContext(), 32)
                                   : input);
}

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

/// TOSA 1.1 gives CAST an `input_unsigned` attribute, which MLIR 22 lacks. We
/// say the same with the operand's type.
static bool checkCast(Check &check, CastOp op) {
  Attribute flag = op->removeDiscardableAttr("input_unsigned");
  auto inputUnsigned = dyn_cast_if_present<BoolAttr>(flag);
  if (!check.that(!flag || inputUnsigned,
                  "expects input_unsigned to be true or false"))
    return false;
  if (inputUnsigned && inputUnsigned.getValue()) {
    Value input = op.getInput();
    if (!check.domain(input, "an unsigned input", Domain::Integer))
      return false;
    OpBuilder builder(op);
    Type type = RankedTensorType::get(
        shapeOf(input),
        builder.getIntegerType(widthOf(elementOf(input)), /*isSigned=*/false));
    if (type != input.getType())
      op->setOperand(0, IdentityOp::create(builder, op.getLoc(), type, input));
  }
  return check.yields(shapeOf(op.getInput()));
}

/// Like Check::zeroPoint, except that unsigned 16-bit data may be centred on
/// 32768.
static bool checkRescaleZeroPoint(Check &check, Value zeroPoint, StringRef role,
                                  Value tensor, bool isUnsigned) {
  DenseElementsAttr elements = constantElements(zeroPoint);
  if (!elements || !isUnsigned || !elementOf(tensor).isInteger(16) ||
      !elementOf(zeroPoint).isInteger(16))
    return check.zeroPoint(zeroPoint, role, tensor);
  uint64_t value = elements.getSplatValue<APInt>().getZExtValue();
  return check.that(value == 0 || value == 32768, "expects ", role,
                    " to be 0 or 32768, but got ", value);
}

static bool checkRescaleModes(Check &check, RescaleOp op) {
  Type input = elementOf(op.getInput());
  Type output = elementOf(op.getOutput());
  bool anyUnsigned = op.getInputUnsigned() || op.getOutputUnsigned();
  return check.that(!op.getScale32() || !input.isInteger(48),
                    "expects scale32 = false for a 48-bit input") &&
         check.that(op.getScale32() ||
                        op.getRoundingMode() != RoundingMode::DOUBLE_ROUND,
                    "expects scale32 = true for DOUBLE_ROUND") &&
         check.that(!op.getInputUnsigned() || !op.getOutputUnsigned(),
                    "expects at most one of input_unsigned and "
                    "output_unsigned, but got both") &&
         check.that(!anyUnsigned ||
                        (widthOf(input) <= 16 && widthOf(output) <= 16),
                    "expects 8- or 16-bit types when one side is unsigned, but "
                    "got ",
                    input, " and ", output);
}

static bool checkRescale(Check &check, RescaleOp op) {
  ArrayRef<int64_t> shape = shapeOf(op.getInput());
  if (!check.domain(op.getInput(), "the input", Domain::Integer) ||
      !check.domain(op.getOutput(), "the result", Domain::Integer) ||
      !checkRescaleModes(check, op) ||
      !check.that(!op.getPerChannel() || !shape.empty(),
                  "expects an input of rank 1 or more for per_channel"))
    return false;

  int64_t channels = op.getPerChannel() ? shape.back() : 1;
  unsigned scaleWidth = op.getScale32() ? 32 : 16;
  return check.element(op.getMultiplier(), "the multiplier",
                       IntegerType::get(op.getContext(), scaleWidth)) &&
         check.shape(op.getMultiplier(), "the multiplier", {channels}) &&
         check.shape(op.getShift(), "the shift", {channels}) &&
         check.constantWithin(op.getMultiplier(), "the multiplier", 0,
                              llvm::maxIntN(scaleWidth)) &&
         check.constantWithin(op.getShift(), "the shift", 2, 62) &&
         checkRescaleZeroPoint(check, op.getInputZp(), "input_zp",
                               op.getInput(), op.getInputUnsigned()) &&
         checkRescaleZeroPoint(check, op.getOutputZp(), "output_zp",
                               op.getOutput(), op.getOutputUnsigned()) &&
         check.yields(shape);
}

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

template <Domain D> static bool checkReduction(Check &check, Operation *op) {
  Value input = op->getOperand(0);
  int64_t axis = op->getAttrOfType<IntegerAttr>("axis").getInt();
  if (!check.domain(input, "the input", D) || !check.axis(input, axis))
    return false;
  Shape shape(shapeOf(input));
  shape[axis] = 1;
  return check.yields(shape, elementOf(input));
}

static bool checkArgMax(Check &check, ArgMaxOp op) {
  int64_t axis = op.getAxisAttr().getInt();
  if (!check.axis(op.getInput(), axis))
    return false;
  Shape shape(shapeOf(op.getInput()));
  shape.erase(shape.begin() + axis);
  unsigned width = elementOf(op.getOutput()).isInteger(64) ? 64 : 32;
  return check.yields(shape, IntegerType::get(op.getContext(), width));
}

void tosagpu::populateElementwiseRules(RuleSet &rules) {
  rules.add<CeilOp, CosOp, ErfOp, ExpOp, FloorOp, LogOp, ReciprocalOp, RsqrtOp,
            SigmoidOp, SinOp, TanhOp>(checkUnary<Domain::Float>);
  rules.add<AbsOp>(checkUnary<Domain::Number>);
  rules.add<BitwiseNotOp>(checkUnary<Domain::Bits>);
  rules.add<ClzOp>(checkUnary<Domain::Integer>);
  rules.add<LogicalNotOp>(checkUnary<Domain::Bool>);
  rules.add<NegateOp>(checkNegate);
  rules.add<ClampOp>(checkClamp);

  rules.add<AddOp>(checkBinary<Domain::Scalar>);
  rules.add<SubOp>(checkBinary<Domain::Number>);
  rules.add<MaximumOp, MinimumOp>(checkBinary<Domain::Any>);
  rules.add<PowOp>(checkBinary<Domain::Float>);
  rules.add<IntDivOp>(checkBinary<Domain::Integer>);
  rules.add<BitwiseAndOp, BitwiseOrOp, BitwiseXorOp>(checkBinary<Domain::Bits>);
  rules.add<LogicalAndOp, LogicalOrOp, LogicalXorOp>(checkBinary<Domain::Bool>);
  rules.add<ArithmeticRightShiftOp, LogicalLeftShiftOp, LogicalRightShiftOp>(
      checkShift);
  rules.add<EqualOp, GreaterOp, GreaterEqualOp>(checkComparison);
  rules.add<MulOp>(checkMul);
  rules.add<SelectOp>(checkSelect);
  rules.add<TableOp>(checkTable);

  rules.add<CastOp>(checkCast);
  rules.add<RescaleOp>(checkRescale);

  rules.add<ReduceAllOp, ReduceAnyOp>(checkReduction<Domain::Bool>);
  rules.add<ReduceMaxOp, ReduceMinOp>(checkReduction<Domain::Any>);
  rules.add<ReduceProductOp, ReduceSumOp>(checkReduction<Domain::Scalar>);
  rules.add<ArgMaxOp>(checkArgMax);
}
