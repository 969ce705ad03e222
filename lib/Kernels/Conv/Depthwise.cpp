//===- Depthwise.cpp - Convolution of each channel by itself --------------===//

#include "Kernels/Conv/Depthwise.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Matmul/GemmOperands.h"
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
  return whyInvalidLines(line, alignment, workgroup,
                         std::max(byteSize(types.output), biasBytes));
}

void DepthwiseKey::build(Builder &k, const Constants<Value> &c,
                         const Output &out) const {
  GemmOperands operands(k, types);
  Input input(k, 0, types.lhs), weights(k, 1, types.rhs);
  Line lines{line, alignment};
  Value outputChannels = c.channels * c.multiplier;
  Values at = unflatten(k.workgroupId() * workgroup + k.threadId(),
                        {divideCeil(outputChannels, line), c.x.output,
                         divideCeil(c.y.output, pixels)});
  Value channel = at[0] * line, x = at[1], top = at[2] * pixels, image = at[3];

  // A tap in the padding reads some real pixel, and then discards it.
  auto read = [&](Value row, Value column) {
    Value inside = (row < c.y.input) & (column < c.x.input);
    Value first = ((image * c.y.input + min(row, c.y.input - 1)) * c.x.input +
                   min(column, c.x.input - 1)) *
                  c.channels;
    Values words;
    if (multiplied) {
      Values elements;
      for (uint32_t i = 0; i < line; ++i)
        elements.push_back(Input(k, 0, bitsType(types.lhs))
                               .load(first + (channel + i) / c.multiplier));
      words = encode(bitsType(types.lhs), elements);
    } else {
      words = input.loadWords(first + channel, lines);
    }
    for (Value &word : words)
      word = select(inside, word, operands.lhs.zeroWord());
    return operands.lhs.values(words, line);
  };

  Value stepsDown = c.y.taps / taps;
  auto accumulate = [&](Value step, Values acc) {
    Value first = step % stepsDown * taps, across = step / stepsDown;
    std::map<uint64_t, Values> rows;
    for (uint32_t tap = 0; tap < taps; ++tap) {
      Value down = first + tap;
      Values factors = operands.rhs.values(
          weights.loadWords(
              (down * c.x.taps + across) * outputChannels + channel, lines),
          line);
      for (uint32_t p = 0; p < pixels; ++p) {
        Values &inputs = rows[uint64_t{p} * rowsPerPixel() + tap];
        if (inputs.empty())
          inputs =
              read(top * c.y.stride +
                       (p * c.y.stride + down * c.y.dilation - c.y.padBefore),
                   x * c.x.stride + (across * c.x.dilation - c.x.padBefore));
        for (uint32_t i = 0; i < line; ++i)
          acc[p * line + i] =
              addProduct(acc[p * line + i], inputs[i], factors[i]);
      }
    }
    return acc;
  };

  k.when(image < c.batch, [&] {
    Values acc =
        k.fold(stepsDown * c.x.taps, Values(pixels * line, operands.zero()),
               accumulate, Unroll{unroll});
    BiasLine bias = operands.loadBias(channel, lines);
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
    keys.push_back({gemm.types, true, 4, 1, 1, 128});
  }
  return keys;
}

static Work workOf(const DepthwiseKey &key, int64_t workgroups, int64_t taps,
                   const Target &target) {
  constexpr int64_t kInstructionsPerLoad = 7, kRegistersForAddresses = 32;
  int64_t threads = key.workgroup,
          rows = (key.pixels - 1) * key.rowsPerPixel() + key.taps,
          lines = threads * (rows + key.taps);
  Work work{Engine::Simt, workgroups, threads};
  work.occupancy = occupancyFor(
      threads, kRegistersForAddresses + 3 * key.pixels * key.line, 0, target);
  work.split.steps = taps / key.taps;
  work.multiplyAdds = threads * key.pixels * key.taps * key.line;
  work.loadedBytes = lines * key.line * byteSize(key.types.lhs);
  work.loads = lines * key.line / key.alignment;
  // Each element is widened, and those of the input are masked.
  work.instructions =
      work.loads * kInstructionsPerLoad + lines * key.line * 3 / 2;
  work.stored = threads * key.pixels * key.line;
  return work;
}

Candidates tosagpu::depthwiseCandidates(Planner &planner,
                                        const GemmProblem &problem,
                                        llvm::ArrayRef<ConvSteps> axes) {
  const Shape &weights = problem.rhs.shape, &result = problem.result.shape;
  int64_t taps = weights[0] * weights[1], height = result[1];
  uint32_t budget = planner.target.maxRegisters;

  DepthwiseKey key{problem.types(), /*multiplied=*/weights[3] > 1};
  key.workgroup = std::min(planner.workgroupSize(), 128u);
  if (!key.multiplied && weights[0] <= DepthwiseKey::kMaxTaps) {
    key.taps = weights[0];
    if (axes[0].dilation == 1 && axes[0].stride < key.taps)
      key.stride = axes[0].stride;
  }
  auto setLine = [&](uint32_t line) {
    key.line = line;
    key.alignment = alignmentOf(result[3], line);
  };
  auto columns = [&] {
    return result[0] * result[2] * ceilDiv(result[3], key.line);
  };
  auto launch = [&](bool isBoundByMemory) {
    int64_t workgroups =
        ceilDiv(columns() * ceilDiv(height, key.pixels), key.workgroup);
    return planner.launch(
        key,
        {u32(result[0]), u32(weights[2]), u32(weights[3]),
         axisOf(problem, 1, weights[0], axes[0]),
         axisOf(problem, 2, weights[1], axes[1])},
        workgroups, problem.buffers(problem.lhs, problem.rhs, problem.result),
        {.flops = uint64_t{2} * taps * problem.result.elements(),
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
  auto mostPixels = [&](uint32_t limit) {
    return std::min<int64_t>(
        {height, limit, budget ? budget / 4 / key.line : limit});
  };

  constexpr int64_t kSmallWindow = 9;
  if (taps <= kSmallWindow) {
    setLine(widest);
    key.pixels = std::clamp<int64_t>(columns() * height / planner.busyThreads(),
                                     1, mostPixels(4));
    key.unroll = !key.multiplied && (!budget || key.alignment == key.line);
    return {launch(/*isBoundByMemory=*/true)};
  }
  // Arithmetic bounds a large window. Narrow lines leave more threads, and so
  // allow taller columns, which share more.
  Candidates candidates;
  for (uint32_t line = widest;
       line >=
       std::min<int64_t>(widest, ceilDiv(4, byteSize(problem.lhs.type)));
       line /= 2) {
    setLine(line);
    for (int64_t most = mostPixels(8); most >= 1; most = key.pixels / 2) {
      key.pixels = ceilDiv(height, ceilDiv(height, most));
      if (key.pixels * line <= 64)
        candidates.push_back(launch(/*isBoundByMemory=*/false));
    }
  }
  return candidates;
}
