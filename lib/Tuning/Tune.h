//===- Tune.h - Choosing candidates by their times --------------*- C++ -*-===//

#ifndef TOSAGPU_TUNING_TUNE_H
#define TOSAGPU_TUNING_TUNE_H

#include "Compiler/Compiler.h"
#include "Launch/TuningRecord.h"
#include "Runtime/Device.h"

namespace tosagpu {

constexpr std::chrono::seconds kUsualTuningBudget(100);

struct TuningOptions {
  /// Keeps the record between processes, unless it is empty.
  std::string path;
  /// No step starts after so long. Later tuning goes on from there.
  Microseconds budget = kUsualTuningBudget;
  bool fuse = true;
  /// Gives the bytes of an argument. Without it they are random.
  std::function<Bytes(size_t argument)> input;
  /// Counts the choices that have been timed, and then the check as one more.
  Progress progress;
  std::function<void(const llvm::Twine &)> note = [](const llvm::Twine &) {};
};

struct TuningOutcome {
  Tuner tuner;
  /// Of one run: with the winners that the record had, and with those it has.
  Microseconds before{}, after{};
  /// The model's distinct choices, those that are done with, and those in which
  /// the cost model was overruled.
  size_t choices = 0, settled = 0, changed = 0;
};

/// Times the likely candidates of each choice in `model`, which has one
/// function. A winner counts only once the whole model has given the same
/// results with it, in less time. Throws a Fault.
TuningOutcome tune(const Model &model, Device &device, const Target &target,
                   const TuningOptions &options);

} // namespace tosagpu

#endif // TOSAGPU_TUNING_TUNE_H
