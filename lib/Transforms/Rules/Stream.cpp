//===- Stream.cpp - Selection for GEMVs and the work around them ----------===//
//
// With few rows a dispatch costs more than most work does. So a GEMV repeats a
// cheap expression on its lhs, such as a norm, as a prologue. And a group that
// combines its columns, or those of several GEMVs, does their products itself.
// The dispatches of what is taken over are left unused.
//
//===----------------------------------------------------------------------===//

#include "Dialect/TosaGpu.h"
#include "Transforms/Translator.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

/// `value`, or what it only reshapes.
static Value reshaped(Value value) {
  for (size_t i = 0; i < kMaxChainLength && keepsOrder(value.getDefiningOp());
       ++i)
    value = value.getDefiningOp()->getOperand(0);
  return value;
}

/// Whether every use of `value`, through any views, is one that `accepts`.
static bool allUses(Value value, function_ref<bool(OpOperand &)> accepts,
                    size_t depth = 0) {
  constexpr unsigned kMaxUses = 8;
  return depth < kMaxChainLength && !value.hasNUsesOrMore(kMaxUses + 1) &&
         llvm::all_of(
             value.getUses(),
             [&](OpOperand &use) {
               return accepts(use) || (isView(use.getOwner()) &&
                                       allUses(use.getOwner()->getResult(0),
                                               accepts, depth + 1));
             });
}

namespace {

/// The operations that one GEMV dispatch does after its products.
struct Combination {
  Combination(Selector &s, const Group &group, bool absorbs)
      : s(s), absorbs(absorbs) {
    admit(group);
  }

  void admit(const Group &group);
  void absorbProducer(Value operand, bool isShared);
  bool suits(const Group &producer) const;

  Selector &s;
  bool absorbs;
  llvm::SetVector<Operation *> members;
  SmallVector<tosa::MatMulOp, 2> matmuls;
};

class CombineTracer final : public Tracer {
public:
  CombineTracer(Selector &s, FusionBuilder &builder,
                const Combination &combination, StreamProblem &problem)
      : Tracer(s, builder), combination(combination), problem(problem) {}

private:
  bool includes(Operation *op) const override {
    return combination.members.contains(op);
  }

  std::optional<uint32_t> source(Value value, const Path &path) override {
    const auto *matmul = llvm::find(combination.matmuls, value.getDefiningOp());
    if (matmul == combination.matmuls.end())
      return std::nullopt;
    TensorSpec spec = specOf(value.getType());
    std::optional<Layout> layout =
        layoutAlong(value, path,
                    Layout{{spec.shape[0] * spec.shape[1], spec.shape[2]},
                           {StreamProblem::kRowStride, 1}});
    if (!layout)
      return fail(spec.type);
    problem.sources.emplace_back(matmul - combination.matmuls.begin(), *layout);
    return builder.add({Step::Kind::Source, spec.type});
  }

  const Combination &combination;
  StreamProblem &problem;
};

} // namespace

void Combination::admit(const Group &group) {
  members.insert_range(group.members);
  if (group.anchor)
    matmuls.push_back(cast<tosa::MatMulOp>(group.anchor));
  for (Operation *member : group.members)
    for (Value operand : member->getOperands())
      if (member != group.anchor && !members.contains(operand.getDefiningOp()))
        absorbProducer(operand, /*isShared=*/isa<tosa::SliceOp>(member));
}

/// Whether it is a GEMV of the same lhs, or a part of one.
bool Combination::suits(const Group &producer) const {
  if (partsGemv(producer.root()))
    return true;
  if (!isGemv(producer.anchor))
    return false;
  auto matmul = cast<tosa::MatMulOp>(producer.anchor);
  return llvm::all_of(matmuls, [&](tosa::MatMulOp other) {
    return other.getA().getType() == matmul.getA().getType() &&
           reshaped(other.getA()) == reshaped(matmul.getA());
  });
}

