//===- Weights.cpp - Finding a matmul's weights ---------------------------===//
//
// Quantised weights are spelled as a CAST, a SUB of zero points and a MUL by
// scales, with any reshapes and transposes. The matmul does that work as it
// reads the weights, which leaves the dispatches that would widen them unused.
//
//===----------------------------------------------------------------------===//

#include "Dialect/TosaGpu.h"
#include "Transforms/Translator.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;
using enum ElementType;

/// Finds the narrowest tensor from which views and elementwise work lead to
/// `value`, one element to each. It extends `path` to there.
static Value findNarrowest(Selector &s, Value value, Path &path) {
  constexpr size_t kLongest = 2 * kMaxChainLength;
  auto bytesOf = [](Value tensor) {
    return byteSize(specOf(tensor.getType()).type);
  };
  Operation *op = value.getDefiningOp();
  if (op && path.size() < kLongest &&
      !isa<tosa::TileOp, tosa::TableOp, tosa::RescaleOp>(op))
    for (OpOperand &operand : isView(op) ? op->getOpOperands().take_front()
                                         : broadcastOperands(op)) {
      TensorSpec spec = specOf(operand.get().getType());
      if (!isView(op) &&
          (spec.elements() != specOf(value.getType()).elements() ||
           spec.type == Bool || !whyUnsupported(op, *operatorOf(op)).empty() ||
           (broadcastOperands(op).size() > 1 && splatOf(operand.get())) ||
           specOf(findView(operand.get()).base.getType()).elements() <
               spec.elements()))
        continue;
      Path longer = path;
      longer.push_back(op);
      Value found = findNarrowest(s, operand.get(), longer);
      if (found && (bytesOf(found) < bytesOf(value) || isView(op) ||
                    !s.bufferFor(value))) {
        path = longer;
        return found;
      }
      // Trying both at each step could take exponential time.
      if (path.size() > kMaxChainLength / 2)
        break;
    }
  return s.bufferFor(value) ? value : Value();
}

namespace {

/// Translates the way from the stored weights to the matmul.
class DequantizeTracer final : public Tracer {
public:
  DequantizeTracer(Selector &s, FusionBuilder &builder, Value stored,
                   const Path &way, const Shape &shape, bool transposed)
      : Tracer(s, builder), stored(stored), way(way), shape(shape),
        transposed(transposed) {
    // A float holds each byte exactly, and has a faster way to it than a cast.
    auto first = llvm::find_if_not(llvm::reverse(way), isView);
    ElementType widened = specOf((*first)->getResult(0).getType()).type;
    if (isa<tosa::CastOp>(*first) &&
        byteSize(specOf(stored.getType()).type) == 1 &&
        llvm::is_contained({F16, BF16, F32}, widened))
      this->stored = (*first)->getResult(0);
    builder.add({Step::Kind::Source, specOf(this->stored.getType()).type});
  }

private:
  bool includes(Operation *op) const override {
    // Casts of scales and zero points are not worth tensors of their own.
    return llvm::is_contained(way, op) ||
           ((isView(op) || operatorOf(op)) && !s.bufferFor(op->getResult(0))) ||
           (isa<tosa::CastOp>(op) && operatorOf(op)) ||
           (isView(op) &&
            s.view(op->getResult(0)).base.getDefiningOp<tosa::CastOp>());
  }
  std::optional<uint32_t> source(Value value, const Path &path) override {
    if (value != stored)
      return std::nullopt;
    return path == ArrayRef(way).take_front(path.size())
               ? 0
               : fail(specOf(value.getType()).type);
  }
  std::optional<Layout> reorder(const Layout &layout) const override {
    return transposed ? layout.transposed(shape, {0, 2, 1}) : layout;
  }

  Value stored;
  const Path &way;
  const Shape &shape;
  bool transposed;
};

} // namespace

