//===- GroupNorm.cpp - Group norms with channels last ---------------------===//
//
// Exporters make a row of each group: its first channel at every pixel, then
// its second, and so on. That order would take a transpose on either side. But
// a reduction does not depend on it, so the norm may as well keep each pixel's
// channels together, as they are stored.
//
//===----------------------------------------------------------------------===//

#include "Transforms/GroupNorm.h"

#include "Kernels/Reduce/Row.h"
#include "Transforms/Groups.h"
#include "Transforms/Operators.h"
#include "Transforms/Views.h"

#include "mlir/Dialect/Tosa/Utils/ConversionUtils.h"

using namespace mlir;
using namespace tosagpu;

namespace {

/// The axes of the norm's tensors, in the exporter's order.
enum Axis : uint8_t { Images, Groups, Channels, Pixels };

/// The elementwise operations and reshapes from the entry on, and the
/// reductions of their rows. Only the last member has other users, and it has
/// the image's shape again.
struct Norm {
  SmallVector<Operation *> members, reductions;
};

} // namespace

/// The extents of those axes, if `entry` makes rows of groups.
static std::optional<Shape> findAxes(tosa::TransposeOp transpose,
                                     tosa::ReshapeOp entry) {
  Walk walk = layoutAlong(transpose.getInput1(), {transpose})->walk();
  if (walk.size() < 2 || walk.size() > 3 || walk[1].strides[0] != 1 ||
      walk[0].strides[0] != walk[1].extent || shapeOf(entry).empty())
    return std::nullopt;
  int64_t pixels = walk[0].extent, channels = walk[1].extent,
          length = shapeOf(entry).back(), each = length / pixels;
  if (length % pixels || each == 1 || channels % each)
    return std::nullopt;
  return Shape{elementsOf(entry) / pixels / channels, channels / each, each,
               pixels};
}

/// The extents that `operand` has along `axes`, if it is broadcast along all of
/// the pixels and along all or none of each other axis.
static std::optional<Shape> broadcastExtents(OpOperand &operand,
                                             const Shape &axes) {
  std::optional<Layout> layout =
      layoutAlong(operand.get(), {operand.getOwner()});
  auto strides = layout ? layout->stridesAlong(axes) : std::nullopt;
  if (!strides || (*strides)[Pixels])
    return std::nullopt;
  Shape extents;
  for (auto [extent, stride] : llvm::zip_equal(axes, *strides))
    extents.push_back(stride ? extent : 1);
  return extents;
}

static Norm findNorm(tosa::ReshapeOp entry, const Shape &axes) {
  Norm open{{entry}}, closed;
  auto isMember = [&](Value value) {
    return llvm::is_contained(open.members, value.getDefiningOp());
  };
  auto reducesRows = [&](Operation *op) {
    std::optional<Reduction> reduction = reductionOf(op);
    ArrayRef<int64_t> shape = shapeOf(op->getOperand(0));
    return reduction && reduction->op == ReduceOp::Sum &&
           reduction->axis + 1 == shape.size() &&
           shape.back() == axes[Channels] * axes[Pixels] &&
           getElementTypeOrSelf(op->getResult(0)).isF32();
  };
  auto worksInAnyOrder = [&](Operation *op) {
    return isa<tosa::ReshapeOp>(op) ||
           (operatorOf(op) && !isa<tosa::RescaleOp, tosa::TableOp>(op) &&
            elementsOf(op->getResult(0)) == elementsOf(entry) &&
            llvm::all_of(broadcastOperands(op), [&](OpOperand &operand) {
              return isMember(operand.get()) || broadcastExtents(operand, axes);
            }));
  };

  // The users still to come, in the order of the block.
  SmallVector<Operation *> waiting;
  for (Operation *last = entry; open.members.size() < Group::kMaxMembers;) {
    if (last->getResult(0).hasNUsesOrMore(Group::kMaxMembers) ||
        last->isUsedOutsideOfBlock(entry->getBlock()))
      break;
    llvm::append_range(waiting, last->getUsers());
    llvm::sort(waiting, std::mem_fn(&Operation::isBeforeInBlock));
    waiting.erase(llvm::unique(waiting), waiting.end());
    while (!waiting.empty() && reducesRows(waiting.front())) {
      open.reductions.push_back(waiting.front());
      waiting.erase(waiting.begin());
    }
    if (waiting.empty() || !worksInAnyOrder(waiting.front()))
      break;
    open.members.push_back(last = waiting.front());
    waiting.erase(waiting.begin());
    if (waiting.empty() &&
        shapeOf(last->getResult(0)) == shapeOf(entry.getInput1()))
      closed = open;
  }
  return closed;
}

