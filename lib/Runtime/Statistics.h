//===- Statistics.h - What a driver's compiler made of kernels --*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_STATISTICS_H
#define TOSAGPU_RUNTIME_STATISTICS_H

#include "Program/Program.h"

#include <map>

namespace tosagpu {

struct PipelineStatistics {
  /// The first that uses the pipeline.
  uint32_t dispatch = 0;
  /// By the driver's own names.
  std::map<std::string, double> values;

  /// Vulkan leaves the names to each driver. These know Mesa's, and give
  /// nothing for others. Registers have 32 bits, and are one thread's.
  std::optional<double> registers() const;
  std::optional<double> spills() const;
  std::optional<double> instructions() const;
};

/// A line for each pipeline, under a heading.
std::string statisticsTable(const Program &program,
                            std::span<const PipelineStatistics> pipelines);

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_STATISTICS_H
