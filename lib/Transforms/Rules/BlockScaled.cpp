//===- BlockScaled.cpp - Selection for block-scaled operators -------------===//

#include "Transforms/Rules/BlockScaled.h"
#include "Transforms/Selector.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

bool tosagpu::isBlockScaledMatmul(Operation *op) {
  auto custom = dyn_cast<tosa::CustomOp>(op);
  return custom ? custom.getDomainName() == kCustomDomain &&
                      custom.getOperatorName() == kNvfp4Operator
                : isa<tosa::MatmulTBlockScaledOp>(op);
}

Type tosagpu::misusedBlockType(Operation *op) {
  using namespace mlir::tosa;
  if (isa<CastFromBlockScaledOp, CastToBlockScaledOp, MatmulTBlockScaledOp,
          ConcatOp, ConstOp, CustomOp, GatherOp, IdentityOp, tosa::IfOp, PadOp,
          ReshapeOp, ReverseOp, ScatterOp, SliceOp, TileOp, TransposeOp,
          VariableReadOp, VariableWriteOp, tosa::WhileOp>(op))
    return {};
  for (Type type :
       llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes()))
    if (std::optional<ElementType> storage =
            storageOf(getElementTypeOrSelf(type));
        storage && servesOnlyInBlocks(*storage))
      return getElementTypeOrSelf(type);
  return {};
}

static bool feedsOnlyMatmuls(Operation *op) {
  return llvm::all_of(op->getUsers(), [](Operation *user) {
    return isa<tosa::ReshapeOp>(user) ? feedsOnlyMatmuls(user)
                                      : isBlockScaledMatmul(user);
  });
}

/// A part of a joined buffer is not aligned, so nothing else may read it.
static bool isFreeToPlace(Value part) {
  if (!part.hasOneUse())
    return false;
  if (auto reshape = part.getDefiningOp<tosa::ReshapeOp>())
    return isFreeToPlace(reshape.getInput1());
  if (auto argument = dyn_cast<BlockArgument>(part))
    return isa<func::FuncOp>(argument.getOwner()->getParentOp());
  return isa<tosa::ConstOp>(part.getDefiningOp());
}

void tosagpu::flattenExperts(Operation *op) {
  auto outer = dyn_cast<tosa::ConcatOp>(op);
  if (!outer || op->use_empty() || !feedsOnlyMatmuls(op))
    return;
  SmallVector<Value> parts, waiting(llvm::reverse(outer.getInput1()));
  SmallVector<Operation *> emptied;
  while (!waiting.empty()) {
    Value part = waiting.pop_back_val();
    auto inner = part.getDefiningOp<tosa::ConcatOp>();
    if (!inner || !part.hasOneUse() || inner.getAxis() != outer.getAxis()) {
      parts.push_back(part);
      continue;
    }
    llvm::append_range(waiting, llvm::reverse(inner.getInput1()));
    emptied.push_back(inner);
  }
  op->setOperands(parts);
  for (Operation *inner : emptied)
    inner->erase();
}

bool tosagpu::joinExperts(Selector &s, Operation *concat) {
  auto op = cast<tosa::ConcatOp>(concat);
  if (llvm::product_of(op.getType().getShape().take_front(op.getAxis())) != 1 ||
      !feedsOnlyMatmuls(op) || !llvm::all_of(op.getInput1(), isFreeToPlace))
    return false;
  auto parts = llvm::map_to_vector(op.getInput1(), [&](Value part) {
    return underlyingBuffer(s.bufferFor(part));
  });
  s.bind(op, JoinOp::create(s.getBuilder(), op.getLoc(),
                            bufferTypeOf(op.getType()), parts));
  return true;
}