/// Takes in the GEMV behind the views that lead to `operand`, if nothing else
/// needs it. One that `isShared` among slices is taken in by each.
void Combination::absorbProducer(Value operand, bool isShared) {
  constexpr size_t kMaxMembers = 64;
  Path views;
  Operation *op = operand.getDefiningOp();
  for (; isView(op) && !s.groupAt(op) && views.size() < kMaxChainLength;
       op = op->getOperand(0).getDefiningOp())
    views.push_back(op);
  const Group *producer = s.groupAt(op);
  if (!absorbs || !producer || op->getBlock() != members.front()->getBlock() ||
      members.size() > kMaxMembers)
    return;
  auto isOurs = [&](OpOperand &use) {
    return members.contains(use.getOwner()) && !isGemv(use.getOwner());
  };
  bool isNew = !members.contains(op);
  if (isNew &&
      !(suits(*producer) && (isShared || allUses(op->getResult(0), isOurs))))
    return;
  members.insert_range(views);
  if (isNew)
    admit(*producer);
}

/// The group that computes the lhs of `matmul`, if each GEMV should repeat it
/// rather than wait for a dispatch of its own.
static const Group *findPrologue(Selector &s, tosa::MatMulOp matmul) {
  Value lhs = reshaped(matmul.getA());
  const Group *group = s.groupAt(lhs.getDefiningOp());
  TensorSpec spec = specOf(matmul.getA().getType());
  if (!group || group->anchor || group->destination ||
      partsGemv(group->root()) || group->count != spec.elements() ||
      group->root()->getBlock() != matmul->getBlock() ||
      (group->rows && group->rows != RowShape::along(spec.shape, 2)) ||
      !allUses(lhs, [](OpOperand &use) {
        return isGemv(use.getOwner()) && use.getOperandNumber() == 0;
      }))
    return nullptr;
  // Functions are too dear for each element, and GEMVs before it do it for
  // less.
  auto isCheap = [&](Operation *op) {
    if (!operatorOf(op) ||
        specOf(op->getResult(0).getType()).elements() != group->count)
      return true;
    auto exponent =
        isa<tosa::PowOp>(op)
            ? dyn_cast_if_present<FloatAttr>(splatOf(op->getOperand(1)))
            : nullptr;
    return isa<tosa::CastOp, tosa::AddOp, tosa::SubOp, tosa::MulOp>(op) ||
           (exponent && exponent.getValueAsDouble() == 2);
  };
  return llvm::all_of(group->members, isCheap) &&
                 Combination(s, *group, /*absorbs=*/!group->rows)
                     .matmuls.empty()
             ? group
             : nullptr;
}

static Candidates streamCandidates(Selector &s, const Group &group,
                                   const Combination &combination,
                                   bool withPrologue) {
  tosa::MatMulOp first = combination.matmuls.front();
  Shape lhs = specOf(first.getA().getType()).shape;
  StreamProblem problem{lhs[0], lhs[1], lhs[2]};
  for (tosa::MatMulOp matmul : combination.matmuls) {
    s.credit(matmul.getOperation());
    problem.matrices.push_back(
        {findWeights(s, matmul), specOf(matmul.getType()).shape[2]});
    const Weights &weights = problem.matrices.back().weights,
                  &model = problem.matrices.front().weights;
    if (weights.format != model.format ||
        weights.transposed != model.transposed)
      return {};
  }
  if (const Group *prologue = withPrologue ? findPrologue(s, first) : nullptr) {
    s.credit(prologue->members.getArrayRef());
    problem.prologue = translate(s, *prologue).fusion;
  } else {
    problem.prologue = translateLoad(s, first.getA(), /*isRepeated=*/true);
  }
  s.credit(combination.members.getArrayRef());
  FusionBuilder builder(group.count);
  CombineTracer tracer(s, builder, combination, problem);
  uint32_t last = tracer.trace(group.root()->getResult(0));
  if (tracer.failed || last + 1 != builder.fusion.expression.steps.size())
    return {};
  problem.result = storeRoot(s, group, builder);
  problem.combine = builder.fusion;
  return matmulStreamCandidates(s.planner(), problem);
}

bool tosagpu::tryStream(Selector &s, const Group &group) {
  if (group.rows || isa<tosa::ConcatOp>(group.root()) ||
      (group.anchor && !isGemv(group.anchor)))
    return false;
  // Each attempt fuses less, and so needs fewer buffers.
  for (auto [absorbs, withPrologue] :
       {std::pair{true, true}, {true, false}, {false, false}})
    if (Combination combination(s, group, absorbs);
        !combination.matmuls.empty() && s.tryDispatch([&] {
          return streamCandidates(s, group, combination, withPrologue);
        }))
      return true;
  return false;
}
