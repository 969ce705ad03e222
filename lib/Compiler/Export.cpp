//===- Export.cpp - From a lowered module to a Program --------------------===//

#include "Compiler/Export.h"

#include "Support/Failure.h"
#include "Tensors/Elements.h"

using namespace mlir;
using namespace tosagpu;

static std::string describeFirst(Location loc) {
  if (auto place = loc->findInstanceOf<FileLineColLoc>())
    return llvm::formatv("{0}:{1}:{2}", place.getFilename().getValue(),
                         place.getLine(), place.getColumn());
  if (auto name = loc->findInstanceOf<NameLoc>())
    return name.getName().str();
  return "unknown location";
}

/// A kernel that does the work of several operations has all their locations.
static std::string describe(Location loc) {
  auto fused = dyn_cast<FusedLoc>(loc);
  if (!fused || fused.getLocations().size() < 2)
    return describeFirst(loc);
  return llvm::formatv("{0} and {1} more", describeFirst(loc),
                       fused.getLocations().size() - 1);
}

namespace {

class Exporter {
public:
  Exporter(ProgramOp op, llvm::BumpPtrAllocator &allocator)
      : root(op), allocator(allocator) {}

  llvm::Expected<Program> run() && {
    program.name = root.getName();
    program.arenaBytes = *root.getArenaBytes();
    for (Value argument : root.getArguments()) {
      define(argument, {Buffer::Kind::Argument});
      program.arguments.push_back(port(argument));
    }
    add(root.getBody());
    if (!program.segments.empty())
      endSegment();
    for (auto [value, elements] : initialValues)
      if (llvm::Error error =
              storedBytes(elements, allocator)
                  .moveInto(program.buffers[indexOf(value)].contents))
        return atPlace(describe(value.getLoc()), std::move(error));
    return std::move(program);
  }

private:
  void add(Region &steps) {
    for (Operation &op : steps.getOps())
      add(op);
  }

  void add(Operation &op) {
    if (auto constant = dyn_cast<ConstantOp>(op)) {
      define(constant, {Buffer::Kind::Constant});
      initialValues.emplace_back(constant, constant.getValue());
    } else if (auto variable = dyn_cast<VariableOp>(op)) {
      define(variable, {Buffer::Kind::Variable});
      initialValues.emplace_back(variable, variable.getValue());
      Port &named = program.variables.emplace_back(port(variable));
      named.name = variable.getName();
      if (unsigned bits = significantBits(variable.getValue().getType());
          isNarrow(bits, named.spec.type))
        named.graphBits = bits;
    } else if (auto branch = dyn_cast<IfOp>(op)) {
      addIf(branch);
    } else if (auto loop = dyn_cast<WhileOp>(op)) {
      addWhile(loop);
    } else if (auto setup = dyn_cast<SetupOp>(op)) {
      add(setup.getSteps());
      program.setupCount = program.dispatches.size();
    } else if (auto derived = dyn_cast<DerivedOp>(op)) {
      define(derived, {Buffer::Kind::Derived});
    } else if (auto join = dyn_cast<JoinOp>(op)) {
      define(join, {Buffer::Kind::Joined});
      uint64_t offset = 0;
      for (Value value : join.getParts()) {
        Buffer &part = program.buffers[indexOf(value)];
        part.whole = indexOf(join);
        part.offset = std::exchange(offset, offset + part.bytes);
      }
    } else if (auto alloc = dyn_cast<AllocOp>(op)) {
      define(alloc,
             {.kind = Buffer::Kind::Arena, .offset = *alloc.getOffset()});
    } else if (auto dispatch = dyn_cast<DispatchOp>(op)) {
      addDispatch(dispatch);
    } else if (isa<BarrierOp>(op)) {
      barrier = true;
    } else if (isa<ReturnOp>(op)) {
      for (Value result : op.getOperands())
        program.results.push_back(port(result));
    }
  }

  void addIf(IfOp op) {
    uint32_t test = endSegmentWithTest(op.getCondition(), op.getLoc());
    add(op.getThenSteps());
    uint32_t taken = endSegment();
    program.segments[test].otherwise = taken + 1;
    add(op.getElseSteps());
    uint32_t after = endSegment() + 1;
    program.segments[taken].next = after;
  }

  void addWhile(WhileOp op) {
    uint32_t head = endSegment() + 1;
    add(op.getTest());
    auto condition = cast<ConditionOp>(op.getTest().front().back());
    uint32_t test = endSegmentWithTest(condition.getCondition(), op.getLoc());
    add(op.getBody());
    uint32_t body = endSegment();
    program.segments[body].next = head;
    program.segments[test].otherwise = body + 1;
  }

  /// Closes the current segment, which falls through to the next, and returns
  /// its index.
  uint32_t endSegment() {
    uint32_t index = program.segments.size();
    program.segments.push_back(
        {.begin = index ? program.segments.back().end : program.setupCount,
         .end = static_cast<uint32_t>(program.dispatches.size()),
         .next = index + 1});
    return index;
  }
  uint32_t endSegmentWithTest(Value condition, Location loc) {
    uint32_t index = endSegment();
    program.segments[index].condition = indexOf(condition);
    program.segments[index].location = describe(loc);
    return index;
  }

  void addDispatch(DispatchOp op) {
    auto [kernel, isNew] =
        kernels.try_emplace(op.getKernel(), program.kernels.size());
    if (isNew) {
      Operation *symbol = symbols.lookupNearestSymbolFrom(
          op, cast<FlatSymbolRefAttr>(op.getKernel()));
      auto ptx = dyn_cast<PtxKernelOp>(symbol);
      program.kernels.push_back(ptx ? ptx.getBinary()
                                    : cast<KernelOp>(symbol).getBinary());
    }

    Dispatch &dispatch = program.dispatches.emplace_back();
    dispatch.kernel = kernel->second;
    llvm::append_range(dispatch.constants, op.getConstants());
    for (Value operand : op.getOperands())
      dispatch.buffers.push_back(indexOf(operand));
    llvm::append_range(dispatch.offsets, op.getOffsets());
    llvm::copy(op.getGrid(), dispatch.grid.begin());
    dispatch.barrierBefore = std::exchange(barrier, false);
    dispatch.loopIterations = op.getLoopIterations();
    dispatch.location = describe(op.getLoc());
    dispatch.bytesMoved = op.getBytes();
    dispatch.flops = op.getFlops();
  }

  void define(Value value, Buffer buffer) {
    buffer.bytes = specOf(value.getType()).bytes();
    buffers[value] = program.buffers.size();
    program.buffers.push_back(buffer);
  }

  uint32_t indexOf(Value buffer) const {
    return buffers.at(underlyingBuffer(buffer));
  }
  Port port(Value buffer) const {
    return {specOf(buffer.getType()), indexOf(buffer)};
  }

  ProgramOp root;
  llvm::BumpPtrAllocator &allocator;
  SymbolTableCollection symbols;
  Program program;
  DenseMap<Value, uint32_t> buffers;
  DenseMap<Attribute, uint32_t> kernels;
  SmallVector<std::pair<Value, ElementsAttr>> initialValues;
  bool barrier = false;
};

} // namespace

llvm::Expected<Program>
tosagpu::exportProgram(ProgramOp op, llvm::BumpPtrAllocator &allocator) {
  return Exporter(op, allocator).run();
}