static LogicalResult selectCustom(Selector &s, tosa::CustomOp op) {
  if (!isBlockScaledMatmul(op))
    return s.refuse() << "there is no kernel for the custom operator '"
                      << op.getOperatorName() << "' of the domain '"
                      << op.getDomainName() << "'";
  BlockScaledProblem p{
      .gemm = {.activation = *parseActivation(op.getImplementationAttrs())},
      .input = s.tensor(op->getOperand(0)),
      .weights = s.tensor(op->getOperand(1)),
      .weightScales = s.tensor(op->getOperand(2)),
      .otherScales = s.tensor(op->getOperand(3)),
      .result = s.tensor(op->getResult(0))};
  p.shape = {p.otherScales.elements(), p.input.shape.end()[-2],
             p.result.shape.back(), p.input.shape.back()};
  return s.dispatch(nvfp4MatmulCandidates(s.planner(), p));
}

/// Constant fp4 weights reach the device two to a byte. Null for any others.
static Value packedConstant(Selector &s, Value weights) {
  auto constant =
      underlyingBuffer(s.bufferFor(weights)).getDefiningOp<ConstantOp>();
  auto codes =
      constant ? dyn_cast<DenseElementsAttr>(constant.getValue()) : nullptr;
  if (!codes || !isa<Float4E2M1FNType>(codes.getElementType()))
    return {};
  ArrayRef<char> raw = codes.getRawData();
  std::vector<char> bytes(llvm::divideCeil(raw.size(), 2));
  for (auto [i, byte] : llvm::enumerate(bytes))
    byte = static_cast<char>((raw[2 * i] & 15) |
                             raw[codes.isSplat() ? 0 : 2 * i + 1] << 4);

  OpBuilder &builder = s.getBuilder();
  auto type =
      RankedTensorType::get({codes.getNumElements() / 2}, builder.getI8Type());
  Value packed = ConstantOp::create(
      builder, constant.getLoc(), bufferTypeOf(type),
      cast<ElementsAttr>(DenseElementsAttr::getFromRawBuffer(type, bytes)));
  // No tensor stands for this buffer, so it stands for itself.
  s.bind(packed, packed);
  return packed;
}

static LogicalResult selectMatmul(Selector &s, tosa::MatmulTBlockScaledOp op) {
  TensorSpec a = specOf(op.getAData().getType()),
             b = specOf(op.getBData().getType());
  Value packed = packedConstant(s, op.getBData());
  // Weights that every batch shares make it one GEMM, with more rows.
  int64_t batch = b.shape[0];
  BlockScaledProblem problem{
      {a.type,
       {b.type, ElementType::F8E8M0,
        tosa::BlockSizeAttr::getBlockSizeValue(op.getBlockSize()),
        static_cast<bool>(packed)}},
      {batch, a.shape[0] / batch * a.shape[1], b.shape[1], a.shape[2]},
      s.tensor(op.getAData()),
      s.tensor(packed ? packed : op.getBData()),
      s.tensor(op.getBScale()),
      s.tensor(op.getAScale()),
      s.tensor(op.getOutputData())};
  return s.dispatch(nvfp4MatmulCandidates(s.planner(), problem));
}

static LogicalResult selectCast(Selector &s, bool quantize, Value plain,
                                Value elements, Value scales) {
  Type type = getElementTypeOrSelf(plain);
  if (!type.isF32() && !type.isBF16() && !type.isF16())
    return s.refuse() << "there is no kernel between blocks and " << type;
  std::array tensors{s.tensor(plain), s.tensor(elements), s.tensor(scales)};
  return s.dispatch(blockCastCandidates(s.planner(), quantize, tensors[0],
                                        tensors[1], tensors[2]));
}

void tosagpu::addBlockScaledRules(Rules &rules) {
  rules.add<tosa::CustomOp>(selectCustom);
  rules.add<tosa::MatmulTBlockScaledOp>(selectMatmul);
  rules.add<tosa::CastFromBlockScaledOp>(
      [](Selector &s, tosa::CastFromBlockScaledOp op) {
        return selectCast(s, /*quantize=*/false, op.getOutputData(),
                          op.getInputData(), op.getInputScale());
      });
  rules.add<tosa::CastToBlockScaledOp>(
      [](Selector &s, tosa::CastToBlockScaledOp op) {
        return selectCast(s, /*quantize=*/true, op.getInputData(),
                          op.getOutputData(), op.getOutputScale());
      });
}
