//===- Planner.h - From operands and a target to launches -------*- C++ -*-===//
//
// Each family has a `plan` function that offers candidates, best first. The
// planner takes the first that the target can run, and keeps the reasons why
// it could not run the others.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_LAUNCH_PLANNER_H
#define TOSAGPU_LAUNCH_PLANNER_H

#include "Kernels/KernelKey.h"
#include "Launch/Layout.h"
#include "Program/Limits.h"

#include "llvm/ADT/StringMap.h"

namespace tosagpu {

/// A tensor that a Planner knows by number.
struct Tensor : TensorSpec {
  uint32_t id = 0;

  /// The same bytes, seen differently.
  Tensor withShape(Shape newShape) const {
    return {{std::move(newShape), type}, id};
  }
  Tensor asBits() const;
};

struct Launch {
  KernelKey key;
  std::vector<uint32_t> constants;
  Grid grid = {1, 1, 1};
  /// The ids of the tensors read, then of those written.
  llvm::SmallVector<uint32_t> tensors;
  /// Whether it writes only a part of its output, which no other launch writes.
  bool partial = false;
  uint64_t bytesMoved = 0;
  uint64_t flops = 0;
};

/// An expression with its constants, and the tensors that it loads.
struct Fusion {
  Expression expression;
  ConstantList<uint32_t> constants;
  llvm::SmallVector<Tensor> inputs;

  /// Whether it does no more than read a whole tensor in order.
  bool onlyLoads() const {
    return expression.empty() ||
           (expression.steps.size() == 1 && constants.size() == 1 &&
            inputs[0].elements() == constants[0]);
  }
};

/// The launch that would write the tensor `source` passes it through `fusion`,
/// and writes `result` instead.
struct Epilogue {
  Fusion fusion;
  Tensor result;
  std::optional<uint32_t> source;
};

struct LaunchOptions {
  /// Whether the kernel is better off with subgroups of a known size.
  bool subgroups = false;
  /// Whether f16 subnormals must survive, which TOSA asks of no arithmetic.
  bool keepSubnormals = false;
  bool partial = false;
  /// If not given, each tensor counts once, whole.
  std::optional<uint64_t> bytesMoved;
  uint64_t flops = 0;
};

/// Building a kernel is most of the work of planning, and a graph repeats its
/// keys. Planners for one target can share what they found.
class KernelCache {
public:
  /// Whether the target can run the launch's kernel, with its constants.
  std::optional<Refusal> check(const Launch &launch, const Target &target);

private:
  struct Entry {
    Requirements requirements;
    /// Kept only where the target caps loops, since it is large.
    std::optional<ir::Kernel> kernel;
  };
  /// By the text of the key.
  llvm::StringMap<Entry> entries;
};

class Planner {
public:
  explicit Planner(const Target &target, KernelCache *cache = nullptr)
      : target(target), cache(cache) {}

  /// Declares an operand, a result, or scratch memory between two launches.
  Tensor add(const TensorSpec &spec);

  /// Appends a launch, or else records why the target refuses it.
  template <typename Key>
  [[nodiscard]] bool
  launch(const Key &key,
         const typename Key::template Constants<uint32_t> &constants,
         uint64_t workgroups, llvm::ArrayRef<Tensor> operands,
         const LaunchOptions &options = {}) {
    return tryLaunch(key, flattenConstants(key, constants), workgroups,
                     operands, options);
  }

  /// Runs `candidate`, and takes back what it added if it fails.
  [[nodiscard]] bool attempt(llvm::function_ref<bool()> candidate);

  /// The size of a workgroup when nothing speaks for another.
  uint32_t workgroupSize() const;
  /// Enough threads to hide the latency of memory on the whole device.
  int64_t busyThreads() const { return int64_t{target.computeUnits} * 1024; }

  /// For a kernel that moves bits. Its epilogue only places the result, and so
  /// can take bits too.
  Tensor resultAsBits(const Tensor &result);

  const Target &target;
  std::optional<Epilogue> epilogue;
  std::vector<TensorSpec> tensors;
  std::vector<Launch> launches;
  std::vector<Refusal> refusals;

private:
  bool tryLaunch(KernelKey::Family family, std::vector<uint32_t> constants,
                 uint64_t workgroups, llvm::ArrayRef<Tensor> given,
                 const LaunchOptions &options);

  KernelCache *cache;
};

} // namespace tosagpu

#endif // TOSAGPU_LAUNCH_PLANNER_H
