//===- MergeDispatches.cpp - Several GEMVs in one dispatch ----------------===//
//
// The projections to Q, K and V read the same lhs, and are selected one by one.
// This runs once copies are elided, and so sees each hazard on the caches.
//
//===----------------------------------------------------------------------===//

#include "Kernels/KernelKey.h"
#include "Launch/Chooser.h"
#include "Transforms/Cleanups.h"

using namespace mlir;
using namespace tosagpu;

namespace {

/// An operand of a dispatch.
struct Address {
  Value buffer;
  int64_t offset;
  bool operator==(const Address &other) const {
    return underlyingBuffer(buffer) == underlyingBuffer(other.buffer) &&
           offset == other.offset;
  }
};

struct Part {
  DispatchOp op;
  std::shared_ptr<const KernelKey> key;

  bool isGemv() const { return key->familyName() == MatmulStreamKey::kFamily; }
};

/// Dispatches that are to become one.
class Merger {
public:
  explicit Merger(Chooser &chooser) : chooser(chooser) {}
  void run(Block &block);

private:
  std::optional<Part> partOf(DispatchOp op);
  /// The merged launch, if the target can run it, and its operands.
  std::optional<Launch> merge(ArrayRef<Part> all,
                              SmallVector<Address> &addresses);
  void flush();

  Chooser &chooser;
  DenseMap<Attribute, std::shared_ptr<const KernelKey>> keys;
  SmallVector<Part> parts;
};

} // namespace

static bool overlap(ValueRange a, ValueRange b) {
  return llvm::any_of(a, [&](Value buffer) {
    return llvm::is_contained(llvm::map_range(b, underlyingBuffer),
                              underlyingBuffer(buffer));
  });
}

static bool conflict(DispatchOp a, DispatchOp b) {
  return overlap(a.getOutputs(), b.getInputs()) ||
         overlap(a.getInputs(), b.getOutputs()) ||
         (overlap(a.getOutputs(), b.getOutputs()) &&
          !(a.getPartial() && b.getPartial()));
}

std::optional<Part> Merger::partOf(DispatchOp op) {
  auto [entry, isNew] = keys.try_emplace(op.getKernel());
  if (isNew)
    entry->second = std::make_shared<KernelKey>(
        cantFail(KernelKey::parse(cast<KeyAttr>(op.getKernel()).getText())));
  if (!MergedKey::canHold(*entry->second) ||
      op.getGrid()[1] * op.getGrid()[2] != 1)
    return std::nullopt;
  return Part{op, entry->second};
}

std::optional<Launch> Merger::merge(ArrayRef<Part> all,
                                    SmallVector<Address> &addresses) {
  auto addressOf = [](DispatchOp op, unsigned i) {
    return Address{op->getOperand(i),
                   op.getOffsets().empty() ? 0 : op.getOffsets()[i]};
  };
  MergedKey merged;
  Launch launch{.grid = {0, 1, 1}, .partial = true};
  for (bool reads : {true, false}) {
    merged.reads = addresses.size();
    for (Part part : all)
      for (unsigned i = 0; i < part.op->getNumOperands(); ++i)
        if (Address address = addressOf(part.op, i);
            (i < part.op.getInputs().size()) == reads &&
            !llvm::is_contained(addresses, address))
          addresses.push_back(address);
  }
  for (auto [op, key] : all) {
    merged.parts.push_back(key);
    for (unsigned i = 0; i < op->getNumOperands(); ++i)
      merged.operands.push_back(llvm::find(addresses, addressOf(op, i)) -
                                addresses.begin());
    launch.constants.push_back(op.getGrid()[0]);
    llvm::append_range(launch.constants, op.getConstants());
    launch.grid[0] += op.getGrid()[0];
    launch.partial &= op.getPartial();
    launch.work.bytesMoved += op.getBytes();
    launch.flops += op.getFlops();
  }
  launch.key = std::make_shared<KernelKey>(merged, merged.features());
  return chooser.choosePart({{{launch}}}).launches.empty()
             ? std::nullopt
             : std::optional(launch);
}

void Merger::flush() {
  SmallVector<Part> all = std::exchange(parts, {});
  if (all.size() < 2)
    return;
  SmallVector<Address> addresses;
  Launch launch = *merge(all, addresses);
  auto buffers = llvm::map_to_vector(
      addresses, [](const Address &address) { return address.buffer; });
  uint32_t reads = launch.key->buffers().reads;
  OpBuilder builder(all.back().op);
  auto dispatch = DispatchOp::create(
      builder,
      builder.getFusedLoc(
          llvm::map_to_vector(all, [](Part part) { return part.op.getLoc(); })),
      KeyAttr::get(builder.getContext(), launch.key->str()),
      ArrayRef(buffers).take_front(reads), ArrayRef(buffers).drop_front(reads),
      llvm::to_vector_of<int32_t>(launch.constants),
      llvm::to_vector_of<int32_t>(launch.grid), launch.partial,
      launch.work.bytesMoved, launch.flops);
  dispatch.setOffsets(llvm::map_to_vector(
      addresses, [](const Address &address) { return address.offset; }));
  for (Part part : all)
    part.op.erase();
}

void Merger::run(Block &block) {
  // A limit on how far a dispatch is put off keeps compiling linear in time.
  constexpr size_t kMaxParts = 8, kMaxPassed = 16;
  size_t passed = 0;
  for (Operation &step : block) {
    auto op = dyn_cast<DispatchOp>(step);
    if (step.getNumResults())
      continue;
    if (!op || ++passed > kMaxPassed ||
        llvm::any_of(parts,
                     [&](const Part &part) { return conflict(part.op, op); }))
      flush();
    std::optional<Part> part = op ? partOf(op) : std::nullopt;
    if (!part)
      continue;
    // A copy into the same cache would otherwise have to wait for the GEMVs.
    bool belongs = llvm::any_of(parts, [&](Part other) {
      return part->isGemv() ? overlap(op.getInputs(), other.op.getInputs())
                            : overlap(op.getOutputs(), other.op.getOutputs());
    });
    SmallVector<Part> joined = parts;
    joined.push_back(*part);
    if (SmallVector<Address> addresses;
        belongs && joined.size() <= kMaxParts && merge(joined, addresses)) {
      parts = joined;
    } else if (part->isGemv()) {
      flush();
      parts = {*part};
      passed = 0;
    }
  }
  flush();
}

void tosagpu::mergeDispatches(ProgramOp program, Chooser &chooser) {
  Merger merger(chooser);
  program.walk([&](Block *block) {
    if (!isa<SetupOp>(block->getParentOp()))
      merger.run(*block);
  });
}
