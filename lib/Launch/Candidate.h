//===- Candidate.h - One way to carry out an operation ----------*- C++ -*-===//

#ifndef TOSAGPU_LAUNCH_CANDIDATE_H
#define TOSAGPU_LAUNCH_CANDIDATE_H

#include "KernelIR/IR.h"
#include "Launch/CostModel.h"
#include "Launch/Layout.h"
#include "Program/Limits.h"

#include <memory>

namespace tosagpu {

/// An operand, a result or scratch memory, which launches know by number.
struct Tensor : TensorSpec {
  /// What it costs to have the tensor in memory.
  enum class Origin : uint8_t {
    Stored,
    /// Launches that read only constants run once, on loading, and are free.
    Constant,
    /// A rearrangement of another tensor, which is copied only if it is read.
    View,
  };

  uint32_t id = 0;
  Origin origin = Origin::Stored;
  /// The bytes that a launch adds to its address. See `Layout::takeStart`.
  int64_t start = 0;
  /// Whether no dispatch of a run writes it, so that a kernel may read it
  /// before those that it depends on have ended.
  bool settled = false;

  /// The same bytes, seen differently.
  Tensor withShape(Shape newShape) const {
    return {{std::move(newShape), type}, id, origin, start, settled};
  }
  Tensor asBits() const {
    return {{shape, bitsType(type)}, id, origin, start, settled};
  }
};

/// All that this layer knows of a kernel. KernelKey implements it.
class Variant {
public:
  virtual ~Variant() = default;

  virtual std::string str() const = 0;
  /// Why it cannot be built, or null.
  virtual const char *whyInvalid() const = 0;
  virtual ir::Kernel build() const = 0;
  virtual ir::BufferCounts buffers() const = 0;
};

/// Whether a tensor of `bytes` that follows from constants of `sourceBytes` is
/// computed on loading, and kept in their place. A large weight may be padded
/// but not widened, and a small table may be made from a few numbers.
constexpr bool isWorthKeeping(uint64_t bytes, uint64_t sourceBytes) {
  constexpr uint64_t kFewBytes = 64 << 10, kSmallTable = 1 << 20;
  return bytes <= sourceBytes + sourceBytes / 4 ||
         bytes <= std::min(2 * sourceBytes, kSmallTable) ||
         (sourceBytes <= kFewBytes && bytes <= kSmallTable + sourceBytes);
}

struct Launch {
  std::shared_ptr<const Variant> key;
  std::vector<uint32_t> constants;
  Grid grid = {1, 1, 1};
  /// Those that it reads, then those that it writes.
  std::vector<Tensor> tensors;
  /// Whether it writes only a part of its output, which no other launch writes.
  bool partial = false;
  uint64_t flops = 0;
  Work work;
  /// Whether an earlier, equal launch may stand in for it. It then writes one
  /// scratch tensor, such as the summary of a mask that all layers share.
  bool reusable = false;

  llvm::ArrayRef<Tensor> inputs() const {
    return llvm::ArrayRef(tensors).take_front(key->buffers().reads);
  }
  /// False if it runs on loading, or reads nothing, and so runs beside earlier
  /// dispatches.
  bool onCriticalPath() const {
    uint64_t sourceBytes = 0;
    for (const Tensor &input : inputs()) {
      if (input.origin != Tensor::Origin::Constant)
        return true;
      sourceBytes += input.bytes();
    }
    return sourceBytes && !isWorthKeeping(tensors.back().bytes(), sourceBytes);
  }
};

/// Launches that run in order. A tensor that they mention, and that is no
/// operand or result of the operation, is the candidate's scratch memory.
struct Candidate {
  std::vector<Launch> launches;
  /// In microseconds.
  double estimate = 0;
  /// Empty unless the target is known not to run it.
  std::vector<Refusal> refusals;

  static Candidate refused(Refusal refusal) {
    return {.refusals = {std::move(refusal)}};
  }
};

/// The launches of `first`, and then those of `second`.
Candidate operator+(Candidate first, const Candidate &second);

/// What a family offers for an operation. Of equal estimates, the first wins.
using Candidates = std::vector<Candidate>;

/// Sees the candidates that the target runs without spilling, and may change
/// their estimates, for example to measured times.
using Tuner = std::function<void(llvm::MutableArrayRef<Candidate>)>;

} // namespace tosagpu

#endif // TOSAGPU_LAUNCH_CANDIDATE_H
