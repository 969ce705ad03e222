//===- Infer.cpp - One walk that infers shapes and applies the rules ------===//

#include "Import/Rewrites/Rewrites.h"
#include "Import/Rules/Check.h"
#include "Import/Steps.h"
#include "Import/Versions.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace tosagpu;

namespace {

enum class TypeError : uint8_t { None, Dynamic, Encoded, Rank, Size };

class Inference {
public:
  explicit Inference(Findings &findings) : findings(findings) {
    populateElementwiseRules(rules);
    populateTensorRules(rules);
    populateLayoutRules(rules);
    populateBlockScaledRules(rules);
    populateReplacingRules(rules);
  }

  void visitFunction(func::FuncOp function);
  void visitVariable(tosa::VariableOp variable);

private:
  bool checkLimits(Operation *op, const Twine &role, Type type,
                   uint64_t maxBytes = kMaxTensorBytes);
  bool verify(Operation *op);
  void visitBlock(Block &block);
  bool visit(Operation *op);
  bool checkOperation(Operation *op);
  bool visitGraph(Region &graph, StringRef name, ValueRange inputs);
  bool inferAll(Operation *op, ValueRange values, const Twine &role,
                ValueRange like);
  bool checkCondition(Operation *op, ValueRange condition);
  bool checkIf(tosa::IfOp op);
  bool checkWhile(tosa::WhileOp op);

  Findings &findings;
  RuleSet rules;
  DenseSet<Attribute> faultyVariables;
};

} // namespace

//===----------------------------------------------------------------------===//
// Limits
//===----------------------------------------------------------------------===//

static TypeError typeErrorOf(Type type, uint64_t maxBytes = kMaxTensorBytes) {
  auto tensor = dyn_cast<TensorType>(type);
  if (!tensor)
    return TypeError::None;
  if (!tensor.hasStaticShape())
    return TypeError::Dynamic;
  if (cast<RankedTensorType>(tensor).getEncoding())
    return TypeError::Encoded;
  if (tensor.getRank() > kMaxGraphRank)
    return TypeError::Rank;
  // An empty tensor has nothing to cut.
  maxBytes = isEmptyTensor(type) ? kMaxTensorBytes : maxBytes;
  return bytesOnDevice(type) > maxBytes ? TypeError::Size : TypeError::None;
}

/// Whether rules may rely on this operand. If not, its definition is reported,
/// and its user is passed over.
static bool isValid(OpOperand &use) {
  Value value = use.get();
  if (isa<tosa::shapeType>(value.getType()))
    return value.getDefiningOp<tosa::ConstShapeOp>() != nullptr;
  // What is larger than a tensor may be is cut later, or else reported.
  bool mayBeLarge = admitsLargeTensor(use);
  return typeErrorOf(value.getType(),
                     mayBeLarge ? kMaxProgramBytes : kMaxTensorBytes) ==
         TypeError::None;
}

bool Inference::checkLimits(Operation *op, const Twine &role, Type type,
                            uint64_t maxBytes) {
  TypeError error = typeErrorOf(type, maxBytes);
  if (error == TypeError::None)
    return true;
  InFlightDiagnostic diagnostic = findings.unsupported(op);
  diagnostic << "has " << role << " of type " << type << ", ";
  if (error == TypeError::Dynamic)
    diagnostic << "whose shape is not known; give it a static one";
  else if (error == TypeError::Encoded)
    diagnostic << "but only dense, row-major tensors are supported";
  else if (error == TypeError::Rank)
    diagnostic << "past the limit of rank " << kMaxGraphRank;
  else
    diagnostic << "but a tensor must be smaller than 2 GiB";
  return false;
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

static ValueRange outputsOf(Region &graph) {
  return graph.front().getTerminator()->getOperands();
}

/// `values` have the types of `like`, which replace their dynamic dimensions.
bool Inference::inferAll(Operation *op, ValueRange values, const Twine &role,
                         ValueRange like) {
  Check check(op, findings);
  if (!check.that(values.size() == like.size(), "expects ", like.size(), " of ",
                  role, ", but got ", values.size()))
    return false;
  for (auto [index, value, model] : llvm::enumerate(values, like))
    if (!check.inferLike(value, (role + " " + Twine(index)).str(),
                         model.getType()))
      return false;
  return true;
}

/// Returns whether the graph's outputs are valid.
bool Inference::visitGraph(Region &graph, StringRef name, ValueRange inputs) {
  Operation *op = graph.getParentOp();
  if (!Check(op, findings)
           .that(isa<tosa::YieldOp>(graph.front().back()), "expects ", name,
                 " to end in tosa.yield") ||
      !inferAll(op, graph.getArguments(), name + "'s argument", inputs))
    return false;
  visitBlock(graph.front());
  // Here a large output would vanish with its graph, unreported.
  Operation *yield = graph.front().getTerminator();
  return llvm::all_of(yield->getOpOperands(), [&](OpOperand &output) {
    Type type = output.get().getType();
    return isValid(output) ||
           (isLargeTensor(type) && checkLimits(yield, "an output", type));
  });
}

bool Inference::checkCondition(Operation *op, ValueRange condition) {
  Check check(op, findings);
  return check.that(condition.size() == 1, "expects one condition, but got ",
                    condition.size()) &&
         check.domain(condition[0], "the condition", Domain::Bool) &&
         check.that(llvm::product_of(shapeOf(condition[0])) == 1,
                    "expects a condition of one element, but got shape ",
                    Listed{shapeOf(condition[0])});
}

bool Inference::checkIf(tosa::IfOp op) {
  Region &then = op.getThenGraph();
  Region &otherwise = op.getElseGraph();
  bool thenIsValid = visitGraph(then, "then_graph", op.getInputList());
  bool elseIsValid = visitGraph(otherwise, "else_graph", op.getInputList());
  return checkCondition(op, op.getCondition()) && thenIsValid && elseIsValid &&
         inferAll(op, outputsOf(otherwise), "else_graph's output",
                  outputsOf(then)) &&
         inferAll(op, op.getResults(), "result", outputsOf(then));
}

bool Inference::checkWhile(tosa::WhileOp op) {
  Region &condition = op.getCondGraph();
  Region &body = op.getBodyGraph();
  bool conditionIsValid = visitGraph(condition, "cond_graph", op.getOperands());
  bool bodyIsValid = visitGraph(body, "body_graph", op.getOperands());
  return conditionIsValid && checkCondition(op, outputsOf(condition)) &&
         bodyIsValid &&
         inferAll(op, outputsOf(body), "body_graph's output",
                  op.getOperands()) &&
         inferAll(op, op.getResults(), "result", op.getOperands());
}

//===----------------------------------------------------------------------===//
// The walk
//===----------------------------------------------------------------------===//

/// TOSA's verifiers refuse an extent of 0 for itself, so they see it as
/// dynamic.
bool Inference::verify(Operation *op) {
  SmallVector<std::pair<Value, Type>> hidden;
  for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults()))
    if (isEmptyTensor(value.getType())) {
      Shape shape(shapeOf(value));
      llvm::replace(shape, int64_t{0}, ShapedType::kDynamic);
      hidden.emplace_back(value, value.getType());
      value.setType(cast<RankedTensorType>(value.getType()).clone(shape));
    }
  bool isValid = findings.verify(op);
  for (auto [value, type] : hidden)
    value.setType(type);
  return isValid;
}

