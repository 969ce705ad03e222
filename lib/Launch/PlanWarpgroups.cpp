//===- PlanWarpgroups.cpp - Launching products on sm_90a ------------------===//

#include "Kernels/Common/Formats.h"
#include "Launch/Boxes.h"
#include "Launch/Fusion.h"
#include "Launch/Pipelines.h"
#include "Launch/Plans.h"
#include "Launch/Tilings.h"

using namespace tosagpu;
using enum ElementType;

/// A pass over an operand pays if each element then meets so many of the other.
static constexpr int64_t kReuseWorthACopy = 256;

/// Whether the sums, with at most an addend, are rounded to 16 bits at once.
/// What tensor cores lose is then small beside that rounding.
static bool narrowsSums(const Planner &planner) {
  if (!planner.epilogue)
    return false;
  llvm::ArrayRef<Step> steps = planner.epilogue->fusion.expression.steps;
  llvm::SmallVector<bool> wide;
  for (const Step &step : steps) {
    bool reads =
        llvm::any_of(step.operands, [&](uint32_t i) { return wide[i]; });
    bool rounds = step.kind == Step::Kind::Apply &&
                  (step.type == F16 || step.type == BF16);
    if (reads && !rounds &&
        (step.kind != Step::Kind::Apply || step.op != ElementwiseOp::Add))
      return false;
    wide.push_back(step.kind == Step::Kind::Source || (reads && !rounds));
  }
  return !wide.back();
}

/// The Pipeline for a product that is worth one, still without a tiling.
static std::optional<Pipeline> pipelineFor(const Planner &planner,
                                           const DotProblem &problem,
                                           const ProductShape &shape) {
  // f32 and fp8 are less exact here than in other kernels, so it must pay well.
  constexpr uint64_t kFewFlops = 1 << 20, kFlopsWorthBits = 1 << 29;
  bool losesBits = problem.lhs.type == F32 || isFloat8(problem.lhs.type);
  if (planner.target.features.sm != kHopper ||
      shape.flops() < (losesBits ? kFlopsWorthBits : kFewFlops) ||
      std::min(shape.n, shape.k) < 16)
    return std::nullopt;

  Pipeline pipeline{.types = problem.types(),
                    .transposed = true,
                    .alignment = alignmentOf(shape.n, Pipeline::kLine)};
  DotTypes &types = pipeline.types;
  if (types.lhs == F32 && types.rhs == F32) {
    // TOSA's bound grows with k, and the error of the terms does not.
    constexpr int64_t kShortestK = 256;
    if (shape.k < kShortestK ||
        std::min(shape.m, shape.n) < kReuseWorthACopy / 2)
      return std::nullopt;
    types.lhs = types.rhs = BF16;
    pipeline.terms = true;
  }
  // Sums of fp8 keep only about 14 bits.
  if (isFloat8(types.lhs) && types.output == F32 && !narrowsSums(planner))
    return std::nullopt;
  constexpr int64_t kLongestUndrained = 1 << 14;
  pipeline.drain = pipeline.terms || isFloat8(types.lhs) ||
                   (types.output == F32 && shape.k > Product::kDrainPeriod &&
                    (shape.k > kLongestUndrained || !narrowsSums(planner)));
  if (!planner.epilogue && !problem.bias)
    pipeline.destination = SumDestination::Boxes;
  return pipeline;
}

/// `dense` is the operand itself, and `stored` where else it may be found.
static std::optional<Boxed> boxRows(Planner &planner, const Pipeline &pipeline,
                                    const StoredRows &stored,
                                    const Tensor &dense, MatrixShape shape,
                                    bool mayCopy) {
  if (pipeline.terms)
    return splitToBox(planner, dense, shape);
  std::optional<Boxed> found = findBox(planner, stored, shape);
  if (!found && stored.starts)
    found = findBox(planner, {dense}, shape);
  return found || !mayCopy ? found : copyToBox(planner, dense, shape);
}

static PipelineWork workOf(const Pipeline &pipeline,
                           const ProductShape &shape) {
  return {shape.batch, shape.m, shape.n,
          shape.k / shape.run * ceilDiv(shape.run, pipeline.step()) *
              (pipeline.terms ? TermsKey::kProducts : 1)};
}

using PipelineLauncher = llvm::function_ref<bool(
    const Pipeline &, const Pipeline::Constants<uint32_t> &,
    uint64_t workgroups, llvm::ArrayRef<Tensor> buffers,
    const LaunchOptions &)>;

