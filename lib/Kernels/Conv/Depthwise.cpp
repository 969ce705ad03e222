//===- Depthwise.cpp - Convolution of each channel by itself --------------===//

#include "Kernels/Conv/Depthwise.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Matmul/GemmOperands.h"
#include "Kernels/Move/Move.h"
#include "Kernels/Planner.h"

#include <map>

using namespace tosagpu;
using namespace tosagpu::ir;

const char *DepthwiseKey::whyInvalid() const {
  if (const char *reason = types.whyInvalid())
    return reason;
  if (pixels < 1 || pixels > 16 || taps < 1 || taps > kMaxTaps)
    return "a thread takes 1 to 16 pixels, and as many taps at once";
  uint32_t biasBytes = types.bias == Bias::Scaled ? 2 * sizeof(float) : 0;
  if (stride > taps)
    return "windows that share rows overlap";
  if (!isPowerOfTwoUpTo(depth, kMaxDepth) || !isPowerOfTwoUpTo(sharers, line) ||
      inputLine().length > kMaxLine ||
      (depth * sharers > 1 && (multiplied || alignment != line)))
    return "groups are small powers of two, within aligned lines";
  return whyInvalidLines(line, alignment, workgroup,
                         std::max(byteSize(types.output), biasBytes));
}

/// All ones if `position` is below `extent`, else zero. One instruction applies
/// two such masks, where conditions would take two.
static Value maskBelow(Value position, Value extent) {
  return (((position - extent) & (position ^ ~0u)).as(Type::I32) >> 31)
      .as(Type::U32);
}

