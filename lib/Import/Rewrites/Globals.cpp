//===- Globals.cpp - ml_program's globals as variables --------------------===//

#include "Import/Rewrites/Rewrites.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::ml_program;
using namespace tosagpu;

/// `accesses` are the loads and stores of `global`.
static void rewriteGlobal(GlobalOp global, ArrayRef<Operation *> accesses,
                          Findings &findings) {
  auto type = dyn_cast<RankedTensorType>(global.getType());
  auto initial = dyn_cast_if_present<ElementsAttr>(global.getValueAttr());
  if (!type || !type.hasStaticShape()) {
    findings.unsupported(global) << "must be a tensor with a static shape";
    return;
  }
  // A variable may start without a value, but an external one is unknown.
  if (initial ? initial.getType() != type
              : !global.getIsMutable() || global.getValueAttr()) {
    findings.unsupported(global) << "needs a value of type " << type
                                 << " in the file, or a dense_resource";
    return;
  }

  OpBuilder builder(global);
  StringAttr name = global.getSymNameAttr();
  // Without a store here, the caller or a function that is added later may
  // write.
  bool isVariable = global.getIsMutable();
  if (isVariable)
    tosa::VariableOp::create(builder, global.getLoc(), name, type, initial);
  // One constant serves all of a function's loads, so that it is stored once.
  DenseMap<Operation *, Value> constants;
  auto constantFor = [&](Operation *load) {
    auto function = load->getParentOfType<func::FuncOp>();
    Value &constant = constants[function];
    if (!constant) {
      builder.setInsertionPointToStart(&function.front());
      constant = tosa::ConstOp::create(builder, global.getLoc(), type, initial);
    }
    return constant;
  };
  for (Operation *access : accesses) {
    builder.setInsertionPoint(access);
    Location loc = access->getLoc();
    if (auto store = dyn_cast<GlobalStoreOp>(access))
      tosa::VariableWriteOp::create(builder, loc, name, store.getValue());
    else if (isVariable)
      access->replaceAllUsesWith(
          tosa::VariableReadOp::create(builder, loc, type, name));
    else
      access->getResult(0).replaceAllUsesWith(constantFor(access));
    access->erase();
  }
}

void tosagpu::rewriteGlobals(ModuleOp module, Findings &findings) {
  DenseMap<Attribute, SmallVector<Operation *>> accesses;
  for (auto function : module.getOps<func::FuncOp>())
    function.walk([&](Operation *op) {
      if (isa<GlobalLoadOp, GlobalLoadConstOp, GlobalStoreOp>(op))
        accesses[op->getAttr("global")].push_back(op);
    });
  for (auto global : llvm::make_early_inc_range(module.getOps<GlobalOp>())) {
    // Exporters declare a random seed whether or not anything reads it.
    if (auto found = accesses.find(SymbolRefAttr::get(global));
        found != accesses.end())
      rewriteGlobal(global, found->second, findings);
    global.erase();
  }
}
