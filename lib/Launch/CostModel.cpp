//===- CostModel.cpp - The estimated time of a launch ---------------------===//

#include "Launch/CostModel.h"

#include <cmath>

using namespace tosagpu;

/// Microseconds for each term, in the order of `costTerms`, and each Engine.
static constexpr double kCosts[][enumNames(Engine()).size()] = {
#include "Launch/Costs.inc"
};

int64_t tosagpu::occupancyFor(int64_t threads, int64_t registers,
                              int64_t sharedBytes, const Target &target) {
  // Vulkan gives only a workgroup's shared memory. An SM has four times it.
  constexpr int64_t kMaxThreads = 2048, kMaxRegisters = 255;
  int64_t sharedPerUnit =
      int64_t{target.maxSharedBytes} * (target.features.isPtx() ? 1 : 4);
  return std::max<int64_t>(
      std::min({kMaxThreads / threads,
                target.features.capabilities().registersPerUnit /
                    (threads * std::min(registers, kMaxRegisters)),
                sharedPerUnit / std::max<int64_t>(sharedBytes, 1)}),
      1);
}

std::vector<CostTerm> tosagpu::costTerms(const Work &w, const Target &target) {
  using enum Bottleneck;
  using enum SplitKReduction;
  // The constants are those of 132 SMs. A small GPU on the host's memory has
  // about their bandwidth for each unit of arithmetic, and little cache.
  bool isIntegrated = target.memory == MemoryKind::Integrated;
  double scarcity = isIntegrated ? 132.0 / target.computeUnits : 1,
         cachedBytes = isIntegrated ? 1 << 20 : 24 << 20;
  // The busiest compute unit decides. Its tasks share its throughput, and wait
  // out their latencies together, a wave at a time.
  double tasks = ceilDiv(w.tasks, target.computeUnits),
         waves = std::ceil(tasks / w.occupancy);
  double steps = tasks * w.split.steps, serialSteps = waves * w.split.steps;
  double threads = w.threadsPerTask, bytes = w.bytesMoved;
  double results = w.stored, stored = w.storesByTma ? 0 : w.stored,
         fused = results * w.epilogueSteps,
         functions = results * w.epilogueFunctions;
  bool handsOver =
      w.split.reduction == LastArrival || w.split.reduction == Relay;
  double handovers = handsOver ? w.split.splits : 0;
  return {
      {Overhead, "dispatch", 1},
      {Overhead, "dispatch_without_early_start",
       target.features.capabilities().earlyStart ? 0.0 : 1.0},
      {Overhead, "cluster_launch", w.clustered ? 1.0 : 0.0},
      {Overhead, "reduction_in_kernel", handsOver ? 1.0 : 0.0},
      {Overhead, "handovers", handovers},
      {Overhead, "handed_over_results", handovers * w.stored},
      {Overhead, "atomics", w.split.reduction == Atomic ? tasks * stored : 0},
      {Overhead, "last_results", stored},
      {Overhead, "last_results_by_tma", w.stored - stored},
      {Overhead, "last_epilogue", fused},
      {Overhead, "last_functions_of_a_thread", functions / threads},
      {Dram, "bytes", bytes * scarcity},
      {Dram, "uncached_bytes", std::max(bytes - cachedBytes, 0.0) * scarcity},
      {Compute, "tasks", tasks},
      {Compute, "steps", steps},
      {Compute, "multiply_adds", steps * w.multiplyAdds},
      // A last wave that is not full leaves the units idle while it waits.
      {Compute, "multiply_adds_of_whole_waves",
       serialSteps * std::min<double>(w.occupancy, tasks) * w.multiplyAdds},
      {Compute, "shared_bytes", steps * w.sharedBytes},
      {Compute, "loads", steps * w.loads},
      {Compute, "instructions", steps * w.instructions},
      {Compute, "row_steps", steps * w.rowSteps},
      {Compute, "results", tasks * stored},
      {Compute, "epilogue", tasks * fused},
      {Compute, "epilogue_functions", tasks * functions},
      {Compute, "results_by_tma", tasks * (results - stored)},
      {Compute, "epilogue_loads", tasks * results * w.epilogueLoads},
      {Compute, "epilogue_loads_by_tma",
       tasks * (results - stored) * w.epilogueLoads},
      {Loads, "steps", steps},
      {Loads, "loaded_bytes", steps * w.loadedBytes},
      {Loads, "loads", steps * w.loads},
      {Loads, "results", tasks * w.stored},
      {Latency, "waves", waves},
      {Latency, "steps", serialSteps},
      {Latency, "exposed_loads", serialSteps / w.lookahead},
      {Latency, "multiply_adds", serialSteps * w.multiplyAdds},
      {Latency, "multiply_adds_of_a_thread",
       serialSteps * w.multiplyAdds / threads},
      {Latency, "loads_of_a_thread", serialSteps * w.loads / threads},
      {Latency, "instructions_of_a_thread",
       serialSteps * w.instructions / threads},
      {Latency, "row_steps_of_a_thread", serialSteps * w.rowSteps / threads},
      {Latency, "results_of_a_thread", waves * stored / threads},
      {Latency, "epilogue_of_a_thread", waves * fused / threads},
      {Latency, "functions_of_a_thread", waves * functions / threads},
      {Latency, "epilogue_loads_of_a_thread",
       waves * results * w.epilogueLoads / threads}};
}

double tosagpu::estimateTime(const Work &work, const Target &target) {
  std::array<double, enumNames(Bottleneck()).size()> times{};
  for (auto [term, costs] : llvm::zip_equal(costTerms(work, target), kCosts))
    times[llvm::to_underlying(term.bottleneck)] +=
        term.count * costs[llvm::to_underlying(work.engine)];
  // Bottlenecks overlap, but not perfectly. The 4-norm is a maximum that also
  // grows a little with the others. Square roots round alike on every host.
  double sum = 0;
  for (double time : llvm::drop_begin(times))
    sum += time * time * time * time;
  return times[0] + std::sqrt(std::sqrt(sum));
}
