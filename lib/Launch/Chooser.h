//===- Chooser.h - Picking one of several candidates ------------*- C++ -*-===//

#ifndef TOSAGPU_LAUNCH_CHOOSER_H
#define TOSAGPU_LAUNCH_CHOOSER_H

#include "Launch/Candidate.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace tosagpu {

class Chooser {
public:
  explicit Chooser(const Target &target, Tuner tuner = {})
      : target(target), tuner(std::move(tuner)) {}

  /// The candidate with the least estimate among those that the target can run
  /// without spilling. If all would spill, it is the one that spills least. If
  /// the target runs none, the result has no launches, and all their refusals.
  Candidate choose(Candidates candidates);
  /// The same without the tuner, for a part of a larger candidate.
  Candidate choosePart(Candidates candidates);
  /// By how many registers a chosen candidate passes the target's budget.
  uint32_t excessOf(const Candidate &candidate) const;

  const Target &target;
  /// Whether a candidate may keep a weight in a form of its own. The same model
  /// at another shape may want the original too, which doubles its memory.
  bool mayCopyWeights = true;

private:
  /// Adds a refusal to `candidate` unless the target can run it.
  bool accepts(Candidate &candidate);
  std::optional<Refusal> check(const Launch &launch);

  Tuner tuner;

  /// Only a kernel's code tells what it requires. Building that is most of the
  /// work of selection, and a graph repeats its keys, so each is built once.
  struct Built {
    Requirements requirements;
    uint32_t excessRegisters = 0;
    /// Kept only where the target caps loops, since it is large.
    std::optional<ir::Kernel> kernel;
  };
  llvm::StringMap<Built> built;
};

/// By how many registers `kernel` is expected to pass the target's budget.
uint32_t excessRegisters(const ir::Kernel &kernel, const Target &target);

/// For testing: puts first the candidates with a key that `pattern` matches.
/// An empty pattern gives no tuner.
llvm::Expected<Tuner> preferKeys(llvm::StringRef pattern);

} // namespace tosagpu

#endif // TOSAGPU_LAUNCH_CHOOSER_H
