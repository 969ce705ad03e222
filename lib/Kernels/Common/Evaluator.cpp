//===- Evaluator.cpp - Computing an expression ----------------------------===//

#include "Kernels/Common/Evaluator.h"

#include "Kernels/Common/Map.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using Kind = Step::Kind;

ElementType Evaluator::storage(ElementType type) const {
  return isFloat(type) && expression.movesBits() ? bitsType(type) : type;
}

Values Evaluator::load(const Step &step, const Input &input,
                       llvm::ArrayRef<Value> walk, Value first,
                       Line line) const {
  if (step.access == Access::Linear)
    return input.load(first, line);
  uint32_t piece = std::min({step.group, line.alignment, line.length});
  Values values;
  for (uint32_t i = 0; i < line.length; i += piece) {
    // Only the first piece is sure to start inside the tensor.
    Value index =
        i == 0 ? first : min(first + i, (count() - 1) / piece * piece);
    Value place = follow(walk, index);
    values.append(step.access == Access::Run
                      ? input.load(place, {piece})
                      : Values(piece, input.load(place)));
  }
  return values;
}

/// Whether a step's values may not be those that its type can store.
static bool needsRounding(const Step &step) {
  using enum ElementwiseOp;
  return step.kind == Kind::Source || step.kind == Kind::Reduce ||
         (step.kind == Kind::Apply &&
          !llvm::is_contained({Maximum, Minimum, Clamp, Select}, step.op));
}

Values Evaluator::evaluate(const Portion &portion) const {
  uint32_t length = portion.firsts.size() * portion.line.length;
  llvm::ArrayRef<Value> unused = constants.drop_front();
  uint32_t buffer = firstBuffer;
  // A step that is the same throughout a row has one value for each.
  Line rows = portion.across ? portion.line : Line{};
  std::vector<Values> results;
  std::vector<Input> inputs;
  auto spread = [&](const Values &values) {
    Values all;
    while (all.size() < length)
      all.append(values);
    return all;
  };

  llvm::ArrayRef<Step> steps = expression.steps;
  steps = steps.drop_back(steps.back().kind == Kind::Store);
  for (const Step &step : steps) {
    ElementType type = storage(step.type);
    llvm::ArrayRef<Value> mine = unused.take_front(step.constantCount());
    unused = unused.drop_front(mine.size());
    const Input &input = inputs.emplace_back(k, buffer, type);
    buffer += step.kind == Kind::Load || step.kind == Kind::Table;

    Values values;
    if (step.kind == Kind::Source) {
      values = Values(portion.source);
    } else if (step.kind == Kind::Number) {
      values = decode(type, mine, 1);
    } else if (step.kind == Kind::Table) {
      values = {k.u32(0)};
    } else if (step.kind == Kind::Load) {
      for (Value first :
           step.perRow ? llvm::ArrayRef(portion.row) : portion.firsts)
        values.append(
            load(step, input, mine, first, step.perRow ? rows : portion.line));
    } else if (step.kind == Kind::Reduce) {
      values = portion.reduce(step, spread(results[step.operands[0]]));
    } else {
      size_t distinct = 1;
      for (uint32_t i : step.operands)
        distinct = std::max(distinct, results[i].size());
      for (size_t element = 0; element < distinct; ++element) {
        Values operands;
        for (uint32_t i : step.operands)
          operands.push_back(results[i][element % results[i].size()]);
        values.push_back(applyOperator(expression.operatorOf(step), operands,
                                       inputs[step.operands.back()]));
      }
    }

    if (needsRounding(step) && type != wideType(type) && &step != &steps.back())
      values = decode(type, encode(type, values), values.size());
    results.push_back(std::move(values));
  }
  return spread(results.back());
}

Values Evaluator::evaluateRounded(const Portion &portion) const {
  Values values = evaluate(portion);
  return decode(expression.resultType(), encode(storedType(), values),
                values.size());
}

Output Evaluator::output(Output::Epilogue epilogue) const {
  Output::Placement placement{};
  if (const Step &last = expression.steps.back(); last.kind == Kind::Store)
    placement = {last.group, constants.take_back(last.constantCount())};
  return {k, k.buffers().total() - 1, storedType(), std::move(epilogue),
          placement};
}
