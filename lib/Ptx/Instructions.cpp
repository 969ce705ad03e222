//===- Instructions.cpp - What each instruction needs ---------------------===//

#include "Ptx/Instructions.h"

#include "llvm/ADT/STLExtras.h"

using namespace tosagpu::ptx;

static constexpr Level kAny, kSm80{80, 70}, kSm90{90, 80}, kSm90a{90, 80, true};

static Level levelOf(ControlOp op) {
  if (op >= ControlOp::GroupFence)
    return kSm90a;
  if (op >= ControlOp::BoxCommit)
    return kSm90;
  return op >= ControlOp::CopyCommit ? kSm80 : kAny;
}

Level Instruction::level() const {
  return std::visit(
      llvm::makeVisitor(
          [](const Arithmetic &inst) {
            return inst.op == ArithmeticOp::MinOrNan ||
                           inst.op == ArithmeticOp::MaxOrNan
                       ? kSm80
                       : kAny;
          },
          [](const LineCopy &) { return Level{80, 75}; },
          [](const BoxCopy &copy) { return copy.receivers ? kSm90a : kSm90; },
          [](const Signal &) { return kSm90; },
          [](const Control &control) { return levelOf(control.op); },
          [](const TensorCore &core) {
            return core.op == TensorCoreOp::MulAdd ? kSm80 : Level{75, 65};
          },
          [](const GroupTensorCore &) { return kSm90a; },
          [](const Move &move) {
            return move.op >= MoveOp::FromParam ? kSm90 : kAny;
          },
          [](const Convert &convert) {
            return convert.to == Type::F16x2 || convert.to == Type::BF16x2
                       ? kSm80
                       : kAny;
          },
          [](const auto &) { return kAny; }),
      what);
}
