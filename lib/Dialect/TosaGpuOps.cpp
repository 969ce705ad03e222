//===- TosaGpuOps.cpp - Operations and their verifiers --------------------===//

#include "Dialect/TosaGpu.h"
#include "Support/PortMarks.h"

#include "Kernels/KernelKey.h"

#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/FunctionImplementation.h"

using namespace mlir;
using namespace tosagpu;

#define GET_OP_CLASSES
#include "Dialect/TosaGpuOps.cpp.inc"

ParseResult ProgramOp::parse(OpAsmParser &parser, OperationState &result) {
  auto buildType = [](Builder &builder, ArrayRef<Type> arguments,
                      ArrayRef<Type> results,
                      function_interface_impl::VariadicFlag, std::string &) {
    return builder.getFunctionType(arguments, results);
  };
  return function_interface_impl::parseFunctionOp(
      parser, result, /*allowVariadic=*/false,
      getFunctionTypeAttrName(result.name), buildType,
      getArgAttrsAttrName(result.name), getResAttrsAttrName(result.name));
}

void ProgramOp::print(OpAsmPrinter &printer) {
  function_interface_impl::printFunctionOp(
      printer, *this, /*isVariadic=*/false, getFunctionTypeAttrName(),
      getArgAttrsAttrName(), getResAttrsAttrName());
}

uint64_t ProgramOp::getNeededFormat() {
  bool hasOffsets = false;
  walk([&](DispatchOp op) { hasOffsets |= !op.getOffsets().empty(); });
  auto isEmpty = [](Type type) {
    return isBuffer(type) && specOf(type).elements() == 0;
  };
  auto hasMarks = [](ArrayAttr ports) {
    return ports && llvm::any_of(ports.getAsRange<DictionaryAttr>(),
                                 [](DictionaryAttr port) {
                                   return port.contains(kDoubleAttribute) ||
                                          port.contains(kPieceAttribute);
                                 });
  };
  bool hasNewPorts = hasMarks(getArgAttrsAttr()) ||
                     hasMarks(getResAttrsAttr()) ||
                     llvm::any_of(getArgumentTypes(), isEmpty) ||
                     llvm::any_of(getResultTypes(), isEmpty);
  return hasOffsets || hasNewPorts ? 2 : 1;
}

LogicalResult ProgramOp::verifyRegions() {
  if (getFormat() == 0 || getFormat() > kFormat)
    return emitOpError() << "has format " << getFormat()
                         << ", but this release reads formats up to "
                         << kFormat;
  if (uint64_t needed = getNeededFormat(); getFormat() < needed)
    return emitOpError() << "has format " << getFormat()
                         << ", but its steps need format " << needed;
  for (Type type : getArgumentTypes())
    if (!isBuffer(type))
      return emitOpError() << "takes " << type << ", which is no buffer";
  WalkResult steps = getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getDialect() != (*this)->getDialect() ||
        isa<AttentionOp, ProgramOp, KernelOp, PtxKernelOp>(op))
      return WalkResult(op->emitOpError("cannot be a step of a program"));
    return WalkResult::advance();
  });
  return failure(steps.wasInterrupted());
}

LogicalResult ReturnOp::verify() {
  if (!llvm::equal(getOperandTypes(),
                   (*this)->getParentOfType<ProgramOp>().getResultTypes()))
    return emitOpError("does not match the program's result types");
  return success();
}

LogicalResult AllocOp::verify() {
  auto program = (*this)->getParentOfType<ProgramOp>();
  std::optional<uint64_t> offset = getOffset();
  std::optional<uint64_t> arena =
      program ? program.getArenaBytes() : std::nullopt;
  if (offset.has_value() != arena.has_value())
    return emitOpError(
        "has an offset exactly when its program has arena_bytes");
  if (offset && *offset % kBufferAlignment)
    return emitOpError() << "needs an offset that is a multiple of "
                         << kBufferAlignment;
  if (offset && *offset + specOf(getType()).bytes() > *arena)
    return emitOpError() << "ends past the arena of " << *arena << " bytes";
  return success();
}

static LogicalResult verifyContents(Operation *op, ElementsAttr value) {
  if (!isa<DenseElementsAttr, DenseResourceElementsAttr>(value))
    return op->emitOpError("needs dense or dense_resource elements");
  return success();
}

LogicalResult ConstantOp::verify() { return verifyContents(*this, getValue()); }

LogicalResult VariableOp::verify() { return verifyContents(*this, getValue()); }

LogicalResult SetupOp::verify() {
  for (Operation *op = (*this)->getPrevNode(); op; op = op->getPrevNode())
    if (op->getNumResults() == 0)
      return emitOpError("must come before the program's other steps");
  for (Operation &op : getSteps().getOps())
    if (!isa<DispatchOp, BarrierOp>(op))
      return op.emitOpError("cannot be a step of a setup");
  return success();
}

LogicalResult ViewOp::verify() {
  uint64_t from = specOf(getSource().getType()).bytes(),
           to = specOf(getType()).bytes();
  if (from != to)
    return emitOpError() << "turns " << from << " bytes into " << to;
  return success();
}

