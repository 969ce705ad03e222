//===- Weights.cpp - Constants whose data lies in another file ------------===//

#include "Import/Steps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;
using namespace tosagpu;

/// With the wrong file, or none, every one of hundreds of weights is at fault.
static constexpr unsigned kMaxReported = 3;

/// Inserting a name that exists would give a new one with a suffix.
static DenseResourceElementsHandle resourceNamed(StringRef name,
                                                 MLIRContext *context) {
  auto &resources = DenseResourceElementsHandle::getManagerInterface(context);
  if (auto *entry = resources.getBlobManager().lookup(name))
    return {entry, context->getLoadedDialect<BuiltinDialect>()};
  return resources.insert(name);
}

static void replaceWeightArguments(func::FuncOp function, Findings &findings) {
  auto builder = OpBuilder::atBlockBegin(&function.front());
  BitVector replaced(function.getNumArguments());
  for (BlockArgument argument : function.getArguments()) {
    unsigned index = argument.getArgNumber();
    Attribute attribute = function.getArgAttr(index, kWeightAttribute);
    if (!attribute)
      continue;
    auto name = dyn_cast<StringAttr>(attribute);
    auto type = dyn_cast<RankedTensorType>(argument.getType());
    if (!name || !type || !type.hasStaticShape()) {
      findings.invalid(argument.getLoc())
          << kWeightAttribute
          << " must be a string, on a tensor with a static shape";
      continue;
    }
    auto values = DenseResourceElementsAttr::get(
        type, resourceNamed(name, function.getContext()));
    Operation *constant =
        builder.create(argument.getLoc(), builder.getStringAttr("tosa.const"),
                       {}, type, builder.getNamedAttr("values", values));
    argument.replaceAllUsesWith(constant->getResult(0));
    replaced.set(index);
  }
  // Only a type that cannot lose arguments would fail.
  (void)function.eraseArguments(replaced);
}

void tosagpu::replaceWeightArguments(ModuleOp module, Findings &findings) {
  for (auto function : module.getOps<func::FuncOp>())
    if (!function.isExternal())
      ::replaceWeightArguments(function, findings);
}

static llvm::Error supply(DenseResourceElementsAttr resource,
                          WeightSource weights) {
  DenseResourceElementsHandle handle = resource.getRawHandle();
  llvm::Expected<ArrayRef<char>> data =
      weights(handle.getKey(), resource.getType());
  if (!data)
    return data.takeError();
  handle.getResource()->setBlob(
      UnmanagedAsmResourceBlob::allocateInferAlign(*data));
  return llvm::Error::success();
}

void tosagpu::supplyWeights(ModuleOp module, WeightSource weights,
                            Findings &findings) {
  if (!weights)
    return;
  unsigned faults = 0;
  module.walk([&](Operation *op) {
    for (StringAttr name : op->getName().getAttributeNames()) {
      auto resource = op->getAttrOfType<DenseResourceElementsAttr>(name);
      if (!resource || resource.getRawHandle().getBlob())
        continue;
      StringRef key = resource.getRawHandle().getKey();
      // An f64 is supplied once it has become f32.
      if (key == kElidedResource || resource.getElementType().isF64())
        continue;
      std::string fault = toString(supply(resource, weights));
      if (!fault.empty() && ++faults <= kMaxReported)
        findings.invalid(op) << "needs the weight '" << key << "': " << fault;
    }
  });
  if (faults > kMaxReported)
    findings.invalid(UnknownLoc::get(module.getContext()))
        << "and " << faults - kMaxReported << " more of the weights";
}
