//===- Matmul.cpp - Batched matmul ----------------------------------------===//

#include "Kernels/Matmul/Matmul.h"

#include "Kernels/Matmul/MatmulWarpgroup.h"
#include "Kernels/Matmul/TiledGemm.h"
#include "Kernels/Move/Move.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *MatmulKey::whyInvalid(const Features &features) const {
  if (std::max(lhsRank, rhsRank) > kMaxRank)
    return "a walk has at most 6 axes";
  if (const char *reason = gemm.whyInvalid(features); reason || !narrow.run)
    return reason;
  const Tiling &t = gemm.tiling;
  return t.isAsync() || t.rhsFragments
             ? "only threads that stage weights can dequantise them"
             : narrow.whyInvalid(gemm.types, t.line,
                                 gemm.transposed ? t.tileK : t.line);
}

void MatmulKey::build(Builder &k, const Constants<Value> &constants,
                      const Output &out) const {
  const Gemm::Constants<Value> &c = constants.gemm;
  TiledGemm tiled(k, gemm, c, out);
  StoredMatrix lhs(Input(k, 0, gemm.types.lhs),
                   {gemm.tiling.line, gemm.alignmentK}, tiled.batch * c.m, c.k,
                   constants.lhs);
  if (!narrow.run)
    return tiled.run(lhs, tiled.storedRhs(constants.rhs));
  tiled.run(lhs,
            DequantizedMatrix(k, narrow, constants.dequantize, gemm.tiling.line,
                              tiled.batch * (gemm.transposed ? c.n : c.k),
                              gemm.transposed ? c.k : c.n));
}

std::vector<MatmulKey> MatmulKey::variants() {
  std::vector<MatmulKey> keys;
  for (const Gemm &gemm : Gemm::variants())
    keys.push_back({gemm});
  keys.push_back({keys.front().gemm, /*lhsRank=*/2, /*rhsRank=*/3});
  for (const WeightFormat &format : WeightFormat::variants())
    for (const Tiling &tiling : {Tiling{32, 32, 16, 16, 8, 128, 4},
                                 Tiling{64, 64, 32, 2, 2, 128, 8, 16, 16, 16}})
      keys.push_back({.gemm = {{ElementType::F16, ElementType::F16},
                               tiling,
                               /*transposed=*/true},
                      .narrow = {format, 16, 16}});
  return keys;
}

/// Matrix units load bytes quickly only along k (481 TOP/s against 270), and
/// packed arithmetic needs that order. A transposed copy of the rhs pays for
/// enough rows, or if it is a constant.
static bool isWorthTransposing(const GemmProblem &problem,
                               const GemmShape &shape, const Target &target) {
  constexpr int64_t kRowsForMatrixUnits = 512, kRowsForPacking = 32;
  bool onUnits = problem.rhs.type == ElementType::I8 &&
                 !matrixUnitsFor(problem.types(), target).empty();
  return !problem.rhsRows.transposed &&
         (onUnits || packingFor(problem, target) != Packing::None) &&
         (problem.rhs.origin == Tensor::Origin::Constant ||
          shape.m >= (onUnits ? kRowsForMatrixUnits : kRowsForPacking));
}

Candidates tosagpu::matmulCandidates(Planner &planner, GemmProblem problem,
                                     const GemmShape &shape) {
  Candidates candidates = matmulWarpgroupCandidates(planner, problem, shape);

  Candidate preparation;
  if (const Tensor &rhs = problem.rhs;
      isWorthTransposing(problem, shape, planner.target)) {
    Tensor copy = planner.add({{shape.batch, shape.n, shape.k}, rhs.type});
    problem.rhsRows = {.tensor = copy, .transposed = true};
    preparation = planner.best(moveCandidates(
        planner, copy.shape, {rhs, {shape.k * shape.n, 1, shape.n}}, {copy}));
  }
  if (const std::optional<Weights> &narrow = problem.narrow) {
    problem.rhsRows = {.tensor = narrow->inputs[0],
                       .transposed = narrow->transposed};
    preparation = narrow->preparation;
  }
  auto launch = [&](const Gemm &gemm, const auto &sizes, uint64_t workgroups,
                    llvm::ArrayRef<Tensor> buffers, LaunchOptions options) {
    const StoredRows &lhs = problem.lhsRows, &rhs = gemm.tiling.rhsFragments
                                                        ? StoredRows{}
                                                        : problem.rhsRows;
    MatmulKey key{gemm, lhs.rank(), rhs.rank()};
    MatmulKey::Constants<uint32_t> constants{sizes, lhs.constants(),
                                             rhs.constants()};
    if (const Tiling &t = gemm.tiling; problem.narrow) {
      key.narrow = NarrowRhs::of(problem.narrow->format,
                                 rhs.transposed ? shape.k : shape.n, t.line,
                                 rhs.transposed ? t.tileK : t.line);
      key.narrow.addWork(options.work, int64_t{t.tileN} * t.tileK);
      if (t.cooperative())
        options.work.engine = Engine::MmaDecode;
      constants.dequantize = problem.narrow->constants;
    }
    return planner.launch(key, constants, workgroups, buffers, options);
  };
  for (const Candidate &tiled :
       tiledGemmCandidates(planner, problem, shape, launch))
    candidates.push_back(preparation + tiled);
  return candidates;
}
