//===- Selector.h - Choosing the kernels of one function --------*- C++ -*-===//

#ifndef TOSAGPU_TRANSFORMS_SELECTOR_H
#define TOSAGPU_TRANSFORMS_SELECTOR_H

#include "Kernels/KernelKey.h"
#include "Kernels/Planner.h"
#include "Transforms/Groups.h"
#include "Transforms/Operators.h"

#include "mlir/IR/Builders.h"

namespace tosagpu {

class Selector;

/// Lowers one operation, or says through Selector::refuse why it cannot.
using Rule = std::function<mlir::LogicalResult(Selector &, mlir::Operation *)>;

class Rules {
public:
  template <typename Op>
  void add(std::function<mlir::LogicalResult(Selector &, Op)> rule) {
    rules[Op::getOperationName()] =
        [rule = std::move(rule)](Selector &selector, mlir::Operation *op) {
          return rule(selector, llvm::cast<Op>(op));
        };
  }
  const Rule *find(mlir::Operation *op) const {
    auto found = rules.find(op->getName().getStringRef());
    return found == rules.end() ? nullptr : &found->second;
  }

private:
  llvm::StringMap<Rule> rules;
};

void addAttentionRules(Rules &rules);
void addBlockScaledRules(Rules &rules);
void addPoolRules(Rules &rules);
void addFftRules(Rules &rules);
void addConvRules(Rules &rules);
/// `symbols` has the variables.
void addControlRules(Rules &rules, const mlir::SymbolTable &symbols);
void addMoveRules(Rules &rules);
void addMatmulRules(Rules &rules);

/// The rules for what Operators.h describes.
mlir::LogicalResult selectElementwise(Selector &s, mlir::Operation *op,
                                      const Operator &described);
mlir::LogicalResult selectReduce(Selector &s, mlir::Operation *op,
                                 const Reduction &reduction);
mlir::LogicalResult selectGroup(Selector &s, const Group &group);
/// Copies those inputs of a CONCAT that are not placed, into `place`.
mlir::LogicalResult selectSegments(Selector &s, mlir::Operation *concat,
                                   const View &place);

/// Finds the rows of an operand, or else the columns of a [batch, rows,
/// columns] that it `mayTranspose`, in the earliest tensor that has them in one
/// piece.
StoredRows findRows(Selector &s, mlir::Value operand, bool mayTranspose);
/// The rhs of a matmul, from narrower weights if the graph widens those.
std::optional<Weights> findNarrowWeights(Selector &s, mlir::Operation *matmul);
/// The same, or else the rhs as it is stored, or else a dense copy.
Weights findWeights(Selector &s, mlir::Operation *matmul);

/// Lowers `group` together with the GEMVs whose results only it needs, if there
/// are any and that is possible.
bool tryStream(Selector &s, const Group &group);

/// Ends `builder`'s expression by placing the root of `group`, and returns the
/// tensor that is then written.
Tensor storeRoot(Selector &s, const Group &group, FusionBuilder &builder);

/// The part that the rules of matmuls and convolutions share.
mlir::LogicalResult
selectGemm(Selector &s, mlir::Operation *op, mlir::Value lhs, mlir::Value bias,
           llvm::function_ref<Candidates(GemmProblem)> offer);

class Selector {
public:
  Selector(const Rules &rules, Chooser &chooser, mlir::OpBuilder builder,
           llvm::DenseMap<mlir::Operation *, Group> groups);

  /// Lowers all but the terminator. It goes on after a refusal, so that one run
  /// reports them all. A rule may call it for the blocks of its operation.
  void lowerBlock(mlir::Block &block);
  unsigned refusals() const { return refused; }

  mlir::Value bufferFor(mlir::Value tensor) const {
    return buffers.lookup(tensor);
  }
  void bind(mlir::Value tensor, mlir::Value buffer) {
    buffers[tensor] = buffer;
  }
  /// The buffer of a variable; null until a rule has set it.
  mlir::Value &variable(mlir::StringAttr name) { return variables[name]; }
  mlir::OpBuilder &getBuilder() { return builder; }