void DepthwiseKey::build(Builder &k, const Constants<Value> &c,
                         const Output &out) const {
  GemmOperands operands(k, types);
  Input input(k, 0, types.lhs), weights(k, 1, types.rhs);
  Line lines{line, alignment};
  Value outputChannels = c.groups * c.multiplier;
  Values at = unflatten(k.workgroupId() * workgroup + k.threadId(),
                        {divideCeil(outputChannels, line), c.x.output,
                         divideCeil(c.y.output, pixels)});
  Value channel = at[0] * line, x = at[1], top = at[2] * pixels, image = at[3];

  // An iteration takes `taps` of a column of the window.
  Value stepsDown = c.y.taps / taps, steps = stepsDown * c.x.taps;
  auto tapOf = [&](Value step) {
    return taps > 1 ? k.u32(0) : step % stepsDown;
  };
  Line inputs = inputLine();
  Value firstInput = channel / c.multiplier * depth;
  uint32_t inputWords =
               llvm::divideCeil(inputs.length * byteSize(types.lhs), 4),
           weightWords = llvm::divideCeil(line * byteSize(types.rhs), 4);
  auto rowOf = [&](Value step, uint32_t i) {
    uint32_t p = std::min(i / rowsPerPixel(), pixels - 1);
    Value down = tapOf(step) + (i - p * rowsPerPixel());
    return top * c.y.stride +
           (p * c.y.stride + down * c.y.dilation - c.y.padBefore);
  };
  auto columnOf = [&](Value step) {
    return x * c.x.stride + (step / stepsDown * c.x.dilation - c.x.padBefore);
  };
  // A tap in the padding reads some real pixel, which is then discarded.
  auto load = [&](Value step) {
    Values words;
    Value firstTap = tapOf(step) * c.x.taps + step / stepsDown;
    for (uint32_t tap = 0; tap < taps; ++tap)
      for (uint32_t d = 0; d < depth; ++d)
        words.append(weights.loadWords(
            firstTap * depth * outputChannels + channel,
            (tap * depth * c.x.taps + d) * outputChannels, lines));
    Value column =
        (image * c.y.input * c.x.input + min(columnOf(step), c.x.input - 1)) *
        c.pitch;
    for (uint32_t i = 0; i < rows(); ++i) {
      Value row = min(rowOf(step, i), c.y.input - 1) * (c.x.input * c.pitch);
      if (!multiplied) {
        words.append(input.loadWords(column + firstInput, row, inputs));
        continue;
      }
      Values elements;
      for (uint32_t j = 0; j < line; ++j)
        elements.push_back(
            Input(k, 0, bitsType(types.lhs))
                .load(column + row + (channel + j) / c.multiplier));
      words.append(encode(bitsType(types.lhs), elements));
    }
    return words;
  };
  auto accumulate = [&](Value step, llvm::ArrayRef<Value> words, Values acc) {
    std::map<uint32_t, Values> decoded;
    auto pixelAt = [&](uint32_t i) -> const Values & {
      auto [found, isNew] = decoded.try_emplace(i);
      if (!isNew)
        return found->second;
      Value inside = maskBelow(rowOf(step, i), c.y.input) &
                     maskBelow(columnOf(step), c.x.input);
      Values kept;
      for (Value word :
           words.slice(taps * depth * weightWords + i * inputWords, inputWords))
        kept.push_back(types.lhsZeroPoint
                           ? select(inside != 0, word, operands.lhs.zeroWord())
                           : word & inside);
      return found->second = operands.lhs.values(kept, inputs.length);
    };
    for (uint32_t tap = 0; tap < taps; ++tap)
      for (uint32_t d = 0; d < depth; ++d) {
        Values factors = operands.rhs.values(
            words.slice(size_t{tap * depth + d} * weightWords, weightWords),
            line);
        for (uint32_t p = 0; p < pixels; ++p)
          for (uint32_t j = 0; j < line; ++j)
            acc[p * line + j] = addProduct(
                acc[p * line + j],
                pixelAt(p * rowsPerPixel() + tap)[j / sharers * depth + d],
                factors[j]);
      }
    return acc;
  };

  size_t count = size_t{pixels} * line;
  auto iterate = [&](Value step, const Values &state) {
    if (!prefetch)
      return accumulate(step, load(step), state);
    Values next = load(min(step + 1, steps - 1));
    Values acc = accumulate(step, llvm::ArrayRef(state).drop_front(count),
                            Values(llvm::ArrayRef(state).take_front(count)));
    acc.append(next);
    return acc;
  };
  k.when(image < c.batch, [&] {
    Values acc(count, operands.zero());
    BiasLine bias;
    if (prefetch) {
      acc.append(load(k.u32(0)));
      bias = operands.loadBias(channel, lines);
    }
    acc = k.fold(steps, acc, iterate,
                 unroll     ? Unroll::Yes
                 : prefetch ? Unroll::No
                            : Unroll::Auto);
    if (!prefetch)
      bias = operands.loadBias(channel, lines);
    for (uint32_t p = 0; p < pixels; ++p) {
      Values results =
          bias.apply(Values(llvm::ArrayRef(acc).slice(p * line, line)));
      Value pixel = (image * c.y.output + top + p) * c.x.output + x;
      k.when(top + p < c.y.output, [&] {
        out.storeInRow(pixel * outputChannels, channel, outputChannels, lines,
                       results);
      });
    }
  });
}

std::vector<DepthwiseKey> DepthwiseKey::variants() {
  std::vector<DepthwiseKey> keys;
  for (const Gemm &gemm : Gemm::variants()) {
    if (gemm.tiling.cooperative() || gemm.tiling.isPacked() ||
        gemm.splitK != SplitKReduction::SecondPass || gemm.tiling.isAsync())
      continue;
    keys.push_back({gemm.types, false, 4, 4, 2, 128, 3, 1, true});
    keys.push_back({.types = gemm.types,
                    .line = 2,
                    .pixels = 2,
                    .taps = 3,
                    .prefetch = true});
    keys.push_back({gemm.types, true, 4, 1, 1, 128});
    keys.push_back({.types = gemm.types,
                    .line = 4,
                    .alignment = 4,
                    .depth = 2,
                    .sharers = 2});
  }
  return keys;
}

/// What a thread loads in an iteration.
static int64_t elementsOf(const DepthwiseKey &key) {
  return int64_t{key.rows()} * key.inputLine().length +
         int64_t{key.taps} * key.depth * key.line;
}