/// Whether the constant has small integers, as a framework without a type of
/// four bits stores them.
static Nibbles nibblesOf(tosa::ConstOp constant) {
  ElementType type = specOf(constant.getType()).type;
  if (type != I8 && type != U8)
    return Nibbles::None;
  llvm::BumpPtrAllocator allocator;
  std::optional<ArrayRef<char>> bytes =
      llvm::expectedToOptional(storedBytes(constant.getValues(), allocator));
  auto fits = [&](uint8_t bias) {
    // In blocks, whose loops have no branch.
    constexpr size_t kBlock = 4096;
    uint8_t bits = 0;
    for (size_t i = 0; i < bytes->size() && bits < 16; i += kBlock)
      for (char byte : bytes->drop_front(i).take_front(kBlock))
        bits |= static_cast<uint8_t>(byte + bias);
    return bits < 16;
  };
  if (!bytes)
    return Nibbles::None;
  return fits(0)                 ? Nibbles::Unsigned
         : type == I8 && fits(8) ? Nibbles::Signed
                                 : Nibbles::None;
}

std::optional<Weights> tosagpu::findNarrowWeights(Selector &s,
                                                  Operation *matmul) {
  Value rhs = cast<tosa::MatMulOp>(matmul).getB();
  TensorSpec spec = specOf(rhs.getType());
  Path way;
  Value stored = findNarrowest(s, rhs, way);
  std::optional<Layout> layout =
      stored ? layoutAlong(stored, way) : std::nullopt;
  if (!layout || !isFloat(spec.type) ||
      byteSize(specOf(stored.getType()).type) >= byteSize(spec.type))
    return std::nullopt;
  Tensor tensor = s.tensor(stored);
  tensor.start = layout->takeStart(tensor.type);
  std::optional<Layout> byColumn = layout->transposed(spec.shape, {0, 2, 1});
  bool isTransposed = byColumn && byColumn->isDense();
  if (!isTransposed && !layout->isDense())
    return std::nullopt;

  // Loading puts constant bytes into the form that is read fastest: [n, k], and
  // packed if they fit. It leaves what is in a branch or a loop where it is.
  auto constant = stored.getDefiningOp<tosa::ConstOp>();
  bool repacks = constant && byteSize(tensor.type) == 1 &&
                 isa<func::FuncOp>(matmul->getParentOp());
  FusionBuilder builder(spec.elements());
  DequantizeTracer tracer(s, builder, stored, way, spec.shape,
                          isTransposed || repacks);
  uint32_t last = tracer.trace(rhs);
  Fusion &fusion = builder.fusion;
  Weights weights{{tensor.type, Nibbles::None, fusion.expression},
                  isTransposed || repacks,
                  fusion.constants,
                  {tensor}};
  weights.inputs.append(fusion.inputs);
  constexpr size_t kMaxLoads = 3;
  if (tracer.failed || last + 1 != fusion.expression.steps.size() ||
      fusion.inputs.size() > kMaxLoads || weights.format.whyInvalid(1, 1))
    return std::nullopt;
  if (!repacks)
    return weights;

  auto [batch, k, n] = std::tie(spec.shape[0], spec.shape[1], spec.shape[2]);
  weights.inputs[0] = tensor.withShape({batch, k, n});
  weights.inputs[0].origin = Tensor::Origin::Constant;
  if (!isTransposed) {
    Tensor copy = s.planner().add({{batch, n, k}, tensor.type});
    weights.preparation = s.planner().best(moveCandidates(
        s.planner(), copy.shape, {weights.inputs[0], {k * n, 1, n}}, {copy}));
    copy.origin = Tensor::Origin::Constant;
    copy.settled = true;
    weights.inputs[0] = copy;
  }
  if (Nibbles nibbles = nibblesOf(constant);
      nibbles != Nibbles::None && k % 8 == 0)
    packNibbles(s.planner(), weights, spec.elements(), nibbles);
  return weights;
}

Weights tosagpu::findWeights(Selector &s, Operation *matmul) {
  if (std::optional<Weights> narrow = findNarrowWeights(s, matmul))
    return *narrow;
  Value rhs = cast<tosa::MatMulOp>(matmul).getB();
  StoredRows rows = findRows(s, rhs, /*mayTranspose=*/true);
  if (rows.starts)
    rows = {s.tensor(rhs)};
  return {.format = {rows.tensor.type},
          .transposed = rows.transposed,
          .inputs = {rows.tensor}};
}
