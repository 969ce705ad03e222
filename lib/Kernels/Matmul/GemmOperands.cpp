//===- GemmOperands.cpp - A GEMM's zero points and bias -------------------===//

#include "Kernels/Matmul/GemmOperands.h"

using namespace tosagpu;
using namespace tosagpu::ir;

Value GemmOperand::zeroWord() const {
  return zeroPoint ? encode(type, Values(4 / byteSize(type), *zeroPoint))[0]
                   : k.u32(0);
}

Values GemmOperand::values(llvm::ArrayRef<Value> words, uint32_t count) const {
  Values values = decode(type, words, count);
  if (zeroPoint)
    for (Value &value : values)
      value = value - *zeroPoint;
  return values;
}

static GemmOperand loadOperand(Builder &k, ElementType type, bool hasZeroPoint,
                               uint32_t buffer) {
  return {type,
          hasZeroPoint ? std::optional(Input(k, buffer, type).load(k.u32(0)))
                       : std::nullopt,
          k};
}

GemmOperands::GemmOperands(Builder &k, const GemmTypes &types)
    : types(types), lhs(loadOperand(k, types.lhs, types.lhsZeroPoint, 2)),
      rhs(loadOperand(k, types.rhs, types.rhsZeroPoint,
                      2 + types.lhsZeroPoint)) {}

/// Where the bias of a line of columns lies.
static std::pair<Value, Line> placeOf(Bias bias, Value column, Line line) {
  if (bias == Bias::Scalar)
    return {column.builder().u32(0), {}};
  if (bias == Bias::PerColumn)
    return {column, line};
  return {column * 2, {2 * line.length, 2 * line.alignment}};
}

static Input biasOf(Builder &k, const GemmTypes &types) {
  return {k, types.buffers().reads - 1, types.biasType};
}

Values GemmOperands::fetchBias(Value column, Line line) const {
  if (types.bias == Bias::None)
    return {};
  auto [first, read] = placeOf(types.bias, column, line);
  return biasOf(lhs.k, types).fetch(first, read);
}

BiasLine GemmOperands::decodeBias(llvm::ArrayRef<Value> words, Value column,
                                  Line line) const {
  if (types.bias == Bias::None)
    return {};
  auto [first, read] = placeOf(types.bias, column, line);
  Values values =
      decode(types.biasType, biasOf(lhs.k, types).align(words, first, read),
             read.length);
  if (types.bias == Bias::Scalar)
    return {{}, Values(line.length, values[0])};
  if (types.bias == Bias::PerColumn)
    return {{}, values};
  BiasLine parts;
  for (auto [i, value] : llvm::enumerate(values))
    (i % 2 ? parts.addends : parts.scales).push_back(value);
  return parts;
}

BiasLine BiasLine::forSplit(Value split) const {
  BiasLine result = *this;
  for (Value &addend : result.addends)
    addend = select(split == 0, addend, 0);
  return result;
}

Values BiasLine::apply(Values acc) const {
  for (auto [i, addend] : llvm::enumerate(addends))
    acc[i] =
        scales.empty() ? acc[i] + addend : mulAdd(acc[i], scales[i], addend);
  return acc;
}

Value tosagpu::addProduct(Value sum, Value a, Value b) {
  return sum.type() == a.type() ? mulAdd(a, b, sum)
                                : sum + (a * b).to(sum.type());
}
