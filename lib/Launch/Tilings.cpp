//===- Tilings.cpp - Choosing the tiles of a product ----------------------===//

#include "Launch/Tilings.h"

#include "Kernels/Common/Formats.h"
#include "Launch/Fusion.h"
#include "Launch/Plans.h"

using namespace tosagpu;
using enum ElementType;

DotTypes DotProblem::types() const {
  DotTypes types{lhs.type, rhs.type, result.type, lhsZeroPoint.has_value(),
                 rhsZeroPoint.has_value()};
  if (bias) {
    types.bias = bias->elements() == 1 ? Bias::Scalar : Bias::PerColumn;
    types.biasType = bias->type;
  }
  return types;
}

llvm::SmallVector<Tensor> DotProblem::buffers() const {
  llvm::SmallVector<Tensor> all{lhs, rhs};
  for (const std::optional<Tensor> &extra : {lhsZeroPoint, rhsZeroPoint, bias})
    if (extra)
      all.push_back(*extra);
  all.push_back(result);
  return all;
}

int64_t tosagpu::tilesOf(const ProductShape &shape, const Tiling &tiling) {
  return shape.batch * ceilDiv(shape.m, tiling.tileM) *
         ceilDiv(shape.n, tiling.tileN);
}

bool tosagpu::fills(const ProductShape &shape, const Tiling &tiling,
                    const Target &target) {
  // With fewer, compiling a large tile takes longer than it can save.
  constexpr uint32_t kFewTiles = 48;
  int64_t tiles = tilesOf(shape, tiling);
  return tiles >= std::max(target.computeUnits * 3 / 4, kFewTiles) &&
         tiles * tiling.tileM * tiling.tileN <
             2 * shape.batch * shape.m * shape.n;
}

static bool drains(const ProductShape &shape, const DotTypes &types) {
  return types.output == F32 && shape.k > Product::kDrainPeriod;
}

std::vector<MatrixUnit> tosagpu::matrixUnitsFor(const DotTypes &types,
                                                const Target &target) {
  std::vector<MatrixUnit> units = target.matrixUnits;
  std::erase_if(units, [&](const MatrixUnit &unit) {
    return unit.operand != types.matrixOperand(target.features);
  });
  llvm::sort(units, [](const MatrixUnit &a, const MatrixUnit &b) {
    return std::tuple(a.m * a.n * a.k, a.m, a.n) >
           std::tuple(b.m * b.n * b.k, b.m, b.n);
  });
  return units;
}

/// From large to small.
static std::vector<Tiling> matrixTilings(const ProductShape &shape,
                                         const DotTypes &types,
                                         const MatrixUnit &unit,
                                         uint32_t subgroupSize) {
  uint32_t line = std::min({16 / byteSize(unit.operand), unit.n, unit.k});
  std::vector<Tiling> tilings;
  // Fragments per subgroup, which registers bound; subgroups; fragments along
  // k. A step waits for memory however small it is, so small tiles take deep
  // ones.
  auto add = [&](uint32_t down, uint32_t across, uint32_t workersM,
                 uint32_t workersN, uint32_t deepest) {
    for (uint32_t depth = deepest; depth >= 2; depth /= 2)
      if (depth == 2 || shape.k >= 4 * depth * unit.k)
        tilings.push_back({down * workersM * unit.m, across * workersN * unit.n,
                           depth * unit.k, workersM, workersN,
                           workersM * workersN * subgroupSize, line, unit.m,
                           unit.n, unit.k});
  };
  if (shape.m <= unit.m) {
    // So flat a tile only streams its rhs, and needs many bytes in flight.
    constexpr int64_t kLongK = 1024;
    add(1, 2, 1, 4, /*deepest=*/2);
    if (isFloat(types.rhs) && shape.k >= kLongK)
      tilings.back().prefetch = 4 / byteSize(types.rhs);
    return tilings;
  }
  // A short k is bound by memory, and then more workgroups matter more than
  // reuse. Draining and zero points take fragments of their own.
  constexpr int64_t kShortK = 128;
  if (shape.k > kShortK &&
      (drains(shape, types) || types.lhsZeroPoint || types.rhsZeroPoint)) {
    add(4, 2, 2, 4, /*deepest=*/4);
    // A core holds only one such workgroup, so no other hides its loads.
    if (isFloat(types.rhs) && shape.k >= 4 * kShortK)
      tilings.front().prefetch = 2;
  } else if (shape.k > kShortK) {
    add(4, 4, 2, 2, /*deepest=*/2);
  }
  add(2, 4, 4, 1, /*deepest=*/2);
  add(2, 2, 2, 2, /*deepest=*/4);
  add(1, 1, 2, 2, /*deepest=*/8);
  return tilings;
}

static std::vector<Tiling> registerTilings(const DotTypes &types) {
  std::vector<Tiling> tilings{{64, 64, 16, 16, 8, 128},
                              {32, 32, 16, 16, 8, 128}};
  // Wide sums take two registers each.
  if (types.output != I64)
    tilings.insert(tilings.begin(),
                   {{128, 128, 32, 16, 16, 256}, {128, 128, 16, 16, 16, 256}});
  return tilings;
}

/// Three stages hide a copy behind two steps. A fourth is worth its memory
/// while two workgroups still fit a core.
static Tiling withCopies(const ProductShape &shape, const DotTypes &types,
                         const Tiling &tiling) {
  constexpr int64_t kStagedBytes = 64 << 10;
  int64_t bytes =
      int64_t{tiling.tileM + tiling.tileN} * tiling.tileK * byteSize(types.lhs);
  return tiling.copied(std::min(std::clamp<int64_t>(kStagedBytes / bytes, 3, 4),
                                ceilDiv(shape.k, tiling.tileK) + 1));
}

