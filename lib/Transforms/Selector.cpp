//===- Selector.cpp - Choosing the kernels of one function ----------------===//

#include "Transforms/Selector.h"

#include "Support/Failure.h"
#include "Support/PortMarks.h"
#include "Transforms/Cleanups.h"
#include "Transforms/Passes.h"
#include "Transforms/Rules/BlockScaled.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace tosagpu;

Selector::Selector(const Rules &rules, Chooser &chooser, OpBuilder builder,
                   DenseMap<Operation *, Group> groups)
    : rules(rules), chooser(chooser), builder(builder),
      groups(std::move(groups)) {
  for (const Group &group : this->groups.values()) {
    deferred.insert_range(llvm::drop_begin(group.members));
    if (!group.destination)
      continue;
    ArrayRef<Operation *> bypassed = group.destination->bypassed;
    deferred.insert_range(bypassed);
    // The table and the indices may not exist before the SCATTER.
    if (Operation *scatter = group.destination->scatter) {
      deferred.insert(group.root());
      scattered[scatter] = group.root();
    }
    Value last =
        (bypassed.empty() ? group.root() : bypassed.back())->getResult(0);
    if (last != group.destination->view.base)
      placed.insert(last);
  }
}

View Selector::view(Value value,
                    function_ref<bool(const Layout &)> suits) const {
  return findView(value, suits, [&](Operation *op) {
    return deferred.contains(op) || groups.contains(op);
  });
}

const Group *Selector::soleProducer(Value value) const {
  for (Operation *op;
       value.hasOneUse() && (op = value.getDefiningOp()) &&
       op->getBlock() == current->getBlock() && !deferred.contains(op);
       value = op->getOperand(0)) {
    if (auto group = groups.find(op); group != groups.end())
      return &group->second;
    if (!keepsOrder(op))
      break;
  }
  return nullptr;
}

const Group *Selector::groupAt(Operation *op) const {
  auto group = groups.find(op);
  return group == groups.end() ? nullptr : &group->second;
}

std::optional<LogicalResult> Selector::lowerInto(Operation *scatter) {
  Operation *root = scattered.lookup(scatter);
  return root ? std::optional(lower(root)) : std::nullopt;
}

void Selector::credit(ArrayRef<Operation *> lastFirst) {
  for (Operation *op : llvm::reverse(lastFirst))
    locations.push_back(op->getLoc());
}

/// Completes a message about a tensor that cannot be stored.
static LogicalResult explainType(InFlightDiagnostic message, Type type) {
  Type element = getElementTypeOrSelf(type);
  if (!isa<TensorType>(type))
    return message << "it must be a tensor, not " << type;
  return message << "there are no kernels for " << element;
}

InFlightDiagnostic Selector::refuse() {
  // Not the operation's own emitError, whose note would print whole constants.
  return emitError(current->getLoc())
         << "'" << current->getName() << "' is not supported: ";
}

InFlightDiagnostic Selector::refuseTypes(Value input, Value result) {
  return refuse() << "there is no kernel from " << getElementTypeOrSelf(input)
                  << " to " << getElementTypeOrSelf(result);
}

Tensor Selector::tensor(Value value) {
  Tensor tensor = planner().add(specOf(value.getType()));
  plannedValues[tensor.id] = value;
  if (Value buffer = bufferFor(value)) {
    buffer = underlyingBuffer(buffer);
    tensor.settled =
        isa<BlockArgument>(buffer) || buffer.getDefiningOp<ConstantOp>();
  }
  if (planner().epilogue && value.getDefiningOp() == current)
    planner().epilogue->source = tensor.id;
  return tensor;
}

bool Selector::followsFromConstants(Value buffer, size_t depth) {
  buffer = underlyingBuffer(buffer);
  if (buffer.getDefiningOp<ConstantOp>())
    return true;
  if (auto found = knownBuffers.find(buffer); found != knownBuffers.end())
    return found->second;
  auto readsConstants = [&](BufferUse use) {
    return !use.writes ||
           llvm::all_of(cast<DispatchOp>(use.user).getInputs(),
                        [&](Value input) {
                          return followsFromConstants(input, depth + 1);
                        });
  };
  bool isKnown = depth < kMaxChainLength &&
                 mayHoist(buffer, *builder.getBlock()) &&
                 llvm::all_of(usesOf(buffer), readsConstants);
  return knownBuffers[buffer] = isKnown;
}

bool Selector::isKnownOnLoading(Value value) {
  if (!isa<ProgramOp>(builder.getBlock()->getParentOp()))
    return false;
  Value buffer = bufferFor(value);
  return value.getDefiningOp<tosa::ConstOp>() ||
         (buffer && followsFromConstants(buffer, 0));
}

LogicalResult Selector::alias(Value source) {
  Value result = current->getResult(0), buffer = bufferFor(source);
  MemRefType type = bufferTypeOf(result.getType());
  if (buffer.getType() != type)
    buffer = ViewOp::create(builder, current->getLoc(), type,
                            underlyingBuffer(buffer));
  bind(result, buffer);
  return success();
}

