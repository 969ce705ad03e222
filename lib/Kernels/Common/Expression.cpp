//===- Expression.cpp - Several operators in one kernel -------------------===//

#include "Kernels/Common/Expression.h"

#include "llvm/ADT/StringExtras.h"

using namespace tosagpu;
using llvm::StringRef;
using Kind = Step::Kind;
using Op = ElementwiseOp;

uint32_t Step::constantCount() const {
  if (kind == Kind::Number)
    return llvm::divideCeil(byteSize(type), 4);
  return (access != Access::Linear ? walkSize(rank) : 0) + (scatters ? 3 : 0);
}

std::optional<ElementType> Expression::sourceType() const {
  for (const Step &step : steps)
    if (step.kind == Kind::Source)
      return step.type;
  return std::nullopt;
}

Operator Expression::operatorOf(const Step &step) const {
  return {step.op,      steps[step.operands[step.op == Op::Select]].type,
          step.type,    step.ignoreNan,
          step.rescale, step.rough};
}

bool Expression::movesBits() const {
  return llvm::all_of(steps, [](const Step &step) {
    return step.kind == Kind::Load || step.kind == Kind::Number ||
           step.kind == Kind::Store ||
           (step.kind == Kind::Apply &&
            llvm::is_contained({Op::Abs, Op::Negate, Op::Select}, step.op));
  });
}

bool Expression::keepsHalfSubnormals() const {
  auto castsF16 = [&](const Step &step) {
    return step.kind == Kind::Apply && step.op == Op::Cast &&
           llvm::is_contained({step.type, operatorOf(step).type},
                              ElementType::F16);
  };
  auto isBf16 = [](const Step &step) { return step.type == ElementType::BF16; };
  auto computes = [](const Step &step) {
    return step.kind == Kind::Source || step.kind == Kind::Reduce ||
           (step.kind == Kind::Apply && isFloat(step.type) &&
            !llvm::is_contained({Op::Cast, Op::Select, Op::Abs, Op::Negate},
                                step.op));
  };
  return llvm::any_of(steps, castsF16) ||
         (llvm::any_of(steps, isBf16) && llvm::none_of(steps, computes));
}

uint32_t Expression::widestBytes() const {
  uint32_t widest = 1;
  for (const Step &step : steps)
    widest = std::max(widest, byteSize(step.type));
  return widest;
}

uint32_t Expression::bufferCount() const {
  return llvm::count_if(steps, [](const Step &step) {
    return step.kind == Kind::Load || step.kind == Kind::Table || step.scatters;
  });
}

uint32_t Expression::constantCount() const {
  uint32_t count = !empty();
  for (const Step &step : steps)
    count += step.constantCount();
  return count;
}

static const char *whyInvalidIn(const Expression &expression, const Step &step,
                                ExpressionUse use) {
  auto operand = [&](size_t i) -> const Step & {
    return expression.steps[step.operands[i]];
  };
  for (size_t i = 0; i < step.operands.size(); ++i)
    if ((operand(i).kind == Kind::Table) !=
        (step.kind == Kind::Apply && step.op == Op::Table && i == 1))
      return "a table is the second operand of a table operator, and nothing "
             "else";

  if (step.access != Access::Linear &&
      ((step.kind != Kind::Load && step.kind != Kind::Store) ||
       !isPowerOfTwoUpTo(step.group, kMaxGroup) || step.rank < 1 ||
       step.rank > 2 * kMaxRank))
    return "a load or a store walks in groups of a small power of two, through "
           "1 to 12 axes";
  using enum ExpressionUse;
  if (step.scatters && step.kind != Kind::Store)
    return "only a store scatters";
  bool onRows = use == Row || use == Prologue;
  switch (step.kind) {
  case Kind::Apply: {
    if (step.operands.size() != Operator{step.op}.arity())
      return "an operator has the wrong number of operands";
    Operator op = expression.operatorOf(step);
    for (uint32_t i = 0; i < op.arity(); ++i)
      if (operand(i).type != op.operandType(i))
        return "an operand has the wrong type";
    return op.whyInvalid();
  }
  case Kind::Reduce:
    if (!onRows || step.reduction == ReduceOp::Argmax ||
        step.operands.size() != 1 || operand(0).type != step.type ||
        !isDefinedOn(step.reduction, step.type))
      return "a reduction keeps the type of its one operand, in a row kernel";
    return nullptr;
  case Kind::Load:
    if (step.perColumn && (use != Epilogue || step.access == Access::Linear))
      return "only an epilogue loads by the column, along a walk";
    return step.perRow && !onRows ? "only a row kernel loads by the row"
                                  : nullptr;
  case Kind::Store:
    if (use > Row || step.access != Access::Run || step.operands.size() != 1 ||
        &operand(0) + 1 != &step || &step != &expression.steps.back() ||
        operand(0).type != step.type)
      return "a store ends a kernel, and places runs of the step before it";
    return nullptr;
  case Kind::Source:
    return step.type == expression.sourceType() ? nullptr
                                                : "the sources differ in type";
  default:
    return nullptr;
  }
}

const char *Expression::whyInvalid(ExpressionUse use) const {
  if (empty() || steps.size() > kMaxSteps || steps.back().kind == Kind::Table)
    return "an expression has 1 to 256 steps, and ends in a value";
  if (sourceType().has_value() !=
      (use == ExpressionUse::Epilogue || use == ExpressionUse::Modifier))
    return "epilogues and modifiers have a source, and other expressions none";
  for (auto [index, step] : llvm::enumerate(steps)) {
    if (llvm::any_of(step.operands,
                     [&](uint32_t operand) { return operand >= index; }))
      return "a step uses a later one";
    if (const char *reason = whyInvalidIn(*this, step, use))
      return reason;
  }
  return nullptr;
}

