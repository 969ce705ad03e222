//===- CostModel.h - The estimated time of a launch -------------*- C++ -*-===//
//
// One model serves every family. tools/scripts/cost_model fits its constants to
// measurements, and docs/cost-model.md says how.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_LAUNCH_COSTMODEL_H
#define TOSAGPU_LAUNCH_COSTMODEL_H

#include "Launch/SplitK.h"

namespace tosagpu {

/// What does a kernel's arithmetic. Each has its own column of constants.
enum class Engine : uint8_t {
  Copy,      ///< Bound by memory whatever its tiling, so only bytes count.
  Reduce,    ///< A loop that folds lines from memory.
  Gemv,      ///< A loop from memory straight to multiply-adds.
  Simt,      ///< Shared tiles, multiplied in each thread's registers.
  Mma,       ///< Shared tiles, multiplied on matrix units.
  MmaAsync,  ///< The same, filled by asynchronous copies.
  MmaDecode, ///< The same, filled with weights that threads decode.
  Wgmma,     ///< Warpgroup MMA.
  Stream, ///< A GEMV with the work around it, whose weights are never cached.
  // Attention, on the arithmetic of Simt, Mma, MmaAsync and Wgmma.
  AttentionSimt,
  AttentionMma,
  AttentionAsync,
  AttentionWgmma,
  WgmmaDecode, ///< Wgmma on weights that a warpgroup decodes.
  StreamMma,   ///< Stream on `mma.sync`.
  Fragments,   ///< Mma with a rhs that goes from memory straight to fragments.
  AttentionFragments, ///< AttentionMma with its scores in registers.
  Depthwise,
  Direct, ///< Fragments with a lhs that does so too.
};

/// What a launch asks of the device, in terms that suit every family.
struct Work {
  Engine engine = Engine::Copy;
  /// A task is one split of one tile: usually one workgroup.
  int64_t tasks = 0, threadsPerTask = 1;
  /// How many tasks a compute unit overlaps.
  int64_t occupancy = 1;
  SplitK split;
  /// Steps whose loads are in flight together.
  int64_t lookahead = 1;

  // For one step of one task. Multiply-adds on 8 bits count half.
  int64_t multiplyAdds = 0, loadedBytes = 0, loads = 0, sharedBytes = 0;
  /// Other instructions, summed over threads, such as for addresses.
  int64_t instructions = 0;
  /// The steps of a row expression, such as a softmax, times their elements.
  int64_t rowSteps = 0;

  /// The results of one task.
  int64_t stored = 0;
  bool storesByTma = false, clustered = false;

  // The Planner fills in the rest.
  int64_t epilogueSteps = 0;
  /// Those of them that load.
  int64_t epilogueLoads = 0;
  /// For its functions, such as an erf, in tens of instructions.
  int64_t epilogueFunctions = 0;
  uint64_t bytesMoved = 0;
};

/// How many workgroups fit a compute unit, given `registers` for each thread.
int64_t occupancyFor(int64_t threads, int64_t registers, int64_t sharedBytes,
                     const Target &target);

/// The first is always paid. Of the others, the slowest sets the pace.
enum class Bottleneck : uint8_t { Overhead, Dram, Compute, Loads, Latency };

/// How often a compute unit does one thing. A fitted constant says what that
/// thing costs.
struct CostTerm {
  Bottleneck bottleneck;
  llvm::StringLiteral name;
  double count;
};

std::vector<CostTerm> costTerms(const Work &work, const Target &target);

/// In microseconds on an H200. Elsewhere only the order of estimates means
/// anything.
double estimateTime(const Work &work, const Target &target);

} // namespace tosagpu

#endif // TOSAGPU_LAUNCH_COSTMODEL_H