Value Selector::allocate(Type type) {
  return AllocOp::create(builder, current->getLoc(), bufferTypeOf(type),
                         IntegerAttr());
}

void Selector::write(const Candidate &chosen) {
  DenseMap<uint32_t, Value> known;
  for (uint32_t id = 0; id < planner().tensors.size(); ++id) {
    if (Value value = plannedValues.lookup(id)) {
      if (!bufferFor(value))
        bind(value, allocate(value.getType()));
      known[id] = bufferFor(value);
    }
  }
  auto bufferOf = [&](const Tensor &tensor) {
    Value &buffer = known[tensor.id];
    // Any other is the candidate's scratch memory.
    if (const TensorSpec &spec = planner().tensors[tensor.id]; !buffer)
      buffer = allocate(MemRefType::get(
          spec.shape, mlirTypeOf(spec.type, builder.getContext())));
    return buffer;
  };

  Location loc =
      locations.size() == 1 ? locations[0] : builder.getFusedLoc(locations);
  for (const Launch &launch : chosen.launches) {
    if (launch.reusable) {
      std::vector<int64_t> identity(launch.constants.begin(),
                                    launch.constants.end());
      identity.push_back(std::bit_cast<intptr_t>(builder.getBlock()));
      for (const Tensor &input : launch.inputs())
        identity.insert(
            identity.end(),
            {std::bit_cast<intptr_t>(
                 underlyingBuffer(bufferOf(input)).getAsOpaquePointer()),
             input.start});
      Value &earlier = reusable[{launch.key->str(), identity}];
      if (earlier) {
        known[launch.tensors.back().id] = earlier;
        continue;
      }
      earlier = bufferOf(launch.tensors.back());
    }
    auto operands = llvm::map_to_vector(launch.tensors, bufferOf);
    uint32_t reads = launch.key->buffers().reads;
    auto dispatch = DispatchOp::create(
        builder, loc, KeyAttr::get(builder.getContext(), launch.key->str()),
        ArrayRef(operands).take_front(reads),
        ArrayRef(operands).drop_front(reads),
        llvm::to_vector_of<int32_t>(launch.constants),
        llvm::to_vector_of<int32_t>(launch.grid), launch.partial,
        launch.work.bytesMoved, launch.flops);
    dispatch.setOffsets(llvm::map_to_vector(
        launch.tensors, [](const Tensor &tensor) { return tensor.start; }));
  }
}

LogicalResult Selector::dispatch(Candidates candidates) {
  Candidate chosen = chooser.choose(std::move(candidates));
  if (chosen.refusals.empty()) {
    write(chosen);
    return success();
  }
  InFlightDiagnostic message = refuse() << "the target '" << chooser.target.name
                                        << "' refuses every kernel for it";
  for (const Refusal &refusal : chosen.refusals)
    message.attachNote() << "a candidate " << refusal.message();
  return message;
}

bool Selector::tryDispatch(function_ref<Candidates()> offer) {
  size_t credited = locations.size();
  Candidate chosen = chooser.choose(offer());
  bool fits = !chosen.launches.empty() && chooser.excessOf(chosen) == 0;
  if (fits)
    write(chosen);
  else
    locations.truncate(credited);
  return fits;
}

void Selector::startPlanner() {
  currentPlanner.emplace(chooser);
  plannedValues.clear();
}

LogicalResult Selector::copy(Value from, Value to) {
  startPlanner();
  // No tensor need stand for these buffers, so they stand for themselves.
  bind(from, from);
  bind(to, to);
  Tensor source = tensor(from);
  if (failed(dispatch(
          moveCandidates(planner(), source.shape, {source}, {tensor(to)}))))
    return failure();
  copies.insert(&*std::prev(builder.getInsertionPoint()));
  return success();
}

LogicalResult Selector::lower(Operation *op) {
  llvm::SaveAndRestore enclosing(current, op);
  startPlanner();

  llvm::SaveAndRestore outer(locations, {});
  const Group *group = groupAt(op);
  if (group && tryStream(*this, *group))
    return success();
  bool fused = group && group->fuses();
  // The anchor is where the time goes, so it comes first.
  if (!fused || group->anchor)
    credit(fused ? group->anchor : op);
  if (!fused)
    return applyRule(op);
  credit(group->members.getArrayRef());
  return selectGroup(*this, *group);
}

LogicalResult Selector::lowerWithEpilogue(Operation *anchor, Fusion fusion,
                                          const Tensor &result) {
  llvm::SaveAndRestore root(current, anchor);
  planner().epilogue = {std::move(fusion), result};
  return applyRule(anchor);
}

LogicalResult Selector::applyRule(Operation *op) {
  for (Type type :
       llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes()))
    if (isa<TensorType>(type) && !bufferTypeOf(type))
      return explainType(refuse(), type);
  if (Type type = misusedBlockType(op))
    return refuse()
           << type << " can only be moved, or serve the block-scaled operators";
  if (std::optional<Operator> described = operatorOf(op))
    return selectElementwise(*this, op, *described);
  if (std::optional<Reduction> reduction = reductionOf(op))
    return selectReduce(*this, op, *reduction);
  if (const Rule *rule = rules.find(op))
    return (*rule)(*this, op);
  return refuse() << "there is no kernel for it";
}