/// A large tile reuses each operand more, but only while there are tiles for
/// most cores, and they are mostly inside the product.
static std::vector<Tiling> tilingsFor(const ProductShape &shape,
                                      const DotTypes &types,
                                      const Target &target) {
  std::vector<Tiling> all;
  auto append = [&](std::vector<Tiling> tilings) {
    uint32_t smallest = tilings.back().tileM;
    std::erase_if(tilings, [&](const Tiling &tiling) {
      return !(fills(shape, tiling, target) || tiling.tileM == smallest) ||
             Product{types, tiling}.flaw(target.features);
    });
    if (target.features.sm)
      for (const Tiling &tiling : tilings)
        all.push_back(withCopies(shape, types, tiling));
    llvm::append_range(all, tilings);
  };
  for (const MatrixUnit &unit : matrixUnitsFor(types, target))
    append(matrixTilings(shape, types, unit, target.features.subgroupSize));
  append(registerTilings(types));
  return all;
}

bool tosagpu::usesMatrixUnit(const ProductShape &shape, const DotTypes &types,
                             const Target &target) {
  return tilingsFor(shape, types, target).front().cooperative();
}

/// Adding slices costs about as much as four steps. Each slice also writes a
/// tile of sums, which should be small beside the operands that it reads.
static int64_t stepsPerSlice(const Planner &planner, const ProductShape &shape,
                             const Tiling &tiling) {
  constexpr int64_t kFewSteps = 12, kFewSlices = 2;
  int64_t steps = ceilDiv(shape.k, tiling.tileK);
  int64_t slices = std::min(
      planner.busyThreads() / 2 / (tilesOf(shape, tiling) * tiling.workgroup),
      shape.k / (int64_t{8} * std::min(tiling.tileM, tiling.tileN)));
  if (steps > kFewSteps && slices > kFewSlices)
    steps = std::max(ceilDiv(steps, slices), kFewSteps / 4);
  return std::min(steps, kMostTrips);
}

/// Within one dispatch, the slices of a tile are added by a single workgroup,
/// or queue for the same addresses. That saves a barrier, which pays for few.
static Combine combineFor(const Planner &planner, int64_t workgroups,
                          ElementType result) {
  if (workgroups > int64_t{2} * planner.target.computeUnits)
    return Combine::Later;
  return result == I32 && !planner.epilogue ? Combine::Atomic
                                            : Combine::LastArrival;
}

bool tosagpu::planZeros(Planner &planner, const Tensor &tensor) {
  FusionBuilder builder(tensor.elements());
  builder.number(tensor.type, 0);
  return planElementwise(planner, builder.fusion, tensor);
}

static bool planTiles(Planner &planner, const DotProblem &problem,
                      const ProductShape &shape, const Tiling &tiling,
                      ProductLauncher launch) {
  int64_t steps = stepsPerSlice(planner, shape, tiling);
  int64_t slices = ceilDiv(shape.k, steps * tiling.tileK),
          tiles = tilesOf(shape, tiling);
  Combine combine =
      slices == 1 ? Combine::Later
                  : combineFor(planner, tiles * slices, problem.result.type);

  Product product{problem.types(),
                  tiling,
                  shape.transposed,
                  /*drain=*/tiling.cooperative() &&
                      drains(shape, problem.types()),
                  alignmentOf(shape.run, tiling.line),
                  alignmentOf(shape.n, tiling.line),
                  std::max(boundaryFor(shape.m, tiling.tileM),
                           boundaryFor(shape.n, tiling.tileN)),
                  boundaryFor(shape.k, tiling.tileK),
                  combine};
  llvm::SmallVector<Tensor> buffers = problem.buffers();
  auto multiply = [&] {
    return launch(product,
                  {u32(shape.batch), u32(shape.m), u32(shape.n), u32(shape.k),
                   u32(steps)},
                  tiles * slices, buffers,
                  {.subgroups = tiling.cooperative(), .flops = shape.flops()});
  };
  if (slices == 1)
    return multiply();

  ElementType sum = wideType(problem.result.type);
  switch (combine) {
  case Combine::Later:
    product.types.output = sum;
    buffers.back() =
        planner.add({{shape.batch, slices, shape.m * shape.n}, sum});
    return multiply() && planReduce(planner, {ReduceOp::Sum, buffers.back(),
                                              problem.result, /*axis=*/1});
  case Combine::LastArrival: {
    Tensor parked =
        planner.add({{tiles, slices, tiling.tileM, tiling.tileN}, sum});
    Tensor counters = planner.add({{tiles}, I32});
    buffers.insert(buffers.end() - 1, {parked, counters});
    return planZeros(planner, counters) && multiply();
  }
  case Combine::Atomic:
    return planZeros(planner, problem.result) && multiply();
  }
  llvm_unreachable("unknown way to combine");
}

bool tosagpu::planProduct(Planner &planner, const DotProblem &problem,
                          const ProductShape &shape, ProductLauncher launch) {
  return llvm::any_of(tilingsFor(shape, problem.types(), planner.target),
                      [&](const Tiling &tiling) {
                        return planner.attempt([&] {
                          return planTiles(planner, problem, shape, tiling,
                                           launch);
                        });
                      });
}
