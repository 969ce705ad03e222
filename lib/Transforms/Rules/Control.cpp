//===- Control.cpp - Selection for control flow and variables -------------===//
//
// A tensor's buffer never changes while the tensor can be used. So values are
// copied into and out of the buffers that do change, and elideCopies takes back
// the copies that turn out to be needless.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Selector.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

static ValueRange outputsOf(Region &graph) {
  return graph.front().getTerminator()->getOperands();
}

/// Lowers `graph` into `steps`, and leaves the builder at their end.
static void lowerGraph(Selector &s, Region &graph, Region &steps) {
  s.getBuilder().createBlock(&steps);
  s.lowerBlock(graph.front());
}

/// Copies each of `tensors` to its buffer, as if all at once.
static LogicalResult assign(Selector &s, ValueRange tensors,
                            ArrayRef<Value> buffers) {
  SmallVector<std::pair<Value, Value>> copies;
  DenseSet<Value> written(llvm::from_range, buffers);
  for (auto [tensor, to] : llvm::zip_equal(tensors, buffers)) {
    Value from = s.bufferFor(tensor);
    if (underlyingBuffer(from) == to)
      continue;
    // Another of the copies may overwrite this source first.
    if (written.contains(underlyingBuffer(from))) {
      Value saved = s.allocate(tensor.getType());
      if (failed(s.copy(from, saved)))
        return failure();
      from = saved;
    }
    copies.emplace_back(from, to);
  }
  return success(llvm::all_of(copies, [&](std::pair<Value, Value> copy) {
    return succeeded(s.copy(copy.first, copy.second));
  }));
}

static LogicalResult selectIf(Selector &s, tosa::IfOp op) {
  SmallVector<Value> results;
  for (Value result : op.getResults())
    s.bind(result, results.emplace_back(s.allocate(result.getType())));
  auto branch =
      IfOp::create(s.getBuilder(), op.getLoc(), s.bufferFor(op.getCondition()));

  OpBuilder::InsertionGuard guard(s.getBuilder());
  for (auto [graph, steps] :
       llvm::zip_equal(op->getRegions(), branch->getRegions())) {
    // Arguments are replaced, not bound, so that rules can see constants.
    for (auto [argument, input] :
         llvm::zip_equal(graph.getArguments(), op.getInputList()))
      argument.replaceAllUsesWith(input);
    lowerGraph(s, graph, steps);
    if (failed(assign(s, outputsOf(graph), results)))
      return failure();
  }
  return success();
}

static LogicalResult selectWhile(Selector &s, tosa::WhileOp op) {
  Region &test = op.getCondGraph(), &body = op.getBodyGraph();
  SmallVector<Value> carried;
  for (auto [input, tested, before, after, result] :
       llvm::zip_equal(op.getInputList(), test.getArguments(),
                       body.getArguments(), outputsOf(body), op.getResults())) {
    Value buffer = carried.emplace_back(s.allocate(input.getType()));
    for (Value value : std::initializer_list<Value>{tested, before, result})
      s.bind(value, buffer);
    // What passes through unchanged may be a constant that a rule must see.
    if (after == before) {
      tested.replaceAllUsesWith(input);
      before.replaceAllUsesExcept(input, body.front().getTerminator());
    }
  }
  if (failed(assign(s, op.getInputList(), carried)))
    return failure();

  OpBuilder &builder = s.getBuilder();
  auto loop = WhileOp::create(builder, op.getLoc());
  OpBuilder::InsertionGuard guard(builder);
  lowerGraph(s, test, loop.getTest());
  ConditionOp::create(builder, op.getLoc(), s.bufferFor(outputsOf(test)[0]));
  lowerGraph(s, body, loop.getBody());
  return assign(s, outputsOf(body), carried);
}

/// The buffer of a variable, declared on its first use.
static Value variableFor(Selector &s, const SymbolTable &symbols,
                         StringAttr name) {
  Value &buffer = s.variable(name);
  if (buffer)
    return buffer;
  auto variable = symbols.lookup<tosa::VariableOp>(name);
  OpBuilder builder = s.getBuilder();
  // TOSA leaves open what an unwritten variable holds. Zeros are reproducible.
  auto value = cast<ElementsAttr>(variable.getInitialValue().value_or(
      builder.getZeroAttr(tosa::getVariableType(variable))));
  builder.setInsertionPointToStart(&builder.getBlock()
                                        ->getParent()
                                        ->getParentOfType<ProgramOp>()
                                        .getBody()
                                        .front());
  buffer = VariableOp::create(builder, variable.getLoc(), bufferTypeOf(value),
                              name, value);
  return buffer;
}

static LogicalResult selectRead(const SymbolTable &symbols, Selector &s,
                                tosa::VariableReadOp op) {
  s.bind(op, s.allocate(op.getType()));
  return s.copy(variableFor(s, symbols, op.getNameAttr()), s.bufferFor(op));
}

static LogicalResult selectWrite(const SymbolTable &symbols, Selector &s,
                                 tosa::VariableWriteOp op) {
  return s.copy(s.bufferFor(op.getInput1()),
                variableFor(s, symbols, op.getNameAttr()));
}

void tosagpu::addControlRules(Rules &rules, const SymbolTable &symbols) {
  rules.add<tosa::IfOp>(selectIf);
  rules.add<tosa::WhileOp>(selectWhile);
  rules.add<tosa::VariableReadOp>(
      std::bind_front(selectRead, std::cref(symbols)));
  rules.add<tosa::VariableWriteOp>(
      std::bind_front(selectWrite, std::cref(symbols)));
}