void Selector::lowerBlock(Block &block) {
  for (Operation &op : block.without_terminator()) {
    if (deferred.contains(&op) || succeeded(lower(&op)))
      continue;
    ++refused;
    // Placeholders let the users of this operation be judged on their own.
    SmallVector<Value> results(op.getResults());
    if (auto group = groups.find(&op);
        group != groups.end() && group->second.destination)
      results = {group->second.destination->view.base};
    for (Value result : results)
      if (MemRefType type = bufferTypeOf(result.getType()))
        bind(result,
             AllocOp::create(builder, op.getLoc(), type, IntegerAttr()));
  }
}

static void keepPortMarks(func::FuncOp function, ProgramOp program) {
  if (Attribute name = function->getAttr(kNameAttribute))
    program->setAttr(kNameAttribute, name);
  auto marksIn = [](ArrayAttr ports) {
    return llvm::map_to_vector(
        ports.getAsRange<DictionaryAttr>(), [](DictionaryAttr port) {
          return DictionaryAttr::get(
              port.getContext(),
              llvm::filter_to_vector(port, [](NamedAttribute it) {
                return llvm::is_contained(kPortMarks, it.getName());
              }));
        });
  };
  if (ArrayAttr ports = function.getAllArgAttrs())
    program.setAllArgAttrs(marksIn(ports));
  if (ArrayAttr ports = function.getAllResultAttrs())
    program.setAllResultAttrs(marksIn(ports));
}

/// Returns the number of refusals. With none, a program has replaced
/// `function`.
static unsigned lowerFunction(func::FuncOp function, const Rules &rules,
                              Chooser &chooser, Fuse fuse) {
  if (fuse == Fuse::Yes) {
    joinGroups(function);
    foldScales(function);
  }
  OpBuilder builder(function);
  auto program =
      ProgramOp::create(builder, function.getLoc(), function.getName(),
                        builder.getFunctionType({}, {}), ProgramOp::kFormat,
                        IntegerAttr(), ArrayAttr(), ArrayAttr());
  Block *body = builder.createBlock(&program.getBody());
  Selector selector(rules, chooser, builder,
                    fuse == Fuse::Yes ? findGroups(function, chooser.target)
                                      : DenseMap<Operation *, Group>());

  unsigned refusals = 0;
  for (BlockArgument argument : function.getArguments()) {
    if (MemRefType type = bufferTypeOf(argument.getType())) {
      selector.bind(argument, body->addArgument(type, argument.getLoc()));
      continue;
    }
    (void)explainType(emitError(argument.getLoc())
                          << "argument " << argument.getArgNumber()
                          << " is not supported: ",
                      argument.getType());
    ++refusals;
  }
  selector.lowerBlock(function.front());
  refusals += selector.refusals();
  Operation *terminator = function.front().getTerminator();
  for (auto [i, type] : llvm::enumerate(terminator->getOperandTypes())) {
    if (isa<TensorType>(type))
      continue;
    (void)explainType(emitError(terminator->getLoc())
                          << "result " << i << " is not supported: ",
                      type);
    ++refusals;
  }
  if (refusals) {
    program.erase();
    return refusals;
  }

  auto results =
      llvm::map_to_vector(terminator->getOperands(), [&](Value result) {
        return selector.bufferFor(result);
      });
  ReturnOp::create(builder, terminator->getLoc(), results);
  program.setFunctionType(builder.getFunctionType(
      body->getArgumentTypes(), ValueRange(results).getTypes()));
  keepPortMarks(function, program);
  // Unused readers would keep copies, and elided copies leave unused views.
  eraseUnused(program);
  if (!selector.getCopies().empty()) {
    elideCopies(program, selector.getCopies());
    eraseUnused(program);
  }
  hoistConstantWork(program);
  if (fuse == Fuse::Yes)
    mergeDispatches(program, chooser);
  program.setFormat(program.getNeededFormat());
  function.erase();
  return 0;
}

llvm::Error tosagpu::selectKernels(ModuleOp module, const Target &target,
                                   Fuse fuse, const Tuner &tuner) {
  SymbolTable symbols(module);
  Rules rules;
  addAttentionRules(rules);
  addBlockScaledRules(rules);
  addPoolRules(rules);
  addFftRules(rules);
  addConvRules(rules);
  addControlRules(rules, symbols);
  addMoveRules(rules);
  addMatmulRules(rules);

  Chooser chooser(target, tuner);
  chooser.mayCopyWeights = mayCopyWeights(module);
  unsigned refusals = 0;
  for (auto function :
       llvm::make_early_inc_range(module.getOps<func::FuncOp>()))
    if (!function.isExternal())
      refusals += lowerFunction(function, rules, chooser, fuse);
  if (refusals)
    return fail(FailureKind::Unsupported, "{0} unsupported operation{1}",
                refusals, refusals == 1 ? "" : "s");
  // Each program now declares the variables that it uses.
  for (auto variable :
       llvm::make_early_inc_range(module.getOps<tosa::VariableOp>()))
    variable.erase();
  return llvm::Error::success();
}
