//===- Doubles.cpp - Computing f64 in f32 ---------------------------------===//

#include "Support/Doubles.h"
#include "Import/Constants.h"
#include "Import/Rewrites/Rewrites.h"
#include "Support/PortMarks.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace tosagpu;

static bool holdsDoubles(Type type) {
  return isa<TensorType>(type) && getElementTypeOrSelf(type).isF64();
}

static std::optional<Location> firstPlaceOfDoubles(ModuleOp module) {
  std::optional<Location> place;
  auto findIn = [&](ValueRange values) {
    for (Value value : values)
      if (!place && holdsDoubles(value.getType()))
        place = value.getLoc();
  };
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto function = dyn_cast<func::FuncOp>(op))
      findIn(function.getArguments());
    findIn(op->getResults());
  });
  return place;
}

static Attribute narrowElements(ElementsAttr elements) {
  if (!elements.getElementType().isF64())
    return elements;
  ShapedType type =
      elements.getShapedType().clone(Float32Type::get(elements.getContext()));
  if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(elements))
    return DenseElementsAttr::get(
        type, ArrayRef<float>(narrowConstants(dense.getRawData())));
  auto resource = dyn_cast<DenseResourceElementsAttr>(elements);
  if (!resource)
    return elements;
  // One without data is converted when a file supplies it.
  DenseResourceElementsHandle handle = resource.getRawHandle();
  if (!handle.getBlob())
    return DenseResourceElementsAttr::get(type, handle);
  return DenseResourceElementsAttr::get(
      type, handle.getKey(),
      HeapAsmResourceBlob::allocateAndCopyInferAlign(
          ArrayRef<float>(narrowConstants(resource.getData()))));
}

/// A constant that the graph itself narrows at once may overflow, as written.
static void roundBeforeCasts(tosa::ConstOp op) {
  auto values = dyn_cast<DenseFPElementsAttr>(op.getValues());
  auto narrows = [](Operation *user) {
    return isa<tosa::CastOp>(user) &&
           !holdsDoubles(user->getResult(0).getType());
  };
  if (!values || !holdsDoubles(op.getType()) ||
      !llvm::all_of(op->getUsers(), narrows))
    return;
  op.setValuesAttr(values.mapValues(
      Float32Type::get(op.getContext()), [](const APFloat &number) {
        return APFloat(static_cast<float>(number.convertToDouble()))
            .bitcastToAPInt();
      }));
}

static void markDoubles(func::FuncOp function) {
  auto mark = UnitAttr::get(function.getContext());
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
    if (holdsDoubles(type))
      function.setArgAttr(index, kDoubleAttribute, mark);
  for (auto [index, type] : llvm::enumerate(function.getResultTypes()))
    if (holdsDoubles(type))
      function.setResultAttr(index, kDoubleAttribute, mark);
}

void tosagpu::narrowDoubles(ModuleOp module) {
  std::optional<Location> place = firstPlaceOfDoubles(module);
  if (!place)
    return;
  emitRemark(*place,
             "f64 is computed in f32, here and wherever else it occurs");
  llvm::for_each(module.getOps<func::FuncOp>(), markDoubles);
  module.walk(roundBeforeCasts);

  Type f32 = Float32Type::get(module.getContext());
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](Float64Type) { return f32; });
  replacer.addReplacement([&](FloatAttr number) -> Attribute {
    if (!number.getType().isF64())
      return number;
    return FloatAttr::get(f32, narrowConstant(number.getValueAsDouble()));
  });
  replacer.addReplacement([](ElementsAttr elements) {
    return std::pair(narrowElements(elements), WalkResult::skip());
  });
  // Such as a port's scales, which no kernel reads.
  replacer.addReplacement([](DenseArrayAttr array) {
    return std::pair<Attribute, WalkResult>(array, WalkResult::skip());
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}
