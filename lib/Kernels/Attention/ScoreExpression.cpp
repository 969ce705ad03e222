//===- ScoreExpression.cpp - Changing attention's scores ------------------===//

#include "Kernels/Attention/ScoreExpression.h"

#include "Kernels/Common/Map.h"

using namespace tosagpu;
using namespace tosagpu::ir;

Values ScoreExpression::apply(Value row, llvm::ArrayRef<Value> columns,
                              uint32_t length,
                              llvm::ArrayRef<Value> scores) const {
  Value last = (keys - 1) / length * length;
  Values loaded;
  for (const auto &[step, buffer, walk] : evaluator.loads()) {
    Input input(evaluator.k, buffer, step.type);
    Value start = follow(walk, row);
    if (step.access == Access::Splat) {
      loaded.append(scores.size(), input.load(start));
      continue;
    }
    for (Value column : columns)
      loaded.append(input.load(start + min(column, last),
                               {length, std::min(length, step.group)}));
  }
  return evaluator.evaluateRounded({.firsts = columns,
                                    .line = {length},
                                    .source = scores,
                                    .loaded = loaded});
}

const char *ScoreExpression::whyInvalid(const Expression &expression) {
  if (const char *reason = expression.whyInvalid(ExpressionUse::Modifier))
    return reason;
  auto strays = [](const Step &step) {
    return step.kind == Step::Kind::Source ||
           (step.kind == Step::Kind::Load && step.access == Access::Linear);
  };
  if (expression.sourceType() != ElementType::F32 ||
      !isFloat(expression.resultType()) ||
      llvm::any_of(llvm::drop_begin(expression.steps), strays))
    return "scores are the first step, in f32, and stay floats; and each load "
           "has a walk";
  return nullptr;
}

Expression ScoreExpression::sampleMask() {
  return *Expression::parse(
      "source f32; cast f16 %0; load f16 run 1 rank 2; add f16 %1 %2; "
      "load i1 splat 1 rank 1; number f16; select f16 %4 %3 %5");
}
