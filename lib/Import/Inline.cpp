//===- Inline.cpp - Inlining without folding ------------------------------===//

#include "Import/Bounds.h"
#include "Import/Steps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace tosagpu;

namespace {

class Inliner {
public:
  Inliner(ModuleOp module, Findings &findings)
      : module(module), symbols(module), findings(findings) {}

  bool run();

private:
  void orderFrom(func::FuncOp entry);
  bool checkGrowth();
  void inlineInto(func::FuncOp function);
  void inlineCall(func::CallOp call, func::FuncOp callee);

  ModuleOp module;
  SymbolTable symbols;
  Findings &findings;
  DenseSet<Operation *> entered;
  llvm::SetVector<func::FuncOp> calleesFirst;
  /// Callees come first, so a callee that is not here is part of a cycle.
  DenseSet<Operation *> finished;
  bool gaveUp = false;
};

} // namespace

void Inliner::inlineCall(func::CallOp call, func::FuncOp callee) {
  OpBuilder builder(call);
  IRMapping mapping;
  mapping.map(callee.getArguments(), call.getOperands());
  for (Operation &op : callee.front().without_terminator()) {
    builder.clone(op, mapping)->walk([&](Operation *clone) {
      clone->setLoc(CallSiteLoc::get(clone->getLoc(), call.getLoc()));
    });
  }
  for (auto [result, returned] :
       llvm::zip_equal(call.getResults(), callee.front().back().getOperands()))
    result.replaceAllUsesWith(mapping.lookup(returned));
  call.erase();
}

void Inliner::inlineInto(func::FuncOp function) {
  if (!function.getBody().hasOneBlock() ||
      !isa<func::ReturnOp>(function.front().back())) {
    findings.unsupported(function)
        << "branches between blocks; use tosa.cond_if and tosa.while_loop";
    gaveUp = true;
  }

  function.walk([&](func::CallOp call) {
    auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
    if (!callee || callee.isExternal()) {
      findings.unsupported(call)
          << "calls " << call.getCalleeAttr() << ", which has no body";
      replaceByPlaceholder(call);
    } else if (!finished.contains(callee)) {
      findings.unsupported(call) << "calls " << call.getCalleeAttr()
                                 << " recursively; use tosa.while_loop";
      replaceByPlaceholder(call);
    } else if (!gaveUp) {
      inlineCall(call, callee);
    }
  });
  finished.insert(function);
}

/// Lists every function that `entry` reaches. The stack is explicit because a
/// chain of calls may be long.
void Inliner::orderFrom(func::FuncOp entry) {
  SmallVector<func::FuncOp> stack{entry};
  while (!stack.empty()) {
    func::FuncOp function = stack.back();
    if (!entered.insert(function).second) {
      calleesFirst.insert(stack.pop_back_val());
      continue;
    }
    function.walk([&](func::CallOp call) {
      auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
      if (callee && !callee.isExternal() && !entered.contains(callee))
        stack.push_back(callee);
    });
  }
}

/// A few functions that each call the next twice would otherwise fill memory.
bool Inliner::checkGrowth() {
  DenseMap<Operation *, size_t> sizes;
  size_t added = 0;
  for (func::FuncOp function : calleesFirst) {
    size_t size = 0;
    WalkResult walk = function.walk([&](Operation *op) {
      auto call = dyn_cast<func::CallOp>(op);
      if (!call) {
        size += !isa<func::FuncOp, func::ReturnOp>(op);
        return WalkResult::advance();
      }
      size_t more = sizes.lookup(symbols.lookup(call.getCallee()));
      size += more;
      added += more;
      if (added <= kMaxOperations)
        return WalkResult::advance();
      findings.unsupported(call)
          << "takes the module past " << kMaxOperations << " operations";
      return WalkResult::interrupt();
    });
    if (walk.wasInterrupted())
      return false;
    sizes[function] = size;
  }
  return true;
}

bool Inliner::run() {
  for (auto function : module.getOps<func::FuncOp>())
    if (!function.isPrivate() && !function.isExternal())
      orderFrom(function);
  if (!checkGrowth())
    return false;
  for (func::FuncOp function : calleesFirst)
    inlineInto(function);
  if (gaveUp)
    return false;

  for (auto function :
       llvm::make_early_inc_range(module.getOps<func::FuncOp>()))
    if (function.isPrivate() || function.isExternal())
      function.erase();
  // Calls within branches nest deeper once they are inlined.
  unsigned before = findings.size();
  checkModuleBounds(module, findings);
  return findings.size() == before;
}

bool tosagpu::inlineCalls(ModuleOp module, Findings &findings) {
  return Inliner(module, findings).run();
}