static Work workOf(const DepthwiseKey &key, int64_t workgroups, int64_t taps,
                   const Target &target) {
  constexpr int64_t kInstructionsPerLoad = 4, kRegistersForAddresses = 32;
  int64_t threads = key.workgroup,
          bytes = elementsOf(key) * byteSize(key.types.lhs);
  Work work{Engine::Depthwise, workgroups, threads};
  work.lookahead = key.unroll ? taps / key.taps : key.prefetch ? 2 : 1;
  work.occupancy =
      occupancyFor(threads,
                   kRegistersForAddresses + key.pixels * key.line +
                       bytes / 4 * std::min<int64_t>(work.lookahead, 2),
                   0, target);
  work.split.steps = taps / key.taps;
  work.multiplyAdds = threads * key.pixels * key.taps * key.line * key.depth;
  work.loadedBytes = threads * bytes;
  work.loads =
      threads * (key.rows() + key.taps * key.depth) * key.line / key.alignment;
  // Each element is widened, and those of the input are masked.
  work.instructions =
      work.loads * kInstructionsPerLoad + threads * elementsOf(key) * 3 / 2;
  work.stored = threads * key.pixels * key.line;
  return work;
}

/// The weights lie as DepthwiseKey says, but have the shape of TOSA's for a
/// depthwise convolution: [taps down, taps across, channels, multiplier].
static Candidates candidatesFor(Planner &planner, const GemmProblem &problem,
                                llvm::ArrayRef<ConvSteps> axes,
                                uint32_t depth) {
  const Shape &weights = problem.rhs.shape, &result = problem.result.shape;
  int64_t taps = weights[0] * weights[1], height = result[1];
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
  if (!key.multiplied && weights[0] <= DepthwiseKey::kMaxTaps) {
    key.taps = weights[0];
    if (axes[0].dilation == 1 && axes[0].stride < key.taps)
      key.stride = axes[0].stride;
  }
  auto setLine = [&](uint32_t line) {
    key.line = line;
    key.alignment = alignmentOf(result[3], line);
    key.sharers = isRegular ? std::min<int64_t>(filters, line) : 1;
  };
  auto columns = [&] {
    return result[0] * result[2] * ceilDiv(result[3], key.line);
  };
  auto launch = [&](bool isBoundByMemory) {
    int64_t workgroups =
        ceilDiv(columns() * ceilDiv(height, key.pixels), key.workgroup);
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
  bool mayRunAhead = !budget && key.taps > 1;
  if (taps <= kSmallWindow && !mayRunAhead && depth == 1) {
    setLine(widest);
    key.pixels = std::clamp<int64_t>(columns() * height / planner.busyThreads(),
                                     1, mostPixels(4));
    key.unroll = !key.multiplied && (!budget || key.alignment == key.line);
    return {launch(/*isBoundByMemory=*/true)};
  }
  // Arithmetic and latency bound the others. Narrow lines leave more threads,
  // and so allow taller columns, which share more.
  Candidates candidates;
  for (uint32_t line = widest;
       line >=
       std::min<int64_t>(widest, ceilDiv(4, byteSize(problem.lhs.type)));
       line /= 2) {
    setLine(line);
    for (int64_t most = mostPixels(8); most >= 1; most = key.pixels / 2) {
      key.pixels = ceilDiv(height, ceilDiv(height, most));
      if (key.pixels * line > 64)
        continue;
      constexpr int64_t kMaxWords = 64, kMaxUnrolled = 800;
      int64_t words = elementsOf(key) * byteSize(problem.lhs.type) / 4;
      key.prefetch = mayRunAhead && words <= kMaxWords;
      key.unroll = false;
      candidates.push_back(launch(/*isBoundByMemory=*/false));
      key.prefetch = false;
      key.unroll = true;
      if (mayRunAhead && taps * depth * key.pixels * line <= kMaxUnrolled)
        candidates.push_back(launch(/*isBoundByMemory=*/false));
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
