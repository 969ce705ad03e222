//===- PlanReduce.cpp - Launching reductions ------------------------------===//

#include "Launch/Plans.h"

using namespace tosagpu;

/// Fills in how the threads share [outer, axis, inner], and returns how many
/// teams one slice of the axis takes.
static int64_t shareOut(const Planner &planner, ReduceKey &key,
                        llvm::ArrayRef<int64_t> shape) {
  constexpr uint32_t kDepth = 4;
  int64_t outer = shape[0], axis = shape[1], inner = shape[2];
  bool rows = inner == 1;
  key.strategy = rows ? ReduceStrategy::Rows : ReduceStrategy::Columns;
  key.workgroup = planner.workgroupSize();

  // Along columns each element of a line has a state of its own.
  uint32_t mostStates = key.op == ReduceOp::Argmax ? 4 : 8;
  int64_t along = rows ? axis : inner;
  key.line = Vectorization()
                 .within(16, key.input)
                 .atMost(32 / key.prologue.widestBytes())
                 .atMost(rows ? kMaxLine : mostStates)
                 .covering(along)
                 .length();
  key.alignment = alignmentOf(along, key.line);

  int64_t steps = rows ? ceilDiv(axis, key.line) : axis;
  int64_t teams = outer * (rows ? 1 : ceilDiv(inner, key.line));
  // A row's team keeps loads consecutive, so it always pays. A column's only
  // adds threads, and takes them from the neighbours that keep loads so.
  uint32_t widest =
      key.workgroup / (rows ? 1 : powerOfTwoFor(ceilDiv(inner, key.line), 32));
  key.team = powerOfTwoFor(ceilDiv(steps, kDepth), widest);
  if (!rows)
    key.team = powerOfTwoFor(ceilDiv(planner.busyThreads(), teams), key.team);
  key.depth = powerOfTwoFor(ceilDiv(steps, key.team), kDepth);
  return teams;
}

/// `indices` is given when an argmax finishes what its slices found.
static bool planStage(Planner &planner, ReduceKey key, const Tensor &input,
                      const std::optional<Tensor> &indices,
                      const Tensor &result, const Fusion &prologue = {}) {
  int64_t outer = input.shape[0], axis = input.shape[1], inner = input.shape[2];
  key.input = input.type;
  key.prologue = prologue.expression;
  int64_t teams = shareOut(planner, key, input.shape);
  int64_t perTrip = key.team * key.depth * (inner == 1 ? key.line : 1);
  int64_t trips = ceilDiv(axis, perTrip);

  // A second dispatch costs about as much as eight trips.
  constexpr int64_t kFewTrips = 8;
  if (!indices && trips > kFewTrips) {
    int64_t wanted = ceilDiv(2 * planner.busyThreads(), teams * key.team);
    trips = std::min(std::max<int64_t>(ceilDiv(trips, wanted), 2), kMostTrips);
  }
  int64_t slices = ceilDiv(axis, trips * perTrip);
  key.boundary = boundaryFor(axis, trips * perTrip);

  bool argmax = key.op == ReduceOp::Argmax;
  llvm::SmallVector<Tensor> operands{input};
  if (!key.prologue.empty())
    operands = prologue.inputs;
  size_t reads = operands.size();
  if (indices) {
    key.phase = ArgmaxPhase::Final;
    operands.push_back(*indices);
  }
  ReduceKey rest = key;
  std::optional<Tensor> partialIndices;
  if (slices == 1) {
    operands.push_back(result);
  } else {
    operands.push_back(
        planner.add({{outer, slices, inner}, key.partialType()}));
    if (argmax) {
      key.phase = ArgmaxPhase::Partial;
      partialIndices = operands.emplace_back(
          planner.add({{outer, slices, inner}, ElementType::I32}));
    }
  }
  key.output = operands.back().type;

  ReduceKey::Constants<uint32_t> constants{u32(outer), u32(axis),
                                           u32(inner), u32(slices),
                                           u32(trips), prologue.constants};
  return planner.launch(
             key, constants, ceilDiv(teams * slices * key.team, key.workgroup),
             operands,
             {.subgroups = key.team > 1, .flops = u32(input.elements())}) &&
         (slices == 1 ||
          planStage(planner, rest, operands[reads], partialIndices, result));
}

bool tosagpu::planReduce(Planner &planner, const ReduceProblem &problem) {
  auto [outer, axis, inner] =
      RowShape::along(problem.input.shape, problem.axis);
  Tensor input = problem.input.withShape({outer, axis, inner});
  return planStage(planner, {problem.op, problem.ignoreNan}, input,
                   std::nullopt, problem.result, problem.prologue);
}
