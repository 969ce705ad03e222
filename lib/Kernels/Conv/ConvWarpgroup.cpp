//===- ConvWarpgroup.cpp - Convolution on warpgroup MMA -------------------===//

#include "Kernels/Conv/ConvWarpgroup.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Matmul/Bf16x3Split.h"
#include "Kernels/Matmul/WarpSpecializedLoop.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *ConvWarpgroupKey::whyInvalid(const Features &features) const {
  if (rank < 1 || rank > 3 || !gemm.transposed)
    return "a convolution has one to three spatial axes, and a transposed rhs";
  return gemm.whyInvalid(features);
}

void ConvWarpgroupKey::build(Builder &k, const Constants<Value> &c,
                             const Output &out) const {
  llvm::ArrayRef<ConvAxis<Value>> axes(c.axes.data(), rank);
  TmaDescriptor::Numbers numbers{k.u32(0), {c.gemm.channels}, {c.pitch}};
  Values outputs, taps;
  for (const ConvAxis<Value> &axis : axes) {
    numbers.extents.push_back(axis.input);
    numbers.strides.push_back(numbers.strides.back() * axis.input);
    numbers.steps.push_back(axis.stride);
    numbers.lowerCorner.push_back(0 - axis.padBefore);
    numbers.upperCorner.push_back((axis.output - 1) * axis.stride -
                                  axis.padBefore - (axis.input - 1));
    outputs.push_back(axis.output);
    taps.push_back(axis.taps);
  }
  numbers.extents.push_back(c.images *
                            (gemm.bf16x3 ? Bf16x3SplitKey::kTerms : 1));
  TmaDescriptor pixels(k,
                       {0,
                        byteSize(gemm.types.lhs),
                        rank + 2,
                        {gemm.tileK(), gemm.tiling.tileM},
                        /*gathers=*/true},
                       numbers);

  auto locate = [&](const WarpSpecializedLoop::Request &at) {
    Values pixel = unflatten(at.row, outputs), tap = unflatten(at.tap, taps),
           all{at.channel};
    for (auto [axis, position] : llvm::zip(axes, pixel))
      all.push_back(position * axis.stride - axis.padBefore);
    all.push_back(at.term * c.images + pixel.back());
    for (auto [axis, position] : llvm::zip(axes, tap))
      all.push_back(position * axis.dilation);
    return all;
  };
  WarpSpecializedLoop(k, gemm, c.gemm).run(pixels, locate, out);
}

std::vector<ConvWarpgroupKey> ConvWarpgroupKey::variants() {
  std::vector<ConvWarpgroupKey> keys;
  for (const WarpgroupGemm &gemm : WarpgroupGemm::variants())
    keys.push_back({gemm.relays() ? 3u : 2u, gemm});
  return keys;
}

/// Why TMA's im2col mode cannot follow `axis`. The axes share 16 bits for each
/// corner, and for a tap's offset, which leaves `bits` to each axis.
static std::optional<Refusal> checkIm2col(const ConvAxis<uint32_t> &axis,
                                          unsigned bits) {
  constexpr int64_t kLongestStride = 8;
  int64_t lower = -int64_t{static_cast<int32_t>(axis.padBefore)},
          upper = lower + (axis.output - int64_t{1}) * axis.stride -
                  (axis.input - 1),
          reach =
              (axis.taps - int64_t{1}) * static_cast<int32_t>(axis.dilation);
  auto refuse = [](const char *what, int64_t needed, uint64_t offered) {
    return Refusal{Refusal::Reason::TensorMap,
                   static_cast<uint64_t>(std::abs(needed)), offered, what};
  };
  if (axis.spread != 1)
    return refuse("spread", axis.spread, 1);
  if (axis.stride > kLongestStride)
    return refuse("stride", axis.stride, kLongestStride);
  if (!llvm::isUIntN(bits, reach))
    return refuse("window", reach, llvm::maxUIntN(bits));
  for (int64_t corner : {lower, upper})
    if (!llvm::isIntN(bits, corner))
      return refuse("padding", corner, llvm::maxIntN(bits));
  return std::nullopt;
}

Candidates
tosagpu::convWarpgroupCandidates(Planner &planner, const GemmProblem &problem,
                                 const GemmShape &shape,
                                 llvm::ArrayRef<ConvAxis<uint32_t>> axes) {
  std::optional<WarpgroupGemm> gemm = warpgroupGemmFor(planner, problem, shape);
  // Each tap takes a whole step, however few its channels.
  int64_t channels = shape.channels, taps = shape.k / channels;
  if (!gemm || 3 * channels < gemm->tileK())
    return {};
  for (const ConvAxis<uint32_t> &axis : axes)
    if (std::optional<Refusal> refusal = checkIm2col(axis, 16 / axes.size()))
      return {Candidate::refused(*refusal)};

  auto rowsOfChannels = [&](const StoredRows &rows, const Tensor &tensor) {
    return tmaOperand(planner, rows, {tensor},
                      {1, tensor.elements() / channels, channels},
                      gemm->bf16x3 ? TmaForm::Bf16x3 : TmaForm::Any);
  };
  TmaOperand input = rowsOfChannels(problem.lhsRows, problem.lhs),
             weights = rowsOfChannels({problem.rhs}, problem.rhs);
  // The weights of each tap are a matrix.
  TmaLayout<uint32_t> &filters = weights.layout;
  filters.rows = shape.n;
  filters.inner = taps;
  filters.innerStride = std::exchange(filters.pitch, u32(filters.pitch * taps));

  ConvWarpgroupKey::Constants<uint32_t> constants{
      .images = u32(problem.lhs.shape[0]), .pitch = input.layout.pitch};
  llvm::copy(axes, constants.axes.begin());
  auto launch = [&](const WarpgroupGemm &tiled, const auto &sizes,
                    auto &&...rest) {
    constants.gemm = sizes;
    return planner.launch(ConvWarpgroupKey{u32(std::ssize(axes)), tiled},
                          constants, rest...);
  };
  return warpgroupGemmCandidates(planner, *gemm, problem, shape, input, weights,
                                 launch);
}
