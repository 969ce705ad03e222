//===- Fft.cpp - Selection for Fourier transforms -------------------------===//

#include "Transforms/Selector.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

/// `op` has the real parts first, and the imaginary ones second.
static LogicalResult selectFft(Selector &s, Operation *op, bool inverse) {
  if (!getElementTypeOrSelf(op->getOperand(0)).isF32())
    return s.refuseTypes(op->getOperand(0), op->getResult(0))
           << "; cast its operands to f32";
  // Swapping the parts, before and after, turns the transform into its inverse.
  auto complex = [&](ValueRange parts) -> ComplexTensor {
    if (parts.size() == 1)
      return {s.tensor(parts[0])};
    return {s.tensor(parts[inverse]), s.tensor(parts[!inverse])};
  };
  ComplexTensor input = complex(op->getOperands());
  return s.dispatch(
      fftCandidates(s.planner(), input, complex(op->getResults())));
}

void tosagpu::addFftRules(Rules &rules) {
  rules.add<tosa::FFT2dOp>([](Selector &s, tosa::FFT2dOp op) {
    return selectFft(s, op, op.getInverse());
  });
  rules.add<tosa::RFFT2dOp>([](Selector &s, tosa::RFFT2dOp op) {
    return selectFft(s, op, /*inverse=*/false);
  });
}
