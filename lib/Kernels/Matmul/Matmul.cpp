//===- Matmul.cpp - Batched matmul ----------------------------------------===//

#include "Kernels/Matmul/Matmul.h"

#include "Kernels/Matmul/MatmulDot.h"
#include "Kernels/Matmul/MatmulStream.h"
#include "Kernels/Matmul/MatmulWarpgroup.h"
#include "Kernels/Matmul/TiledGemm.h"
#include "Kernels/Move/Move.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

void MatmulKey::build(Builder &k, const Constants<Value> &constants,
                      const Output &out) const {
  const Gemm::Constants<Value> &c = constants.gemm;
  TiledGemm tiled(k, gemm, c, out);
  tiled.run(StoredMatrix(Input(k, 0, gemm.types.lhs),
                         {gemm.tiling.line, gemm.alignmentK}, tiled.batch * c.m,
                         c.k, constants.lhs),
            tiled.storedRhs(constants.rhs));
}

std::vector<MatmulKey> MatmulKey::variants() {
  std::vector<MatmulKey> keys;
  for (const Gemm &gemm : Gemm::variants())
    keys.push_back({gemm});
  keys.push_back({keys.front().gemm, /*lhsRank=*/2, /*rhsRank=*/3});
  return keys;
}

Candidates tosagpu::storedGemmCandidates(Planner &planner, GemmProblem problem,
                                         const GemmShape &shape) {
  Candidates candidates = matmulWarpgroupCandidates(planner, problem, shape);

  // Matrix units load bytes quickly only along k: 481 TOP/s against 270.
  // Transposing the rhs first pays for many rows, or if it is a constant.
  constexpr int64_t kRowsWorthTransposing = 512;
  Candidate transposing;
  if (const Tensor &rhs = problem.rhs;
      rhs.type == ElementType::I8 && !problem.rhsRows.transposed &&
      (rhs.origin == Tensor::Origin::Constant ||
       shape.m >= kRowsWorthTransposing) &&
      !matrixUnitsFor(problem.types(), planner.target).empty()) {
    Tensor copy = planner.add({{shape.batch, shape.n, shape.k}, rhs.type});
    problem.rhsRows = {.tensor = copy, .transposed = true};
    transposing = planner.best(moveCandidates(
        planner, copy.shape, {rhs, {shape.k * shape.n, 1, shape.n}}, {copy}));
  }
  const StoredRows &lhs = problem.lhsRows, &rhs = problem.rhsRows;
  auto launch = [&](const Gemm &gemm, const auto &sizes, auto &&...rest) {
    return planner.launch(MatmulKey{gemm, lhs.rank(), rhs.rank()},
                          {sizes, lhs.constants(), rhs.constants()}, rest...);
  };
  for (const Candidate &tiled :
       tiledGemmCandidates(planner, problem, shape, launch))
    candidates.push_back(transposing + tiled);
  return candidates;
}

Candidates tosagpu::matmulCandidates(Planner &planner,
                                     const GemmProblem &problem) {
  const Shape &lhs = problem.lhs.shape;
  GemmShape shape{lhs[0], lhs[1], problem.rhs.shape[2], lhs[2]};
  Candidates candidates;
  // A GEMV reads its weights in the order in which they are stored.
  bool isGemv =
      shape.m <= MatmulStreamKey::kMaxRows && isFloat(problem.result.type);
  if (isGemv && problem.rhsRows.transposed && !problem.rhsRows.starts) {
    candidates = matmulDotCandidates(planner, problem, shape);
    // The cost model has not been fitted to it, and would prefer tiles that
    // take up to twice as long. Those win only with more rows, or by split-K.
    constexpr int64_t kFewRows = 4, kLongestK = 1 << 15;
    if (shape.m <= kFewRows && shape.k <= kLongestK)
      return candidates;
  } else if (isGemv) {
    candidates = matmulStreamCandidates(planner, problem, shape);
  }
  llvm::append_range(candidates, storedGemmCandidates(planner, problem, shape));
  return candidates;
}
