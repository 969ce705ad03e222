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

Values GemmOperands::loadBias(Value column, Line line) const {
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
