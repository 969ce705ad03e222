//===- PlanMatmul.cpp - Launching matrix products -------------------------===//

#include "Launch/Fusion.h"
#include "Launch/Plans.h"
#include "Launch/Tilings.h"

using namespace tosagpu;

static bool planStream(Planner &planner, const ProductShape &shape,
                       const DotProblem &problem) {
  Tensor lhs = problem.lhs;
  const Tensor &rhs = problem.rhs, &result = problem.result;
  if (lhs.type != ElementType::F32) {
    lhs = planner.add({lhs.shape, ElementType::F32});
    if (!planCast(planner, problem.lhs, lhs))
      return false;
  }

  constexpr uint32_t kMostSums = 64, kLanes = 16;
  MatmulStreamKey key{rhs.type, result.type, u32(shape.m)};
  key.workgroup = planner.workgroupSize();
  key.team = key.workgroup / kLanes;
  key.line = Vectorization()
                 .within(16, rhs.type)
                 .atMost(kMostSums / key.rows)
                 .atMost(key.team)
                 .covering(shape.n)
                 .length();
  key.alignment = alignmentOf(shape.n, key.line);
  key.depth = key.rows * key.line <= 16 ? 8 : 4;
  key.lhsAlignment = alignmentOf(shape.k, key.depth);

  // Slices of k make up for too few columns, at the price of adding them.
  constexpr int64_t kFewTrips = 8;
  int64_t groups = shape.batch * ceilDiv(shape.n, key.columnsPerWorkgroup());
  int64_t perTrip = key.team * key.depth, trips = ceilDiv(shape.k, perTrip);
  if (trips > kFewTrips) {
    int64_t wanted =
        std::max<int64_t>(planner.busyThreads() / (groups * key.workgroup), 1);
    trips = std::clamp(ceilDiv(trips, wanted), kFewTrips / 2, kMostTrips);
  }
  int64_t slices = ceilDiv(shape.k, trips * perTrip);
  key.boundary = boundaryFor(shape.k, trips * perTrip);

  Tensor sums = slices == 1
                    ? result
                    : planner.add({{shape.batch, slices, shape.m * shape.n},
                                   ElementType::F32});
  key.output = sums.type;
  return planner.launch(key,
                        {u32(shape.batch), u32(shape.k), u32(shape.n),
                         u32(slices), u32(trips)},
                        groups * slices, {lhs, rhs, sums},
                        {.flops = shape.flops()}) &&
         (slices == 1 ||
          planReduce(planner, {ReduceOp::Sum, sums, result, /*axis=*/1}));
}

/// Streaming spends an instruction on each product, which for many rows takes
/// longer than reading a large, narrow rhs. A matrix unit does not.
static bool streams(const ProductShape &shape, const DotTypes &types,
                    const Target &target) {
  constexpr int64_t kRowsAtMemorySpeed = 3, kLargeRhs = 1 << 20;
  if (shape.m > MatmulStreamKey::kMaxRows || !isFloat(types.output))
    return false;
  return shape.m <= kRowsAtMemorySpeed || shape.k * shape.n < kLargeRhs ||
         !usesMatrixUnit(shape, types, target);
}

bool tosagpu::planWideMatmul(Planner &planner, const DotProblem &problem) {
  int64_t batch = problem.lhs.shape[0], m = problem.lhs.shape[1],
          k = problem.lhs.shape[2], n = problem.rhs.shape[2];
  Tensor products = planner.add({{batch, m, k, n}, ElementType::I64});
  if (products.bytes() > kMaxTensorBytes) {
    planner.refusals.push_back({Refusal::Reason::Allocation, products.bytes(),
                                kMaxTensorBytes, "its 64-bit products"});
    return false;
  }
  FusionBuilder builder(products.elements());
  auto load = [&](const Tensor &tensor, const Shape &shape) {
    return builder.load(
        tensor, *Layout::dense(tensor.elements()).tiled(shape, products.shape));
  };
  uint32_t a = load(problem.lhs, {batch, m, k, 1});
  uint32_t b = load(problem.rhs, {batch, 1, k, n});
  builder.add(
      {Step::Kind::Apply, ElementType::I64, {a, b}, ElementwiseOp::Mul});
  return planElementwise(planner, builder.fusion, products) &&
         planReduce(planner,
                    {ReduceOp::Sum, products, problem.result, /*axis=*/2});
}

bool tosagpu::planMatmul(Planner &planner, const DotProblem &problem) {
  DotProblem chosen = problem;
  ProductShape shape{chosen.lhs.shape[0], chosen.lhs.shape[1],
                     chosen.rhs.shape[2], chosen.lhs.shape[2]};
  if (streams(shape, chosen.types(), planner.target) &&
      planner.attempt([&] { return planStream(planner, shape, chosen); }))
    return true;

  if (planWarpgroupMatmul(planner, problem, shape))
    return true;

  StoredRows lhs = problem.lhsRows.value_or(StoredRows{problem.lhs}),
             rhs = problem.rhsRows.value_or(StoredRows{problem.rhs});
  // Matrix units load bytes quickly only along k. With enough rows, or runs,
  // turning the rhs first pays.
  constexpr int64_t kRowsWorthTurning = 512;
  if (!rhs.transposed && problem.rhs.type == ElementType::I8 &&
      (problem.constantRhs || shape.m >= kRowsWorthTurning) &&
      usesMatrixUnit(shape, chosen.types(), planner.target)) {
    rhs = {.tensor =
               planner.add({{shape.batch, shape.n, shape.k}, ElementType::I8}),
           .transposed = true};
    if (!planMove(planner, rhs.tensor.shape,
                  {problem.rhs, {shape.k * shape.n, 1, shape.n}}, {rhs.tensor}))
      return false;
  }
  shape.transposed = rhs.transposed;
  chosen.lhs = lhs.tensor;
  chosen.rhs = rhs.tensor;
  return planProduct(
      planner, chosen, shape,
      [&](const Product &product, const auto &sizes, auto &&...rest) {
        return planner.launch(MatmulKey{product, lhs.rank(), rhs.rank()},
                              {sizes, lhs.constants(), rhs.constants()},
                              rest...);
      });
}
