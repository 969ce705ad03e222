//===- Evaluator.cpp - Computing an expression ----------------------------===//

#include "Kernels/Common/Evaluator.h"

#include "Kernels/Common/Map.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using Kind = Step::Kind;

ElementType Evaluator::storage(ElementType type) const {
  return isStored && isFloat(type) && expression.movesBits() ? bitsType(type)
                                                             : type;
}

/// How many elements of a line a load finds in one place.
static uint32_t pieceOf(const Step &step, Line line) {
  return step.access == Access::Linear
             ? line.length
             : std::min({step.group, line.alignment, line.length});
}

static Line readOf(const Step &step, Line line) {
  return step.access == Access::Linear
             ? line
             : Line{step.access == Access::Run ? pieceOf(step, line) : 1};
}

void Evaluator::forEachPiece(
    const Load &load, const Portion &portion,
    llvm::function_ref<void(const Input &, Value, Line, uint32_t)> visit)
    const {
  const Step &step = load.step;
  Line line = step.perRow && !portion.across ? Line{} : portion.line,
       read = readOf(step, line);
  uint32_t piece = pieceOf(step, line);
  for (Value first : step.perRow ? llvm::ArrayRef(portion.row) : portion.firsts)
    for (uint32_t i = 0; i < line.length; i += piece) {
      // Only the first piece is sure to start inside the tensor.
      Value index =
          i == 0 ? first : min(first + i, (count() - 1) / piece * piece);
      visit({k, load.buffer, storage(step.type)},
            load.walk.empty() ? index : follow(load.walk, index), read,
            piece / read.length);
    }
}

uint32_t Evaluator::fetchedWords(Line line) const {
  uint32_t words = 0;
  for (const Load &load : loads())
    words += line.length / pieceOf(load.step, line) *
             Input(k, load.buffer, load.step.type)
                 .fetchedWords(readOf(load.step, line));
  return words;
}

Values Evaluator::fetch(const Portion &portion,
                        std::optional<bool> ofColumns) const {
  Values words;
  for (const Load &load : loads())
    if (!ofColumns || load.step.perColumn == *ofColumns)
      forEachPiece(load, portion,
                   [&](const Input &input, Value place, Line read, uint32_t) {
                     words.append(input.fetch(place, read));
                   });
  return words;
}

Values Evaluator::decodeFetched(const Portion &portion,
                                llvm::ArrayRef<Value> words) const {
  Values values;
  for (const Load &load : loads())
    forEachPiece(
        load, portion,
        [&](const Input &input, Value place, Line read, uint32_t repeats) {
          uint32_t count = input.fetchedWords(read);
          for (Value value :
               decode(storage(load.step.type),
                      input.align(words.take_front(count), place, read),
                      read.length))
            values.append(repeats, value);
          words = words.drop_front(count);
        });
  return values;
}

std::vector<Evaluator::Load> Evaluator::loads() const {
  std::vector<Load> all;
  llvm::ArrayRef<Value> unused = constants.drop_front(!expression.empty());
  uint32_t buffer = firstBuffer;
  for (const Step &step : expression.steps) {
    if (step.kind == Kind::Load)
      all.push_back({step, buffer, unused.take_front(step.constantCount())});
    unused = unused.drop_front(step.constantCount());
    buffer += step.kind == Kind::Load || step.kind == Kind::Table;
  }
  return all;
}

/// The instruction that does a step on two elements at once, if there is one.
/// It gives the same bits as f32 does with a second rounding, since f32 has
/// over twice the digits.
static std::optional<Opcode> opcodeOnPairs(const Step &step,
                                           const Features &features) {
  if (step.type == ElementType::BF16
          ? !features.capabilities().bf16Arithmetic
          : step.type != ElementType::F16 || !features.halfSubnormals)
    return std::nullopt;
  switch (step.op) {
  case ElementwiseOp::Add:
    return Opcode::AddHalves;
  case ElementwiseOp::Sub:
    return Opcode::SubHalves;
  case ElementwiseOp::Mul:
    return Opcode::MulHalves;
  default:
    return std::nullopt;
  }
}

/// Whether `step` only keeps its first operand within numbers. Rounding to f16
/// or bf16 keeps the order of values, so it may as well follow such a step.
static bool onlyBounds(const Expression &expression, const Step &step) {
  using enum ElementwiseOp;
  return step.kind == Kind::Apply &&
         llvm::is_contained({Maximum, Minimum, Clamp}, step.op) &&
         (step.type == ElementType::F16 || step.type == ElementType::BF16) &&
         llvm::all_of(llvm::drop_begin(step.operands), [&](uint32_t bound) {
           return expression.steps[bound].kind == Kind::Number;
         });
}

