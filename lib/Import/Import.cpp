//===- Import.cpp - From a parsed module to checked TOSA ------------------===//

#include "Import/Import.h"

#include "Import/Rewrites/Rewrites.h"
#include "Import/Rules/Check.h"
#include "Import/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;
using namespace tosagpu;

void tosagpu::registerInputDialects(DialectRegistry &registry) {
  registry.insert<arith::ArithDialect, func::FuncDialect, math::MathDialect,
                  ml_program::MLProgramDialect, quant::QuantDialect,
                  tensor::TensorDialect, tosa::TosaDialect>();
}

static Type storageTypeOf(quant::QuantizedType type) {
  return IntegerType::get(type.getContext(), type.getStorageTypeIntegralWidth(),
                          type.isSigned() ? IntegerType::Signless
                                          : IntegerType::Unsigned);
}

static bool dependsOnScale(Operation *op) {
  if (isFromDialect(op, "quant"))
    return op->getName().stripDialect() != "scast";
  // A narrow result of plain integers wraps. A quantised one means to rescale.
  auto result =
      isGemm(op) ? dyn_cast<quant::QuantizedType>(elementOf(op->getResult(0)))
                 : nullptr;
  return result && result.getStorageTypeIntegralWidth() < 32;
}

/// Replaces quantised element types by the integers that store them. TOSA's
/// operators carry their own scales and zero points, so nothing is lost.
static void useStorageTypes(ModuleOp module, Findings &findings) {
  module.walk([&](Operation *op) {
    if (!dependsOnScale(op))
      return;
    findings.unsupported(op)
        << "depends on the scale in a quantised type; export it "
        << (isFromDialect(op, "quant") ? "as tosa.mul, tosa.add and tosa.cast"
                                       : "with a wide result and tosa.rescale");
    replaceByPlaceholder(op);
  });

  AttrTypeReplacer replacer;
  replacer.addReplacement(storageTypeOf);
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

static void rewriteAsKernelsNeed(ModuleOp module,
                                 function_ref<void(ModuleOp)> avoidLarge,
                                 Findings &findings) {
  eraseReplaced(module);
  splitLargeWeights(module);
  eraseEmptyTensors(module, findings);
  for (auto rewrite : {rewriteArithmetic, rewriteSlice, rewriteTypes})
    module.walk(rewrite);
  avoidLarge(module);
  reportLargeTensors(module, findings);
  mergeAxes(module, findings);
  eraseReplaced(module);
}

static void addRefusals(MLIRContext *context,
                        function_ref<llvm::Error()> select,
                        Findings &findings) {
  ScopedDiagnosticHandler filter(context, [&](Diagnostic &diagnostic) {
    if (isPlaceholder(diagnostic.getLocation()))
      return success();
    // Only counts it: the next handler prints it.
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      findings.unsupported(diagnostic.getLocation()).abandon();
    return failure();
  });
  consumeError(select());
}

llvm::Error tosagpu::importModule(ModuleOp module,
                                  function_ref<void(ModuleOp)> avoidLarge,
                                  WeightSource weights,
                                  function_ref<llvm::Error()> select) {
  // A file may hold only operations that are about to become TOSA.
  module.getContext()->loadDialect<arith::ArithDialect, tosa::TosaDialect>();

  Findings findings;
  if (!inlineCalls(module, findings))
    return findings.summary();
  markPorts(module);

  // Verifiers trust the constants that they read, so a faulty one ends it all.
  auto supply = [&](ModuleOp module, Findings &findings) {
    narrowDoubles(module);
    supplyWeights(module, weights, findings);
  };
  using Step = function_ref<void(ModuleOp, Findings &)>;
  unsigned before = findings.size();
  for (Step step : std::initializer_list<Step>{
           rewriteGlobals, replaceWeightArguments, supply, resolveConstants}) {
    step(module, findings);
    if (findings.size() != before)
      return findings.summary();
  }

  useStorageTypes(module, findings);
  inferAndCheck(module, findings);
  rewriteAsKernelsNeed(module, avoidLarge, findings);
  if (select && !findings.empty())
    addRefusals(module.getContext(), select, findings);
  return findings.summary();
}
