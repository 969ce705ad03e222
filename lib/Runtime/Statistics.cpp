//===- Statistics.cpp - What a driver's compiler made of kernels ----------===//

#include "Runtime/Statistics.h"

#include "Base/Format.h"

using namespace tosagpu;

static std::optional<double>
firstOf(const PipelineStatistics &statistics,
        std::initializer_list<const char *> names) {
  for (const char *name : names)
    if (auto found = statistics.values.find(name);
        found != statistics.values.end())
      return found->second;
  return std::nullopt;
}

std::optional<double> PipelineStatistics::registers() const {
  std::optional<double> count =
      firstOf(*this, {"VGPRs", "Registers used", "GPRs"});
  // Adreno's compiler, which alone has these, counts vectors of four.
  return count && values.contains("Half-registers used") ? *count * 4 : count;
}

std::optional<double> PipelineStatistics::spills() const {
  return firstOf(*this,
                 {"Spilled VGPRs", "Spills", "STP Count", "Spill Count"});
}

std::optional<double> PipelineStatistics::instructions() const {
  return firstOf(*this, {"Instructions", "Instruction Count"});
}

std::string
tosagpu::statisticsTable(const Program &program,
                         std::span<const PipelineStatistics> pipelines) {
  auto cell = [](std::optional<double> value) {
    return value ? formatted("{}", *value) : "?";
  };
  std::string table = "registers spills instructions  key\n";
  for (const PipelineStatistics &pipeline : pipelines) {
    table += formatted(
        "{:>9} {:>6} {:>12}  {}\n", cell(pipeline.registers()),
        cell(pipeline.spills()), cell(pipeline.instructions()),
        program.kernels[program.dispatches[pipeline.dispatch].kernel].key);
    if (!pipeline.registers() || !pipeline.spills())
      for (const auto &[name, value] : pipeline.values)
        table += formatted("{:32}{}: {}\n", "", name, value);
  }
  return table;
}
