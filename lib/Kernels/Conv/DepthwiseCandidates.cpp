//===- DepthwiseCandidates.cpp - Tiles for depthwise convolutions ---------===//

#include "Kernels/Conv/Depthwise.h"

#include "Kernels/Move/Move.h"
#include "Kernels/Planner.h"

using namespace tosagpu;

/// What a thread loads in a step.
static int64_t elementsOf(const DepthwiseKey &key) {
  return int64_t{key.down.inputs()} * key.inputLine().length +
         int64_t{key.down.taps} * key.depth * key.line;
}

static Work workOf(const DepthwiseKey &key, int64_t workgroups, int64_t taps,
                   const Target &target) {
  constexpr int64_t kInstructionsPerLoad = 4, kRegistersForAddresses = 32;
  const DepthwiseKey::Side &down = key.down, &across = key.across;
  int64_t threads = key.workgroup,
          sums = down.pixels * across.pixels * key.line,
          weights = down.taps * key.depth, size = byteSize(key.types.lhs),
          inputs = threads * down.inputs() * across.inputs() / across.taps,
          elements =
              inputs * key.inputLine().length + threads * weights * key.line;
  Work work{Engine::Depthwise, workgroups, threads};
  work.lookahead = key.prefetch ? 2 : across.taps;
  // Weights stay in registers for the pixels further across.
  work.occupancy = occupancyFor(
      threads,
      kRegistersForAddresses + sums + (across.pixels - 1) * weights * key.line +
          elementsOf(key) * size / 4 * std::min<int64_t>(work.lookahead, 2),
      0, target);
  // Here a step is a column of the window, with its share of the further ones.
  work.split.steps = taps / down.taps;
  work.multiplyAdds = threads * sums * weights;
  work.loadedBytes = elements * size;
  work.loads = (inputs + threads * weights) * key.line / key.alignment;
  // Each element is widened, and those of the input are masked.
  work.instructions = work.loads * kInstructionsPerLoad + elements * 3 / 2;
  work.stored = threads * sums;
  return work;
}

/// The stride of a DepthwiseKey::Side.
static uint32_t overlapOf(const ConvSteps &axis, int64_t taps) {
  return axis.dilation == 1 && axis.stride < taps ? axis.stride : 0;
}

/// How many pixels cover `extent` evenly, in as many tiles as `most` would.
static uint32_t evenPixels(int64_t extent, int64_t most) {
  return ceilDiv(extent, ceilDiv(extent, most));
}