  /// The planner of the operation that is being lowered.
  Planner &planner() { return *currentPlanner; }
  /// An operand or a result of that operation, as the planner knows it.
  Tensor tensor(mlir::Value value);
  /// Whether a launch that is written now, and reads only `value`, can run on
  /// loading. See `hoistConstantWork`.
  bool isKnownOnLoading(mlir::Value value);
  /// See `findView`. The base is a value that has a buffer.
  View view(mlir::Value value,
            llvm::function_ref<bool(const Layout &)> suits = {}) const;
  /// The group that computes `value` for its one use and no other, if any. A
  /// rule may do that work itself, which leaves the group's dispatch unused.
  const Group *soleProducer(mlir::Value value) const;
  /// The group of which `op` is the root, if any.
  const Group *groupAt(mlir::Operation *op) const;
  /// Lowers the group that stores into the table of `scatter`, if there is one.
  std::optional<mlir::LogicalResult> lowerInto(mlir::Operation *scatter);

  /// Credits the next dispatches to these operations too.
  void credit(llvm::ArrayRef<mlir::Operation *> lastFirst);
  /// Dispatches the best of what `offer` returns. If the target runs none
  /// without spilling, it takes back the offer's credits, and returns false
  /// without a message.
  bool tryDispatch(llvm::function_ref<Candidates()> offer);
  /// Whether the producer of `value` stored it in the concatenation that uses
  /// it.
  bool isPlaced(mlir::Value value) const { return placed.contains(value); }

  /// Writes the launches of the best candidate, or reports why each is refused.
  mlir::LogicalResult dispatch(Candidates candidates);
  /// Lowers `anchor` so that its last launch writes `result`, through `fusion`.
  mlir::LogicalResult lowerWithEpilogue(mlir::Operation *anchor, Fusion fusion,
                                        const Tensor &result);
  /// Makes the operation's result a view of `source`.
  mlir::LogicalResult alias(mlir::Value source);
  /// A new buffer for a tensor of `type`.
  mlir::Value allocate(mlir::Type type);
  /// Copies a whole buffer to another of its shape. It starts a new planner.
  mlir::LogicalResult copy(mlir::Value from, mlir::Value to);
  /// The dispatches that `copy` has written.
  const llvm::DenseSet<mlir::Operation *> &getCopies() const { return copies; }

  /// Starts the message "'tosa.op' is not supported: ".
  mlir::InFlightDiagnostic refuse();
  mlir::InFlightDiagnostic refuseTypes(mlir::Value input, mlir::Value result);

private:
  mlir::LogicalResult lower(mlir::Operation *op);
  mlir::LogicalResult applyRule(mlir::Operation *op);
  void startPlanner();
  bool followsFromConstants(mlir::Value buffer, size_t depth);
  void write(const Candidate &chosen);

  const Rules &rules;
  Chooser &chooser;
  mlir::OpBuilder builder;
  llvm::DenseMap<mlir::Operation *, Group> groups;
  /// What is lowered with the root of a group, and not by itself.
  llvm::DenseSet<mlir::Operation *> deferred;
  llvm::DenseSet<mlir::Value> placed;
  /// For a SCATTER, the root of the group that computes its input.
  llvm::DenseMap<mlir::Operation *, mlir::Operation *> scattered;
  /// What each reusable launch wrote, by its key, its constants and its inputs.
  std::map<std::pair<std::string, std::vector<int64_t>>, mlir::Value> reusable;
  llvm::DenseMap<mlir::Value, mlir::Value> buffers;
  llvm::DenseMap<mlir::StringAttr, mlir::Value> variables;
  llvm::DenseSet<mlir::Operation *> copies;
  llvm::DenseMap<mlir::Value, bool> knownBuffers;
  unsigned refused = 0;

  mlir::Operation *current = nullptr;
  /// The locations of all that is being lowered together.
  llvm::SmallVector<mlir::Location> locations;
  std::optional<Planner> currentPlanner;
  /// By the planner's tensor ids. An id that is absent is scratch memory.
  llvm::DenseMap<uint32_t, mlir::Value> plannedValues;
};

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_SELECTOR_H
