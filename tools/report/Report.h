//===- Report.h - What ran, where and how fast ------------------*- C++ -*-===//

#ifndef TOSAGPU_TOOLS_REPORT_REPORT_H
#define TOSAGPU_TOOLS_REPORT_REPORT_H

#include "Runtime/Timing.h"

#include "llvm/Support/JSON.h"

namespace tosagpu {

struct Report {
  /// Where nothing ran, only its target is set, and there are no times.
  DeviceInfo device;
  std::string target;
  /// Only one, where there are times.
  std::vector<Program> programs;
  /// What they hold once loaded, without arguments and results.
  uint64_t deviceBytes = 0;
  /// Reading and checking the file; lowering it; and creating pipelines and
  /// uploading constants.
  Microseconds parseTime, compileTime, loadTime;
  std::optional<Benchmark> benchmark;
  /// A time for each dispatch.
  std::optional<std::vector<DispatchTime>> profile;
  std::vector<PipelineStatistics> statistics;

  const Program &program() const { return programs.front(); }
  bool hasRun() const { return !device.id.empty(); }
};

/// Prints the times of the dispatches, and their sums by source operation.
void printProfile(llvm::raw_ostream &os, const Report &report);
void printBenchmark(llvm::raw_ostream &os, const Benchmark &times);

/// Writes the fields of a dispatch into an open object.
void writeDispatch(llvm::json::OStream &out, const Report &report,
                   const Program &program, size_t index);

void writeJSON(llvm::raw_ostream &os, const Report &report);

/// Writes a list that `loadTarget` reads as its first device.
void writeJSON(llvm::raw_ostream &os, llvm::ArrayRef<DeviceInfo> devices);

} // namespace tosagpu

#endif // TOSAGPU_TOOLS_REPORT_REPORT_H