static auto flagsOf(auto &step) {
  using Flag = std::pair<StringRef, decltype(&step.perRow)>;
  return std::array{Flag{"per_row", &step.perRow},
                    Flag{"per_column", &step.perColumn},
                    Flag{"scatter", &step.scatters},
                    Flag{"ignore_nan", &step.ignoreNan},
                    Flag{"rough", &step.rough},
                    Flag{"scale16", &step.rescale.scale16},
                    Flag{"double_round", &step.rescale.doubleRound},
                    Flag{"long_shift", &step.rescale.longShift}};
}

std::string Expression::str() const {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::ListSeparator between("; ");
  for (const Step &step : steps) {
    os << between
       << (step.kind == Kind::Apply ? nameOf(step.op) : nameOf(step.kind));
    if (step.kind == Kind::Reduce)
      os << "_" << nameOf(step.reduction);
    os << " " << nameOf(step.type);
    if (step.access != Access::Linear)
      os << " " << nameOf(step.access) << " " << step.group << " rank "
         << step.rank;
    for (auto [name, flag] : flagsOf(step))
      if (*flag)
        os << " " << name;
    for (uint32_t operand : step.operands)
      os << " %" << operand;
  }
  return text;
}

static std::optional<Step> parseStep(StringRef text) {
  auto next = [&] {
    auto [word, rest] = llvm::getToken(text);
    text = rest;
    return word;
  };
  Step step;
  StringRef name = next();
  std::optional<ElementType> type = parseEnum<ElementType>(next());
  std::optional<Kind> kind = parseEnum<Kind>(name);
  // An operator and its operand are both called a table.
  if (std::optional<Op> op = parseEnum<Op>(name); op && text.contains('%')) {
    kind = Kind::Apply;
    step.op = *op;
  } else if (auto reduction = name.consume_front("reduce_")
                                  ? parseEnum<ReduceOp>(name)
                                  : std::nullopt) {
    kind = Kind::Reduce;
    step.reduction = *reduction;
  }
  if (!kind || !type)
    return std::nullopt;
  step.kind = *kind;
  step.type = *type;

  for (StringRef word = next(); !word.empty(); word = next()) {
    auto flags = flagsOf(step);
    if (auto *flag = llvm::find_if(
            flags, [&](auto &known) { return known.first == word; });
        flag != flags.end()) {
      *flag->second = true;
    } else if (llvm::is_contained(
                   {Access::Run, Access::Splat},
                   parseEnum<Access>(word).value_or(Access::Each))) {
      step.access = *parseEnum<Access>(word);
      if (!llvm::to_integer(next(), step.group, 10) || next() != "rank" ||
          !llvm::to_integer(next(), step.rank, 10))
        return std::nullopt;
    } else if (!word.consume_front("%") ||
               !llvm::to_integer(word, step.operands.emplace_back(), 10)) {
      return std::nullopt;
    }
  }
  return step;
}

std::optional<Expression> Expression::parse(StringRef text) {
  Expression expression;
  for (StringRef part : llvm::split(text, ';')) {
    std::optional<Step> step = parseStep(part);
    if (!step)
      return std::nullopt;
    expression.steps.push_back(*step);
  }
  return expression;
}

std::vector<Expression> Expression::variants() {
  using enum ElementType;
  std::vector<Expression> all;
  auto addAlone = [&](Operator op) {
    Expression &expression = all.emplace_back();
    Step apply{.kind = Kind::Apply,
               .type = op.result,
               .op = op.op,
               .ignoreNan = op.ignoreNan,
               .rescale = op.rescale};
    for (uint32_t i = 0; i < op.arity(); ++i) {
      expression.steps.push_back(
          {op.op == Op::Table && i == 1 ? Kind::Table : Kind::Load,
           op.operandType(i)});
      apply.operands.push_back(i);
    }
    expression.steps.push_back(apply);
  };

  for (ElementType type : everyPlainType()) {
    for (Op op : everyValue<Op>()) {
      addAlone({op, type});
      if (isFloat(type) &&
          llvm::is_contained({Op::Clamp, Op::Maximum, Op::Minimum}, op))
        addAlone({op, type, type, /*ignoreNan=*/true});
    }
  }
  for (auto [type, result] : {std::pair{I8, I32}, {I16, I32}, {I32, I64}})
    addAlone({Op::Mul, type, result});
  for (auto [type, result] :
       {std::pair{I32, I8}, {U8, I16}, {I16, U16}, {I64, I32}, {I8, I64}})
    for (RescaleMode mode : {RescaleMode{.scale16 = true},
                             {.doubleRound = true},
                             {.longShift = true}})
      addAlone({Op::Rescale, type, result, false, mode});
  all.push_back(*parse("load i1 run 2 rank 6; load f16 splat 4 rank 2; load "
                       "f16 run 1 rank 3; select f16 %0 %1 %2; "
                       "cast f32 %3; number f32; mul f32 %4 %5; cast i64 %6; "
                       "number i64; add i64 %7 %8"));
  all.push_back(*Expression::parse(
      "load f16 run 8 rank 3; abs f16 %0; store f16 run 2 rank 3 %1"));
  all.push_back(*parse("load f32; store f32 run 4 rank 2 scatter %0"));
  return all;
}