/// The weights lie as DepthwiseKey says, but have the shape of TOSA's for a
/// depthwise convolution: [taps down, taps across, channels, multiplier].
static Candidates candidatesFor(Planner &planner, const GemmProblem &problem,
                                llvm::ArrayRef<ConvSteps> axes,
                                uint32_t depth) {
  const Shape &weights = problem.rhs.shape, &result = problem.result.shape;
  int64_t taps = weights[0] * weights[1], height = result[1], width = result[2];
  uint32_t budget = planner.target.maxRegisters;

  // A line holds whole groups, or lies within one.
  int64_t filters = weights[3];
  bool isRegular =
      llvm::isPowerOf2_64(filters) && pitchOf(problem) % depth == 0;
  if (depth > 1 && (!isRegular || depth * byteSize(problem.lhs.type) > 16))
    return {};
  DepthwiseKey key{
      .types = problem.types(), .multiplied = !isRegular, .depth = depth};
  key.workgroup = std::min(planner.workgroupSize(), 128u);
  bool takesColumns = !key.multiplied && weights[0] <= DepthwiseKey::kMaxTaps;
  if (takesColumns)
    key.down = {1, u32(weights[0]), overlapOf(axes[0], weights[0])};
  auto setLine = [&](uint32_t line) {
    key.line = line;
    key.alignment = alignmentOf(result[3], line);
    key.sharers = isRegular ? std::min<int64_t>(filters, line) : 1;
  };
  auto columns = [&] {
    return result[0] * ceilDiv(width, key.across.pixels) *
           ceilDiv(result[3], key.line);
  };
  auto launch = [&](bool isBoundByMemory) {
    int64_t workgroups =
        ceilDiv(columns() * ceilDiv(height, key.down.pixels), key.workgroup);
    return planner.launch(
        key,
        {u32(result[0]), u32(weights[2] / depth), u32(filters),
         pitchOf(problem), axisOf(problem, 1, weights[0], axes[0]),
         axisOf(problem, 2, weights[1], axes[1])},
        workgroups,
        problem.buffers(pixelsOf(problem).tensor, problem.rhs, problem.result),
        {.flops = uint64_t{2} * taps * depth * problem.result.elements(),
         .work = isBoundByMemory
                     ? Work()
                     : workOf(key, workgroups, taps, planner.target)});
  };

  // Drivers start the loads of many taps at once, beside the accumulators.
  uint32_t widest = Vectorization()
                        .within(16, problem.lhs.type)
                        .within(32, problem.result.type)
                        .atMost(budget ? llvm::bit_floor(budget / 8) : kMaxLine)
                        .covering(result[3])
                        .length();
  if (isRegular && filters * depth > 1)
    widest = std::min<int64_t>(
        alignmentOf(result[3], widest),
        alignmentOf(pitchOf(problem), 16 / byteSize(problem.lhs.type)) *
            filters / depth);
  auto mostPixels = [&](uint32_t limit) {
    // Each accumulator comes with its share of the rows, weights and bias.
    constexpr uint32_t kRegistersPerSum = 6;
    return std::min<int64_t>(
        {height, limit, budget ? budget / kRegistersPerSum / key.line : limit});
  };

  constexpr int64_t kSmallWindow = 9;
  // Loads that run ahead take registers.
  bool mayRunAhead = !budget && key.down.taps > 1;
  if (taps <= kSmallWindow && !mayRunAhead && depth == 1) {
    setLine(widest);
    key.down.pixels = std::clamp<int64_t>(
        columns() * height / planner.busyThreads(), 1, mostPixels(4));
    if (takesColumns && (!budget || key.alignment == key.line))
      key.across.taps = weights[1];
    return {launch(/*isBoundByMemory=*/true)};
  }
  // Arithmetic and latency bound the others. Narrow lines leave more threads,
  // and so allow taller columns, which share more.
  Candidates candidates;
  // In multiply-adds. More would spill; and through Vulkan, fetching longer
  // code for its first dispatch in a run takes as long as that dispatch.
  int64_t mostUnrolled = planner.target.features.isPtx() ? 2400 : 1200;
  for (uint32_t line = widest;
       line >=
       std::min<int64_t>(widest, ceilDiv(4, byteSize(problem.lhs.type)));
       line /= 2) {
    setLine(line);
    for (int64_t most = mostPixels(8); most >= 1; most = key.down.pixels / 2) {
      constexpr int64_t kMaxSums = 64, kMaxWords = 64;
      key.down.pixels = evenPixels(height, most);
      int64_t sums = key.down.pixels * line,
              words = elementsOf(key) * byteSize(problem.lhs.type) / 4;
      if (sums > kMaxSums)
        continue;
      key.across = {};
      key.prefetch = mayRunAhead && words <= kMaxWords;
      candidates.push_back(launch(/*isBoundByMemory=*/false));
      if (!mayRunAhead || weights[1] == 1 ||
          weights[1] > DepthwiseKey::kMaxTaps)
        continue;
      key.prefetch = false;
      uint32_t stride = overlapOf(axes[1], weights[1]);
      for (int64_t wide = stride ? 4 : 1; wide >= 1;
           wide = key.across.pixels / 2) {
        uint32_t pixels = evenPixels(width, wide);
        key.across = {pixels, u32(weights[1]), pixels > 1 ? stride : 0};
        if (sums * pixels <= kMaxSums &&
            taps * depth * sums * pixels <= mostUnrolled)
          candidates.push_back(launch(/*isBoundByMemory=*/false));
      }
    }
  }
  return candidates;
}

Candidates tosagpu::depthwiseCandidates(Planner &planner,
                                        const GemmProblem &problem,
                                        llvm::ArrayRef<ConvSteps> axes) {
  return candidatesFor(planner, problem, axes, /*depth=*/1);
}

Candidates tosagpu::smallGroupCandidates(Planner &planner, GemmProblem problem,
                                         llvm::ArrayRef<ConvSteps> axes) {
  Tensor stored = problem.rhs;
  int64_t filters = stored.shape[0], depth = stored.shape.back(),
          channels = problem.lhs.shape.back(),
          each = stored.elements() / filters;
  if (axes.size() != 2 || !isPowerOfTwoUpTo(depth, DepthwiseKey::kMaxDepth))
    return {};
  problem.rhs = planner.add(
      {{stored.shape[1], stored.shape[2], channels, filters * depth / channels},
       stored.type});
  if (stored.origin == Tensor::Origin::Constant)
    problem.rhs.origin = stored.origin;
  Candidate transposition =
      planner.best(moveCandidates(planner, {each, filters}, {stored, {1, each}},
                                  {problem.rhs, {filters, 1}}));
  Candidates candidates = candidatesFor(planner, problem, axes, depth);
  for (Candidate &candidate : candidates)
    candidate = transposition + candidate;
  return candidates;
}
