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

BiasLine GemmOperands::loadBias(Value column, Line line) const {
  if (types.bias == Bias::None)
    return {};
  Input bias(lhs.k, types.buffers().reads - 1, types.biasType);
  if (types.bias == Bias::Scalar)
    return {{}, Values(line.length, bias.load(lhs.k.u32(0)))};
  if (types.bias == Bias::PerColumn)
    return {{}, bias.load(column, line)};
  BiasLine parts;
  for (auto [i, value] : llvm::enumerate(
           bias.load(column * 2, {2 * line.length, 2 * line.alignment})))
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