/// Unlike TOSA's operators, those of `arith` and `math` do not broadcast.
static bool checkLeftover(Check &check, Operation *op) {
  ArrayRef<int64_t> shape = shapeOf(op->getOperand(0));
  return llvm::all_of(op->getOperands(),
                      [&](Value operand) {
                        return check.shape(operand, "each operand", shape);
                      }) &&
         check.yields(shape);
}

bool Inference::checkOperation(Operation *op) {
  bool isTosa = isFromDialect(op, "tosa");
  if (isTosa && !checkAttributesAreKnown(op, findings))
    return false;
  if (!checkEncodings(op, findings) ||
      !llvm::all_of(op->getOpOperands(), isValid))
    return false;
  if (isa<tosa::VariableReadOp, tosa::VariableWriteOp>(op) &&
      faultyVariables.contains(op->getAttr("name")))
    return false;
  if (auto branch = dyn_cast<tosa::IfOp>(op))
    return checkIf(branch);
  if (auto loop = dyn_cast<tosa::WhileOp>(op))
    return checkWhile(loop);

  // The operands' types may have changed since the file was verified.
  if (isTosa && !verify(op))
    return false;
  Check check(op, findings);
  if (isElementwiseLeftover(op))
    return checkLeftover(check, op);
  if (const RuleSet::Rule *rule = rules.lookup(op))
    return (*rule)(check, op);
  // A foreign operation with dynamic results is reported as foreign, since
  // asking for static shapes would mislead.
  auto isDynamic = [](Type type) {
    return typeErrorOf(type) == TypeError::Dynamic;
  };
  return check.supported(isTosa ||
                             llvm::none_of(op->getResultTypes(), isDynamic),
                         "is not TOSA; the exporter has to lower it to TOSA");
}

bool Inference::visit(Operation *op) {
  if (isFromDialect(op, "tosagpu") || isPlaceholder(op))
    return true;
  return checkOperation(op) &&
         llvm::all_of(op->getResultTypes(), [&](Type type) {
           return checkLimits(op, "a result", type, kMaxProgramBytes);
         });
}

void Inference::visitBlock(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    Operation *previous = op.getPrevNode();
    if (visit(&op) || &op == &block.back())
      continue;
    // Operations that the failed rule inserted before `op` are replaced too.
    auto first = previous ? std::next(previous->getIterator()) : block.begin();
    for (Operation &faulty : llvm::make_early_inc_range(
             llvm::make_range(first, std::next(op.getIterator()))))
      replaceByPlaceholder(&faulty);
  }
}

void tosagpu::eraseReplaced(ModuleOp module) {
  for (auto function : module.getOps<func::FuncOp>())
    function.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
      bool isCompute = isFromDialect(op, "tosa") &&
                       !op->hasTrait<OpTrait::tosa::TosaShapeOperator>();
      if (!isCompute && !isPlaceholder(op) && isOpTriviallyDead(op))
        op->erase();
    });
}

void Inference::visitFunction(func::FuncOp function) {
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
    checkLimits(function, "argument " + Twine(index), type, kMaxProgramBytes);
  visitBlock(function.front());
  // Invalid arguments have been reported. They become scalars, so that
  // selection can still check their element types.
  for (BlockArgument argument : function.getArguments())
    if (typeErrorOf(argument.getType(), kMaxProgramBytes) != TypeError::None)
      argument.setType(RankedTensorType::get({}, elementOf(argument)));
  function.setType(FunctionType::get(function.getContext(),
                                     function.getArgumentTypes(),
                                     outputsOf(function.getBody()).getTypes()));
}

void Inference::visitVariable(tosa::VariableOp variable) {
  if (!checkLimits(variable, "a value", tosa::getVariableType(variable)) ||
      !visit(variable))
    faultyVariables.insert(SymbolTable::getSymbolName(variable));
}

void tosagpu::inferAndCheck(ModuleOp module, Findings &findings) {
  Inference inference(findings);
  module.walk([&](tosa::VariableOp op) { inference.visitVariable(op); });
  for (auto function : module.getOps<func::FuncOp>())
    inference.visitFunction(function);
}
