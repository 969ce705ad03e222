//===- Attention.cpp - Selection for attention ----------------------------===//

#include "Dialect/TosaGpu.h"
#include "Transforms/Translator.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

/// Loads `term`, as it broadcasts to `rows` of `keys`.
static uint32_t loadTerm(Selector &s, FusionBuilder &builder, Value term,
                         const Shape &rows, int64_t keys) {
  Shape own = specOf(term.getType()).shape, whole = rows;
  whole.push_back(keys);
  auto partsOf =
      [&](const Layout &layout) -> std::optional<SmallVector<Layout, 0>> {
    std::optional<Layout> tiled = layout.tiled(own, whole);
    return tiled ? tiled->split({llvm::product_of(rows), keys}) : std::nullopt;
  };
  View view = s.view(term, [&](const Layout &layout) {
    auto parts = partsOf(layout);
    return parts && (own.back() == 1 || parts->back().isDense());
  });
  Layout starts = partsOf(view.layout)->front();
  starts.offset = view.layout.offset;
  Tensor tensor = s.tensor(view.base);
  if (view.base.getDefiningOp<tosa::ConstOp>())
    tensor.origin = Tensor::Origin::Constant;
  return builder.loadRows(tensor, starts,
                          own.back() == 1 ? Access::Splat : Access::Run);
}

/// Nothing if the region has an operation without a kernel.
static std::optional<Fusion> translateScores(Selector &s, Region &region,
                                             ValueRange terms,
                                             const Shape &rows, int64_t keys) {
  if (region.empty())
    return Fusion();
  FusionBuilder builder(0);
  DenseMap<Value, uint32_t> steps{
      {region.getArgument(0),
       builder.add({Step::Kind::Source, ElementType::F32})}};
  for (auto [argument, term] :
       llvm::zip_equal(region.getArguments().drop_front(), terms))
    steps[argument] = loadTerm(s, builder, term, rows, keys);
  for (Operation &op : region.front().without_terminator()) {
    if (splatOf(op.getResult(0)))
      continue;
    if (!operatorOf(&op))
      return std::nullopt;
    steps[op.getResult(0)] =
        addOperator(builder, &op, [&](OpOperand &operand, ElementType type) {
          Attribute splat = splatOf(operand.get());
          return splat ? addNumber(builder, splat, type)
                       : builder.as(type, steps.at(operand.get()));
        });
  }
  bool yieldsLast = steps.lookup(region.front().back().getOperand(0)) + 1 ==
                    builder.fusion.expression.steps.size();
  return yieldsLast ? std::optional(builder.fusion) : std::nullopt;
}

static LogicalResult selectAttention(Selector &s, AttentionOp op) {
  Shape query = specOf(op.getQuery().getType()).shape,
        values = specOf(op.getValues().getType()).shape;
  AttentionProblem p{.rows = ArrayRef(query).drop_back().vec(),
                     .heads = ArrayRef(values).drop_back(2).vec(),
                     .n = values.end()[-2],
                     .k = query.back(),
                     .width = values.back(),
                     .scale = op.getScale().convertToFloat(),
                     .zeroIfHidden = op.getZeroIfHidden()};
  auto matrices = [&](Value value, int64_t columns) {
    return tmaOperand(s.planner(), findRows(s, value, /*mayTranspose=*/false),
                      {s.tensor(value)},
                      {llvm::product_of(p.heads), p.n, columns}, TmaForm::Any);
  };
  p.queries = findRows(s, op.getQuery(), /*mayTranspose=*/false);
  p.keys = matrices(op.getKeys(), p.k);
  p.values = matrices(op.getValues(), p.width);

  p.maskRows = Shape(p.rows.size(), 1);
  for (Value term : op.getMaskTerms())
    for (auto [extent, own] :
         llvm::zip(p.maskRows, specOf(term.getType()).shape))
      extent = std::max(extent, own);
  std::optional<Fusion> modify =
                            translateScores(s, op.getModify(),
                                            op.getModifyTerms(), p.rows, p.n),
                        mask = translateScores(s, op.getMask(),
                                               op.getMaskTerms(), p.rows, p.n);
  if (!modify || !mask)
    return s.refuse()
           << "its regions must be elementwise, and yield their last result";
  p.modify = *modify;
  p.mask = *mask;
  p.distinctMask =
      *translateScores(s, op.getMask(), op.getMaskTerms(), p.maskRows, p.n);
  p.result = s.tensor(op);
  return s.dispatch(attentionCandidates(s.planner(), p));
}

void tosagpu::addAttentionRules(Rules &rules) {
  rules.add<AttentionOp>(selectAttention);
}
