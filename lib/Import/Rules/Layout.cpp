//===- Layout.cpp - Rules for operators that hold or move data ------------===//

#include "Import/Constants.h"
#include "Import/Rules/Check.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::tosa;
using namespace tosagpu;

Value tosagpu::createShape(Operation *user, ArrayRef<int64_t> extents) {
  OpBuilder builder(user);
  return ConstShapeOp::create(
      builder, user->getLoc(),
      shapeType::get(user->getContext(), static_cast<int>(extents.size())),
      builder.getIndexTensorAttr(extents));
}

static bool checkLength(Check &check, ArrayRef<int64_t> values, StringRef role,
                        size_t length) {
  return check.that(values.size() == length, "expects ", role, " to have ",
                    length, " entries, but got ", Listed{values});
}

/// Keeps the arithmetic on `values` far from overflow.
static bool checkMagnitude(Check &check, ArrayRef<int64_t> values,
                           StringRef role) {
  auto fits = [](int64_t value) { return value <= INT32_MAX; };
  return check.supported(llvm::all_of(values, fits), "has ", role, " ",
                         Listed{values}, ", past the limit of ", INT32_MAX);
}

static bool checkIdentity(Check &check, IdentityOp op) {
  Type input = elementOf(op.getInput1());
  Type output = elementOf(op.getOutput());
  return check.yields(shapeOf(op.getInput1()),
                      sameStorage(input, output) ? output : input);
}

static bool checkReshape(Check &check, ReshapeOp op) {
  const Shape written = extentsOf(op.getShape());
  Shape shape = written;
  if (!check.reshapes(op.getInput1(), shape))
    return false;
  if (shape != written)
    op.getShapeMutable().assign(createShape(op, shape));
  return check.yields(shape, elementOf(op.getInput1()));
}

static bool checkConcat(Check &check, ConcatOp op) {
  if (!check.that(!op.getInput1().empty(), "expects at least one input"))
    return false;
  Value first = op.getInput1().front();
  int64_t axis = op.getAxisAttr().getInt();
  if (!check.axis(first, axis))
    return false;

  Shape shape(shapeOf(first));
  int64_t total = 0;
  for (auto [index, input] : llvm::enumerate(op.getInput1())) {
    std::string role = "input " + std::to_string(index);
    if (shapeOf(input).size() == shape.size())
      shape[axis] = shapeOf(input)[axis];
    if (!check.element(input, role, elementOf(first)) ||
        !check.shape(input, role, shape))
      return false;
    total += shape[axis];
  }
  shape[axis] = total;
  return check.yields(shape, elementOf(first));
}

static bool checkPad(Check &check, PadOp op) {
  Shape shape(shapeOf(op.getInput1()));
  Shape padding = extentsOf(op.getPadding());
  Type element = elementOf(op.getInput1());
  if (!checkLength(check, padding, "the padding", 2 * shape.size()) ||
      !check.atLeast(padding, "the padding", 0) ||
      !checkMagnitude(check, padding, "padding") ||
      !check.element(op.getPadConst(), "pad_const", element))
    return false;
  for (auto [i, extent] : llvm::enumerate(shape))
    extent += padding[2 * i] + padding[2 * i + 1];
  return check.yields(shape, element);
}

static bool checkReverse(Check &check, ReverseOp op) {
  Value input = op.getInput1();
  return check.axis(input, op.getAxisAttr().getInt()) &&
         check.yields(shapeOf(input), elementOf(input));
}

static bool checkSlice(Check &check, SliceOp op) {
  ArrayRef<int64_t> input = shapeOf(op.getInput1());
  Shape start = extentsOf(op.getStart());
  const Shape written = extentsOf(op.getSize());
  if (!checkLength(check, start, "start", input.size()) ||
      !checkLength(check, written, "size", input.size()) ||
      !check.atLeast(start, "start", 0))
    return false;

  // Exporters write -1 for the rest of a dynamic axis, which may be nothing.
  Shape size = written;
  bool isDynamic = !cast<ShapedType>(op.getType()).hasStaticShape();
  if (isDynamic)
    for (auto [i, extent] : llvm::enumerate(size))
      if (extent == kInferred)
        extent = input[i] - start[i];
  if (!check.atLeast(size, "size", isDynamic ? 0 : 1))
    return false;
  for (auto [i, extent] : llvm::enumerate(input))
    if (!check.that(size[i] <= extent - start[i],
                    "expects a slice inside the input's shape ", Listed{input},
                    ", but got start ", Listed{start}, " and size ",
                    Listed{size}))
      return false;
  if (size != written)
    op.getSizeMutable().assign(createShape(op, size));
  return check.yields(size, elementOf(op.getInput1()));
}

static bool checkTile(Check &check, TileOp op) {
  Shape shape(shapeOf(op.getInput1()));
  Shape multiples = extentsOf(op.getMultiples());
  if (!checkLength(check, multiples, "multiples", shape.size()) ||
      !check.atLeast(multiples, "multiples", 1) ||
      !checkMagnitude(check, multiples, "multiples"))
    return false;
  for (auto [extent, multiple] : llvm::zip_equal(shape, multiples))
    extent = llvm::checkedMul(extent, multiple).value_or(INT64_MAX);
  return check.yields(shape, elementOf(op.getInput1()));
}

