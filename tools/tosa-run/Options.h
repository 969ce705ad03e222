//===- Options.h - tosa-run's command line ----------------------*- C++ -*-===//

#ifndef TOSAGPU_TOOLS_TOSA_RUN_OPTIONS_H
#define TOSAGPU_TOOLS_TOSA_RUN_OPTIONS_H

#include "Launch/Chooser.h"
#include "Runtime/Device.h"

namespace tosagpu {

struct Options {
  std::string file, function;
  std::vector<std::string> weights, inputs, outputs, expectedOutputs;
  std::optional<double> absoluteTolerance, relativeTolerance;

  unsigned runs = 1;
  std::optional<Microseconds> timeLimit;

  std::string device;
  std::optional<std::string> target;
  DeviceOptions checks;
  Tuner tuner;
  /// The files of --tune and --tuning.
  std::optional<std::string> tune, tuning;
  Microseconds tuningBudget;

  bool listDevices = false, fuse = true, benchmark = false, profile = false,
       statistics = false;
  std::optional<std::string> report, trace;
};

/// Exits after `--help` and `--version`.
llvm::Expected<Options>
parseCommandLine(llvm::ArrayRef<const char *> arguments);

} // namespace tosagpu

#endif // TOSAGPU_TOOLS_TOSA_RUN_OPTIONS_H
