//===- GemmOperands.cpp - The operands of a sum of products ---------------===//

#include "Kernels/Matmul/GemmOperands.h"

using namespace tosagpu;
using namespace tosagpu::ir;

Value Factor::zeroWord() const {
  return zeroPoint ? encode(type, Values(4 / byteSize(type), *zeroPoint))[0]
                   : k.u32(0);
}

Values Factor::values(llvm::ArrayRef<Value> words, uint32_t count) const {
  Values values = decode(type, words, count);
  if (zeroPoint)
    for (Value &value : values)
      value = value - *zeroPoint;
  return values;
}

static Factor loadFactor(Builder &k, ElementType type, bool hasZeroPoint,
                         uint32_t buffer) {
  return {type,
          hasZeroPoint ? std::optional(Input(k, buffer, type).load(k.u32(0)))
                       : std::nullopt,
          k};
}

DotOperands::DotOperands(Builder &k, const DotTypes &types)
    : types(types), lhs(loadFactor(k, types.lhs, types.lhsZeroPoint, 2)),
      rhs(loadFactor(k, types.rhs, types.rhsZeroPoint,
                     2 + types.lhsZeroPoint)) {}

Values DotOperands::loadBias(Value column, Line line) const {
  if (types.bias == Bias::None)
    return {};
  Input bias(lhs.k, types.buffers().reads - 1, types.biasType);
  return types.bias == Bias::Scalar
             ? Values(line.length, bias.load(lhs.k.u32(0)))
             : bias.load(column, line);
}

Value tosagpu::addProduct(Value sum, Value a, Value b) {
  return sum.type() == a.type() ? mulAdd(a, b, sum)
                                : sum + (a * b).to(sum.type());
}