static bool planPipeline(Planner &planner, const Pipeline &pipeline,
                         const DotProblem &problem, const ProductShape &shape,
                         const Tensor &lhs, const Boxed &rhs,
                         PipelineLauncher launch) {
  std::optional<PipelinePlan> plan =
      choosePipeline(pipeline, workOf(pipeline, shape), planner.target);
  if (!plan)
    return false;
  const PipelineTiling &tiling = plan->pipeline.tiling;
  llvm::SmallVector<Tensor> buffers = problem.buffers();
  buffers[0] = lhs;
  buffers[1] = rhs.tensor;
  auto multiply = [&] {
    return launch(plan->pipeline,
                  {u32(shape.batch), u32(shape.m), u32(shape.n), u32(shape.run),
                   u32(shape.k / shape.run), u32(plan->slices),
                   u32(plan->clusters), rhs.box},
                  plan->clusters * tiling.cluster, buffers,
                  {.subgroups = true, .flops = shape.flops()});
  };
  if (plan->slices == 1)
    return multiply();

  ElementType sum = wideType(problem.result.type);
  if (plan->pipeline.relay) {
    constexpr int64_t kWarpsPerGroup = 4;
    Tensor carries =
        planner.add({{plan->tiles, tiling.tileM, tiling.tileN}, sum});
    Tensor turns =
        planner.add({{plan->tiles, tiling.groups * kWarpsPerGroup}, I32});
    buffers.insert(buffers.end() - 1, {carries, turns});
    return planZeros(planner, turns) && multiply();
  }
  buffers.back() =
      planner.add({{shape.batch, plan->slices, shape.m * shape.n}, sum});
  return multiply() && planReduce(planner, {ReduceOp::Sum, buffers.back(),
                                            problem.result, /*axis=*/1});
}

bool tosagpu::planWarpgroupMatmul(Planner &planner, const DotProblem &problem,
                                  const ProductShape &shape) {
  std::optional<Pipeline> pipeline = pipelineFor(planner, problem, shape);
  if (!pipeline)
    return false;

  auto boxRhs = [&]() -> std::optional<Boxed> {
    StoredRows rhs =
        problem.rhsRows.value_or(StoredRows{problem.rhs, {}, shape.transposed});
    // What is copied comes from a dense tensor, which the view may be too.
    StoredRows dense =
        rhs.starts || rhs.tensor.elements() != problem.rhs.elements()
            ? StoredRows{problem.rhs, {}, shape.transposed}
            : rhs;
    bool bytes = byteSize(problem.rhs.type) == 1;
    auto shapeOf = [&](bool transposed) {
      pipeline->transposed = transposed;
      return MatrixShape{shape.batch, transposed ? shape.n : shape.k,
                         transposed ? shape.k : shape.n};
    };
    if (pipeline->terms)
      return splitToBox(planner, dense.tensor, shapeOf(dense.transposed));
    if (rhs.transposed || !bytes)
      if (std::optional<Boxed> found =
              findBox(planner, rhs, shapeOf(rhs.transposed)))
        return found;
    if (rhs.starts && (dense.transposed || !bytes))
      if (std::optional<Boxed> found =
              findBox(planner, dense, shapeOf(dense.transposed)))
        return found;
    if (!problem.constantRhs && shape.m < kReuseWorthACopy)
      return std::nullopt;
    return copyToBox(planner, dense.tensor, shapeOf(dense.transposed || bytes),
                     /*turned=*/bytes && !dense.transposed);
  };
  return planner.attempt([&] {
    std::optional<Boxed> rhs = boxRhs();
    std::optional<Boxed> lhs =
        rhs ? boxRows(planner, *pipeline,
                      problem.lhsRows.value_or(StoredRows{problem.lhs}),
                      problem.lhs, {shape.batch, shape.m, shape.k},
                      shape.n >= kReuseWorthACopy)
            : std::nullopt;
    return lhs &&
           planPipeline(
               planner, *pipeline, problem, shape, lhs->tensor, *rhs,
               [&](const Pipeline &chosen, const auto &sizes, auto &&...rest) {
                 return planner.launch(MatmulWarpgroupKey{chosen},
                                       {sizes, lhs->box}, rest...);
               });
  });
}

bool tosagpu::planWarpgroupConv(Planner &planner, const DotProblem &problem,
                                const ProductShape &shape,
                                llvm::ArrayRef<ConvAxis<uint32_t>> axes) {
  std::optional<Pipeline> pipeline = pipelineFor(planner, problem, shape);
  // Each tap takes a whole step, however few its channels.
  int64_t channels = shape.run, taps = shape.k / channels;
  if (!pipeline || 3 * channels < pipeline->step() || !canGather(planner, axes))
    return false;

  return planner.attempt([&] {
    auto box = [&](const Tensor &tensor) {
      return boxRows(planner, *pipeline, {tensor}, tensor,
                     {1, tensor.elements() / channels, channels},
                     shape.n * taps >= kReuseWorthACopy);
    };
    std::optional<Boxed> input = box(problem.lhs),
                         weights = input ? box(problem.rhs) : std::nullopt;
    if (!weights)
      return false;
    // The weights of each tap are a matrix.
    Box<uint32_t> &filters = weights->box;
    filters.rows = shape.n;
    filters.inner = taps;
    filters.innerStride =
        std::exchange(filters.pitch, u32(filters.pitch * taps));

    ConvWarpgroupKey::Constants<uint32_t> constants{
        .images = u32(problem.lhs.shape[0]), .pitch = input->box.pitch};
    llvm::copy(axes, constants.axes.begin());
    return planPipeline(
        planner, *pipeline, problem, shape, input->tensor, *weights,
        [&](const Pipeline &chosen, const auto &sizes, auto &&...rest) {
          constants.product = sizes;
          return planner.launch(ConvWarpgroupKey{u32(std::ssize(axes)), chosen},
                                constants, rest...);
        });
  });
}