static bool checkTranspose(Check &check, TransposeOp op) {
  ArrayRef<int64_t> input = shapeOf(op.getInput1());
  Shape perms(op.getPerms().begin(), op.getPerms().end());
  return checkLength(check, perms, "perms", input.size()) &&
         check.that(isPermutationVector(perms),
                    "expects perms to name each axis once, but got ",
                    Listed{perms}) &&
         check.yields(applyPermutation(input, perms),
                      elementOf(op.getInput1()));
}

/// `indices` has a row for each batch of `values`, and points inside it.
static bool checkIndices(Check &check, Value indices, Value values) {
  return check.shape(indices, "the indices",
                     {shapeOf(values)[0], shapeOf(indices)[1]}) &&
         check.constantWithin(indices, "the indices", 0,
                              shapeOf(values)[1] - 1);
}

static bool checkGather(Check &check, GatherOp op) {
  ArrayRef<int64_t> values = shapeOf(op.getValues());
  return checkIndices(check, op.getIndices(), op.getValues()) &&
         check.yields({values[0], shapeOf(op.getIndices())[1], values[2]},
                      elementOf(op.getValues()));
}

static bool checkDistinctIndices(Check &check, Value indices) {
  DenseElementsAttr elements = constantElements(indices);
  if (!elements)
    return true;
  int64_t rowLength = shapeOf(indices)[1];
  llvm::DenseSet<int64_t> seen;
  for (auto [position, bits] : llvm::enumerate(elements.getValues<APInt>())) {
    if (position % rowLength == 0)
      seen.clear();
    int64_t index = bits.getSExtValue();
    if (!check.that(seen.insert(index).second,
                    "expects distinct indices, but batch ",
                    position / rowLength, " repeats ", index))
      return false;
  }
  return true;
}

static bool checkScatter(Check &check, ScatterOp op) {
  ArrayRef<int64_t> values = shapeOf(op.getValuesIn());
  int64_t writes = shapeOf(op.getIndices())[1];
  Type element = elementOf(op.getValuesIn());
  return checkIndices(check, op.getIndices(), op.getValuesIn()) &&
         check.that(writes <= values[1], "expects at most ", values[1],
                    " indices in a batch, but got ", writes) &&
         checkDistinctIndices(check, op.getIndices()) &&
         check.element(op.getInput(), "the input", element) &&
         check.shape(op.getInput(), "the input",
                     {values[0], writes, values[2]}) &&
         check.yields(values, element);
}

//===----------------------------------------------------------------------===//
// Constants and variables
//===----------------------------------------------------------------------===//

static bool checkConst(Check &check, ConstOp op) {
  ShapedType type = op.getValues().getShapedType();
  return check.yields(type.getShape(), type.getElementType());
}

static bool checkConstShape(Check &check, ConstShapeOp op) {
  int64_t length = cast<shapeType>(op.getType()).getRank();
  // MLIR lets the shape of a scalar be written with one entry, which it
  // ignores.
  if (length == 0)
    op.setValuesAttr(Builder(op).getIndexTensorAttr({}));
  return check.that(op.getValues().size() == length, "expects ", length,
                    " values, but got ", op.getValues().size());
}

static bool checkVariable(Check &check, VariableOp op) {
  Type type = getVariableType(op);
  auto initial = dyn_cast_if_present<ElementsAttr>(op.getInitialValueAttr());
  return !op.getInitialValueAttr() ||
         check.that(initial && initial.getType() == type,
                    "expects an initial value of type ", type);
}

/// `value` is read from or written to the variable that `op` names.
static bool checkAccess(Check &check, Operation *op, Value value,
                        SymbolTableCollection &symbols) {
  auto name = op->getAttrOfType<StringAttr>("name");
  auto variable = symbols.lookupNearestSymbolFrom<VariableOp>(op, name);
  if (!check.that(variable != nullptr, "expects a variable named ", name))
    return false;
  // A variable with a dynamic shape is reported where it is declared.
  RankedTensorType type = getVariableType(variable);
  return type.hasStaticShape() &&
         check.element(value, "the value", type.getElementType()) &&
         check.infer(value, "the value", type.getShape());
}

void tosagpu::populateLayoutRules(RuleSet &rules) {
  rules.add<IdentityOp>(checkIdentity);
  rules.add<ReshapeOp>(checkReshape);
  rules.add<ConcatOp>(checkConcat);
  rules.add<PadOp>(checkPad);
  rules.add<ReverseOp>(checkReverse);
  rules.add<SliceOp>(checkSlice);
  rules.add<TileOp>(checkTile);
  rules.add<TransposeOp>(checkTranspose);
  rules.add<GatherOp>(checkGather);
  rules.add<ScatterOp>(checkScatter);

  rules.add<ConstOp>(checkConst);
  rules.add<ConstShapeOp>(checkConstShape);
  rules.add<VariableOp>(checkVariable);
  auto symbols = std::make_shared<SymbolTableCollection>();
  rules.add<VariableReadOp>([symbols](Check &check, VariableReadOp op) {
    return checkAccess(check, op, op.getOutput1(), *symbols);
  });
  rules.add<VariableWriteOp>([symbols](Check &check, VariableWriteOp op) {
    return checkAccess(check, op, op.getInput1(), *symbols);
  });
}
