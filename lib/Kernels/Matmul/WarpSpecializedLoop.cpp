//===- WarpSpecializedLoop.cpp - The warp-specialised loop of a product ---===//

#include "Kernels/Matmul/WarpSpecializedLoop.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Common/Math.h"
#include "Kernels/Matmul/Bf16x3Split.h"

using namespace tosagpu;
using namespace tosagpu::ir;

static constexpr uint32_t kWarpsPerGroup = kWarpgroup / kWarp;

static uint32_t productsOf(const Pipeline &pipeline) {
  return pipeline.terms ? TermsKey::kProducts : 1;
}

Ring::Ring(Builder &k, const Pipeline &pipeline,
           const Pipeline::Constants<Value> &c)
    : k(k), pipeline(pipeline), tiling(pipeline.tiling), c(c),
      rhsRows((pipeline.transposed ? tiling.tileN : pipeline.step()) /
              tiling.cluster),
      rhs(k, 1, pipeline.types.rhs, c.rhs, rhsRows),
      memory(k.shared(
          tiling.stages * (tiling.tileM + tiling.tileN) * kTileRowLines, 4)),
      full(k, tiling.stages), empty(k, tiling.stages), turn(k, tiling.teams),
      stepsPerTap(divideCeil(c.depth, pipeline.step())),
      allSteps(stepsPerTap * c.taps * productsOf(pipeline)),
      steps(divideCeil(allSteps, c.slices)),
      down(divideCeil(c.m, tiling.tileM * tiling.cluster)),
      across(divideCeil(c.n, tiling.tileN)),
      cluster(k.workgroupId() / tiling.cluster),
      rank(k.workgroupId() % tiling.cluster),
      rounds(
          divideCeil(down * across * c.batch * c.slices - cluster, c.clusters)),
      lane(k.threadId() % kWarp) {
  k.declarations().cluster = tiling.cluster;
}

Value Ring::lhsLine(Value stage) const {
  return stage * ((tiling.tileM + tiling.tileN) * kTileRowLines);
}

Value Ring::rhsLine(Value stage) const {
  return lhsLine(stage) + tiling.tileM * kTileRowLines;
}

uint32_t Ring::blockLines() const {
  return pipeline.transposed ? 0 : pipeline.step() * kTileRowLines;
}

Job Ring::jobOf(Value round) const {
  Values at =
      unflatten(round * c.clusters + cluster, {down * across, c.slices});
  constexpr uint32_t kBandRows = 2048;
  auto [row, column] = inBands(
      at[0], down, across,
      pipeline.keepsRhs ? 1 : kBandRows / (tiling.tileM * tiling.cluster));
  return {at[2], at[1], (row * tiling.cluster + rank) * tiling.tileM,
          column * tiling.tileN, at[2] * (down * across) + at[0]};
}

void Ring::repeat(Value trips, llvm::function_ref<void(Value)> body) const {
  auto step = [&](Value i, Values none) {
    body(i);
    return none;
  };
  k.fold(trips, {}, step, Unroll::No);
}

std::pair<Value, Value> Ring::termsOf(Value step) const {
  // A digit for each product.
  constexpr uint32_t kLhs = 0x210100, kRhs = 0x012010;
  if (!pipeline.terms)
    return {k.u32(0), k.u32(0)};
  Value digit = step % TermsKey::kProducts * 4;
  return {(kLhs >> digit) & 3, (kRhs >> digit) & 3};
}

/// In a cluster, each workgroup loads its share of the rows for all of them.
void Ring::loadRhs(const Job &job, const Request &request, Value term,
                   Value stage) const {
  Value matrix = term * (c.batch * c.taps) + job.batch + request.tap,
        share = rank * rhsRows;
  auto load = [&](uint32_t block, Value row, Value column) {
    rhs.map.load(
        {memory, rhsLine(stage) + block * blockLines() + share * kTileRowLines},
        rhs.coordinates(matrix, row + share, column), full, stage,
        tiling.cluster > 1);
  };
  if (pipeline.transposed)
    return load(0, job.left, request.depth);
  for (uint32_t block = 0; block < tiling.tileN / pipeline.step(); ++block)
    load(block, request.depth, job.left + block * pipeline.step());
}

void Ring::produce(const BoxMap &lhs, Locator locate) const {
  auto awaitStage = [&](Value position) {
    empty.wait(position % tiling.stages, position / tiling.stages);
    return position % tiling.stages;
  };
  repeat(rounds, [&](Value round) {
    Job job = jobOf(round);
    // A cluster's last tile may lie past the edge. It repeats the one before.
    Value top = min(job.top, (c.m - 1) / tiling.tileM * tiling.tileM);
    repeat(steps, [&](Value i) {
      Value step = job.slice * steps + i;
      auto [lhsTerm, rhsTerm] = termsOf(step);
      Values at = unflatten(min(step, allSteps - 1) / productsOf(pipeline),
                            {stepsPerTap});
      // The last slice's spare steps read zeros from past the end.
      Request request{job.batch, top, at[1],
                      select(step < allSteps, at[0], stepsPerTap) *
                          pipeline.step(),
                      lhsTerm};

      Value position = round * steps + i, stage = awaitStage(position);
      auto fill = [&](bool withRhs) {
        full.arriveExpecting(stage, withRhs ? tiling.stageBytes()
                                            : tiling.tileM * kTileRowBytes);
        lhs.load({memory, lhsLine(stage)}, locate(request), full, stage);
        if (withRhs)
          loadRhs(job, request, rhsTerm, stage);
      };
      if (!pipeline.keepsRhs)
        return fill(/*withRhs=*/true);
      k.when(position < tiling.stages, [&] { fill(/*withRhs=*/true); });
      k.when(position >= tiling.stages, [&] { fill(/*withRhs=*/false); });
    });
  });
  // The signals must last until the other workgroups have sent their last.
  if (tiling.cluster > 1)
    repeat(k.u32(tiling.stages),
           [&](Value i) { awaitStage(rounds * steps + i); });
}