/// Whether the users of a step round in its place. Before a store, that spares
/// a conversion each way.
static bool usersRound(const Expression &expression, uint32_t index) {
  return llvm::all_of(expression.steps, [&](const Step &user) {
    return !llvm::is_contained(user.operands, index) ||
           onlyBounds(expression, user);
  });
}

bool Evaluator::needsRounding(const Step &step, const Portion &portion) const {
  using enum ElementwiseOp;
  if (onlyBounds(expression, step))
    return usersRound(expression, step.operands[0]) &&
           needsRounding(expression.steps[step.operands[0]], portion);
  return (step.kind == Kind::Source && !portion.exact) ||
         step.kind == Kind::Reduce ||
         (step.kind == Kind::Apply &&
          !llvm::is_contained({Maximum, Minimum, Clamp, Select}, step.op));
}

Values Evaluator::evaluate(const Portion &portion) const {
  uint32_t length = portion.firsts.size() * portion.line.length;
  llvm::ArrayRef<Value> unused = constants.drop_front();
  uint32_t buffer = firstBuffer;
  // A step that is the same throughout a row has one value for each.
  uint32_t rows = portion.across ? portion.line.length : 1;
  llvm::ArrayRef<Value> source = portion.source, loaded = portion.loaded;
  Fetched fetched = portion.fetched;
  auto take = [](llvm::ArrayRef<Value> &from, size_t count) {
    return Values(
        std::exchange(from, from.drop_front(count)).take_front(count));
  };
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
      values = take(source, length);
    } else if (step.kind == Kind::Number) {
      values = decode(type, mine, 1);
    } else if (step.kind == Kind::Table) {
      values = {k.u32(0)};
    } else if (step.kind == Kind::Load && !portion.loaded.empty()) {
      values = take(loaded, step.perRow ? rows : length);
    } else if (step.kind == Kind::Load) {
      llvm::ArrayRef<Value> &ahead =
          step.perColumn ? fetched.ofColumns : fetched.ofElements;
      forEachPiece(
          {step, input.bufferIndex(), mine}, portion,
          [&](const Input &, Value place, Line read, uint32_t repeats) {
            Values words = ahead.empty()
                               ? input.fetch(place, read)
                               : take(ahead, input.fetchedWords(read));
            for (Value value :
                 decode(type, input.align(words, place, read), read.length))
              values.append(repeats, value);
          });
    } else if (step.kind == Kind::Reduce) {
      values = portion.reduce(step, spread(results[step.operands[0]]));
    } else {
      size_t distinct = 1;
      for (uint32_t i : step.operands)
        distinct = std::max(distinct, results[i].size());
      std::optional<Opcode> onPairs =
          distinct % 2 ? std::nullopt : opcodeOnPairs(step, k.features());
      for (size_t element = 0; element < distinct; element += onPairs ? 2 : 1) {
        Values operands;
        for (uint32_t i : step.operands) {
          auto at = [&](size_t j) { return results[i][j % results[i].size()]; };
          operands.push_back(
              onPairs ? encode(type, {at(element), at(element + 1)})[0]
                      : at(element));
        }
        if (onPairs)
          values.append(decode(type,
                               k.compute(*onPairs, Type::U32, operands,
                                         type == ElementType::BF16),
                               2));
        else
          values.push_back(applyOperator(expression.operatorOf(step), operands,
                                         inputs[step.operands.back()]));
      }
    }

    if (needsRounding(step, portion) && type != wideType(type) &&
        &step != &steps.back() && !usersRound(expression, results.size()))
      values = roundTo(type, values);
    results.push_back(std::move(values));
  }
  return spread(results.back());
}

Values Evaluator::evaluateRounded(const Portion &portion) const {
  Values values = evaluate(portion);
  if (!needsRounding(expression.steps.back(), portion) &&
      storedType() == expression.resultType())
    return values;
  return decode(expression.resultType(), encode(storedType(), values),
                values.size());
}

Output Evaluator::output(Output::Epilogue epilogue) const {
  Output::Placement placement{};
  if (const Step &last = expression.steps.back(); last.kind == Kind::Store) {
    llvm::ArrayRef<Value> mine = constants.take_back(last.constantCount());
    placement = {last.group, mine.take_front(walkSize(last.rank))};
    if (last.scatters)
      placement.scatter = {firstBuffer + expression.bufferCount() - 1,
                           mine.end()[-3], mine.end()[-2], mine.end()[-1]};
  }
  return {k, k.buffers().total() - 1, storedType(), std::move(epilogue),
          placement};
}

Output::Epilogue Evaluator::asEpilogue() const {
  return {[this](Value first, Line line, llvm::ArrayRef<Value> values,
                 const Fetched &fetched) {
            return evaluate({.firsts = first,
                             .line = line,
                             .source = values,
                             .fetched = fetched});
          },
          [this](Value first, Line line, bool ofColumns) {
            return fetch({first, line}, ofColumns);
          }};
}
