//===- PlanConv.cpp - Launching convolutions ------------------------------===//

#include "Launch/Tilings.h"

using namespace tosagpu;

static ConvAxis<uint32_t> axisOf(const DotProblem &problem, size_t axis,
                                 int64_t taps, const ConvSteps &steps) {
  return {u32(problem.lhs.shape[axis]),
          u32(problem.result.shape[axis]),
          u32(taps),
          u32(steps.stride),
          llvm::Lo_32(steps.dilation),
          llvm::Lo_32(steps.padBefore),
          u32(steps.spread)};
}

bool tosagpu::planConv(Planner &planner, const DotProblem &problem,
                       llvm::ArrayRef<ConvSteps> axes) {
  int64_t channels = problem.lhs.shape.back(),
          filters = problem.result.shape.back();
  ProductShape shape{1,
                     problem.result.elements() / filters,
                     filters,
                     problem.rhs.elements() / filters,
                     channels,
                     /*transposed=*/true};

  ConvKey::Constants<uint32_t> constants{.channels = u32(channels)};
  bool pointwise = true;
  for (auto [i, steps] : llvm::enumerate(axes)) {
    ConvAxis<uint32_t> &axis = constants.axes[axes.size() - 1 - i];
    axis = axisOf(problem, i + 1, problem.rhs.shape[i + 1], steps);
    pointwise &= axis.taps == 1 && axis.input == axis.output &&
                 axis.padBefore == 0 && axis.stride * axis.spread == 1;
  }

  if (pointwise ? planWarpgroupMatmul(planner, problem, shape)
                : planWarpgroupConv(
                      planner, problem, shape,
                      llvm::ArrayRef(constants.axes).take_front(axes.size())))
    return true;
  return planProduct(
      planner, problem, shape,
      [&](const Product &product, const auto &sizes, auto &&...rest) {
        constants.product = sizes;
        // Its windows are then the input's own rows.
        if (pointwise)
          return planner.launch(MatmulKey{product}, {sizes}, rest...);
        return planner.launch(ConvKey{u32(axes.size()), product}, constants,
                              rest...);
      });
}

bool tosagpu::planDepthwise(Planner &planner, const DotProblem &problem,
                            llvm::ArrayRef<ConvSteps> axes) {
  constexpr int64_t kLargestUnrolled = 9;
  const Shape &weights = problem.rhs.shape, &result = problem.result.shape;
  int64_t taps = weights[0] * weights[1];

  DepthwiseKey key{problem.types(), /*multiplied=*/weights[3] > 1};
  key.line = Vectorization()
                 .within(16, problem.lhs.type)
                 .within(32, problem.result.type)
                 .covering(result[3])
                 .length();
  key.alignment = alignmentOf(result[3], key.line);
  key.workgroup = std::min(planner.workgroupSize(), 128u);
  key.unroll = taps <= kLargestUnrolled && !key.multiplied;
  int64_t columns = result[0] * result[2] * ceilDiv(result[3], key.line);
  key.pixels = std::clamp<int64_t>(columns * result[1] / planner.busyThreads(),
                                   1, std::min<int64_t>(result[1], 4));

  return planner.launch(
      key,
      {u32(result[0]), u32(weights[2]), u32(weights[3]),
       axisOf(problem, 1, weights[0], axes[0]),
       axisOf(problem, 2, weights[1], axes[1])},
      ceilDiv(columns * ceilDiv(result[1], key.pixels), key.workgroup),
      problem.buffers(),
      {.flops = uint64_t{2} * taps * problem.result.elements()});
}