/// Whether a row kernel had better take its group's channels from each pixel,
/// than wait for two transposes. It takes them at least in pairs, and each
/// piece of a sector is a transaction.
static bool isWorthGathering(const Shape &axes, Value result) {
  constexpr int64_t kFewPieces = 1 << 18;
  return axes[Channels] % 2 == 0 &&
         (axes[Channels] * significantBits(result.getType()) / 8 >=
              kSectorBytes ||
          elementsOf(result) / axes[Channels] <= kFewPieces);
}

bool tosagpu::sinkPastGroupNorm(tosa::TransposeOp transpose,
                                tosa::ReshapeOp entry, const Target &target) {
  std::optional<Shape> axes = findAxes(transpose, entry);
  Norm norm = axes ? findNorm(entry, *axes) : Norm();
  if (norm.reductions.empty())
    return false;

  int64_t length = shapeOf(entry).back(), groups = (*axes)[Groups];
  bool fits =
      fitOneRowDispatch({elementsOf(entry) / length, length, 1}, target);
  Value result = norm.members.back()->getResult(0);
  if (fits && groups > 1 && !isWorthGathering(*axes, result))
    return false;

  // Where no row kernel fits, pixels are summed first, channels side by side.
  bool inRows = fits || groups == 1;
  auto stored = [](const Shape &of) {
    return Shape{of[Images], of[Pixels], of[Groups], of[Channels]};
  };
  auto arranged = [&](const Shape &of) {
    return inRows ? Shape{of[Images], of[Groups], of[Pixels], of[Channels]}
                  : stored(of);
  };
  OpBuilder builder(entry);
  Location loc = transpose.getLoc();
  auto swapGroupsAndPixels = [&](Value value) {
    return inRows && groups > 1 ? transposed(builder, value, {0, 2, 1, 3}, loc)
                                : value;
  };
  entry.getInput1Mutable().set(swapGroupsAndPixels(
      reshape(builder, transpose.getInput1(), stored(*axes), loc)));

  for (Operation *op : norm.reductions) {
    builder.setInsertionPoint(op);
    Value rows = op->getOperand(0);
    Shape shape(shapeOf(rows));
    if (!inRows) {
      Shape sums = *axes;
      sums[Pixels] = 1;
      shape.back() = sums[Channels];
      rows = tosa::ReduceSumOp::create(
          builder, op->getLoc(),
          RankedTensorType::get(stored(sums), builder.getF32Type()), rows, 1);
    }
    op->setOperand(0, reshape(builder, rows, shape, op->getLoc()));
  }

  for (Operation *op : norm.members) {
    builder.setInsertionPoint(op);
    for (OpOperand &operand : broadcastOperands(op))
      if (!llvm::is_contained(norm.members, operand.get().getDefiningOp()))
        operand.set(reshape(builder, operand.get(),
                            arranged(*broadcastExtents(operand, *axes)),
                            op->getLoc()));
    ImplicitLocOpBuilder here(op->getLoc(), builder);
    if (auto view = dyn_cast<tosa::ReshapeOp>(op))
      view.getShapeMutable().set(
          tosa::getTosaConstShape(here, arranged(*axes)));
    op->getResult(0).setType(cast<RankedTensorType>(op->getResult(0).getType())
                                 .clone(arranged(*axes)));
  }

  SmallVector<OpOperand *> uses(llvm::make_pointer_range(result.getUses()));
  builder.setInsertionPointAfterValue(result);
  Value restored = reshape(builder, swapGroupsAndPixels(result),
                           shapeOf(transpose.getInput1()), loc);
  restored = transposed(builder, restored, transpose.getPerms(), loc);
  for (OpOperand *use : uses)
    use->set(restored);
  return true;
}