void Ring::startStep(llvm::ArrayRef<GroupSums> blocks, Value position) const {
  Value stage = position % tiling.stages;
  Value group = subgroupId(k) / kWarpsPerGroup % tiling.groups;
  Value rows =
      lhsLine(stage) + group * (tiling.tileM / tiling.groups * kTileRowLines);
  full.wait(stage, position / tiling.stages + 1);

  constexpr uint32_t kParts = kTileRowBytes / kGroupDepthBytes,
                     kPartLines = kTileRowLines / kParts;
  uint32_t rhsPartLines =
      pipeline.transposed ? kPartLines : blockLines() / kParts;
  GroupSums::begin(k);
  for (uint32_t part = 0; part < kParts; ++part)
    for (auto [i, block] : llvm::enumerate(blocks))
      block.multiply(
          memory, rows + (i * kGroupRows * kTileRowLines + part * kPartLines),
          rhsLine(stage) + part * rhsPartLines,
          /*add=*/part > 0 || !pipeline.drain);
  GroupSums::commit(k);
}

void Ring::release(Value position) const {
  k.when(lane < tiling.cluster, [&] {
    if (tiling.cluster == 1)
      empty.arrive(position % tiling.stages);
    else
      empty.arriveAt(position % tiling.stages, lane);
  });
}

Values Ring::multiply(const Job &job, Value round, Value team) const {
  std::vector<GroupSums> blocks;
  for (uint32_t row = 0; row < tiling.tileM / tiling.groups; row += kGroupRows)
    blocks.emplace_back(k, GroupProduct{pipeline.types.lhs, pipeline.types.rhs,
                                        tiling.tileN, blockLines()});
  auto complete = [&](Value position) {
    GroupSums::wait(k, 0);
    release(position);
    Values sums;
    for (const GroupSums &block : blocks)
      sums.append(block.read());
    return sums;
  };
  auto passTurn = [&] {
    if (tiling.teams > 1)
      k.when(lane == 0, [&] { turn.arrive((team + 1) % tiling.teams); });
  };
  // A signal tells only two phases apart, so a team must not wait for a stage
  // that others have yet to use.
  if (tiling.teams > 1)
    turn.wait(team, divideCeil(round, tiling.teams));

  Value first = round * steps;
  if (!pipeline.drain) {
    repeat(steps, [&](Value i) {
      startStep(blocks, first + i);
      GroupSums::wait(k, 1);
      k.when(i > 0, [&] { release(first + i - 1); });
    });
    passTurn();
    return complete(first + steps - 1);
  }

  auto drain = [&](Value i, Values totals) {
    startStep(blocks, first + i);
    auto [lhsTerm, rhsTerm] = termsOf(job.slice * steps + i);
    Value scale = math::powerOfTwo(
        (0 - (lhsTerm + rhsTerm) * TermsKey::kShift).as(Type::I32));
    for (auto [total, sum] : llvm::zip_equal(totals, complete(first + i)))
      total = pipeline.terms ? mulAdd(sum, scale, total) : total + sum;
    return totals;
  };
  Values totals = k.fold(steps, Values(tiling.sumsPerThread(), k.f32(0)), drain,
                         Unroll::No);
  passTurn();
  return totals;
}

void Ring::consume(const SumWriter &writer) const {
  Value team = subgroupId(k) / (tiling.groups * kWarpsPerGroup);
  repeat((rounds + (tiling.teams - 1) - team) / tiling.teams, [&](Value i) {
    Value round = i * tiling.teams + team;
    Job job = jobOf(round);
    writer.write(job, multiply(job, round, team));
  });
  writer.finish();
}

void Ring::run(const BoxMap &lhs, Locator locate, const Output &out) const {
  SumWriter writer(k, pipeline, c, out);
  uint32_t warpsPerTeam = tiling.groups * kWarpsPerGroup,
           loader = tiling.teams * warpsPerTeam;
  Value thread = k.threadId();
  k.when(thread < tiling.stages, [&] {
    full.initialize(thread, 1);
    empty.initialize(thread, warpsPerTeam * tiling.cluster);
  });
  k.when(thread < tiling.teams, [&] { turn.initialize(thread, warpsPerTeam); });
  clusterBarrier(k);
  awaitInputs(k);

  // Registers are dealt out in eights.
  constexpr uint32_t kCoreRegisters = 65536;
  uint32_t consumers = tiling.consumers(),
           initial = kCoreRegisters / tiling.threads() / 8 * 8;
  auto keep = [&](uint32_t registers) {
    if (consumers > 1)
      keepRegisters(k, initial, registers);
  };
  k.when(subgroupId(k) >= loader, [&] {
    keep(initial * (consumers + 1) - tiling.registers() * consumers);
    k.when(subgroupId(k) == loader,
           [&] { k.when(elect(k), [&] { produce(lhs, locate); }); });
  });
  k.when(subgroupId(k) < loader, [&] {
    keep(tiling.registers());
    consume(writer);
  });
}