LogicalResult JoinOp::verify() {
  uint64_t from = 0, to = specOf(getType()).bytes();
  for (auto [index, part] : llvm::enumerate(getParts())) {
    if (!(isa<BlockArgument>(part) || part.getDefiningOp<ConstantOp>()) ||
        usesOf(part).size() != 1)
      return emitOpError()
             << "needs part " << index
             << " to be an argument or a constant without another use";
    from += specOf(part.getType()).bytes();
  }
  if (from != to)
    return emitOpError() << "turns " << from << " bytes into " << to;
  return success();
}

static LogicalResult verifySignature(DispatchOp op, uint64_t reads,
                                     uint64_t writes, uint64_t constants) {
  if (op.getInputs().size() != reads || op.getOutputs().size() != writes)
    return op.emitOpError()
           << "has " << op.getInputs().size() << " inputs and "
           << op.getOutputs().size() << " outputs, but its kernel takes "
           << reads << " and " << writes;
  if (op.getConstants().size() != constants)
    return op.emitOpError() << "has " << op.getConstants().size()
                            << " constants, but its kernel takes " << constants;
  return success();
}

ArrayRef<int64_t> DispatchOp::getOffsets() {
  auto offsets = (*this)->getAttrOfType<DenseI64ArrayAttr>(kOffsets);
  return offsets ? offsets.asArrayRef() : ArrayRef<int64_t>();
}

void DispatchOp::setOffsets(ArrayRef<int64_t> offsets) {
  if (llvm::all_of(offsets, std::logical_not()))
    (*this)->removeAttr(kOffsets);
  else
    (*this)->setAttr(kOffsets, DenseI64ArrayAttr::get(getContext(), offsets));
}

static LogicalResult verifyOffsets(DispatchOp op) {
  if (op->hasAttr(DispatchOp::kOffsets) &&
      op.getOffsets().size() != op.getNumOperands())
    return op.emitOpError("needs offsets to be an i64 for each operand");
  for (auto [operand, offset] : llvm::enumerate(op.getOffsets()))
    if (uint64_t bytes = specOf(op.getOperand(operand).getType()).bytes();
        offset % kMinOperandAlignment || static_cast<uint64_t>(offset) >= bytes)
      return op.emitOpError() << "needs the offset of operand " << operand
                              << " to be a multiple of " << kMinOperandAlignment
                              << " within its " << bytes << " bytes";
  return success();
}

LogicalResult DispatchOp::verify() {
  if (failed(verifyOffsets(*this)))
    return failure();
  for (Value output : getOutputs())
    if (!isa_and_present<AllocOp, DerivedOp, VariableOp>(
            underlyingBuffer(output).getDefiningOp()))
      return emitOpError("writes to an argument or a constant");

  auto text = dyn_cast<KeyAttr>(getKernel());
  if (!text)
    return success();
  llvm::Expected<KernelKey> key = KernelKey::parse(text.getText());
  if (!key)
    return emitOpError() << "has a bad key: " << toString(key.takeError());
  return verifySignature(*this, key->buffers().reads, key->buffers().writes,
                         key->specConstantCount());
}

static LogicalResult verifyUse(DispatchOp op, PtxKernelOp kernel) {
  if (failed(verifySignature(op, kernel.getReads(), kernel.getWrites(), 0)))
    return failure();
  // The kernel's verifier checks the maps; this checks them against the
  // operands.
  for (const TensorMap &map :
       kernel.getMaps().value_or(std::vector<TensorMap>())) {
    uint64_t offset = op.getOffsets().empty() ? 0 : op.getOffsets()[map.buffer];
    if (offset % kTensorMapAlignment)
      return op.emitOpError()
             << "has a tensor map on operand " << map.buffer
             << ", whose offset is no multiple of " << kTensorMapAlignment;
    if (uint64_t bytes =
            specOf(op.getOperand(map.buffer).getType()).bytes() - offset;
        bytesSpanned(map) > bytes)
      return op.emitOpError()
             << "has " << bytes << " bytes in operand " << map.buffer
             << ", but a tensor map of its kernel spans " << bytesSpanned(map);
  }
  return success();
}

LogicalResult DispatchOp::verifySymbolUses(SymbolTableCollection &symbolTable) {
  auto name = dyn_cast<FlatSymbolRefAttr>(getKernel());
  if (!name)
    return success();
  Operation *symbol = symbolTable.lookupNearestSymbolFrom(*this, name);
  if (auto kernel = dyn_cast_if_present<PtxKernelOp>(symbol))
    return verifyUse(*this, kernel);
  auto kernel = dyn_cast_if_present<KernelOp>(symbol);
  if (!kernel)
    return emitOpError() << "names " << name << ", which is no kernel";
  return verifySignature(*this, kernel.getReads(), kernel.getWrites(),
                         kernel.getConstants());
}

LogicalResult WhileOp::verifyRegions() {
  Block &test = getTest().front();
  if (test.empty() || !isa<ConditionOp>(test.back()))
    return emitOpError("needs a test that ends in 'tosagpu.condition'");
  return success();
}

LogicalResult ConditionOp::verify() {
  if ((*this)->getParentRegion() != &getParentOp().getTest())
    return emitOpError("belongs in the test of a loop, not in its body");
  return success();
}
