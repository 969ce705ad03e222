//===- Fusion.cpp - Building and launching expressions --------------------===//

#include "Launch/Fusion.h"

using namespace tosagpu;
using Kind = Step::Kind;

uint32_t FusionBuilder::add(const Step &step) {
  fusion.expression.steps.push_back(step);
  return fusion.expression.steps.size() - 1;
}

uint32_t FusionBuilder::load(const Tensor &tensor, const Layout &layout,
                             bool perRow) {
  Walk walk = layout.walk();
  Step step{.kind = Kind::Load, .type = tensor.type, .perRow = perRow};
  uint32_t group = kMaxLine;
  while (group > 1 && accessFor(walk, 0, layout.offset, group) == Access::Each)
    group /= 2;
  step.access = accessFor(walk, 0, layout.offset, group);
  if (step.access != Access::Linear) {
    step.group = group;
    step.rank = walk.size();
    fusion.constants.append(layout.constants());
  }
  fusion.inputs.push_back(tensor);
  return add(step);
}

uint32_t FusionBuilder::store(const Layout &layout) {
  fusion.constants.append(layout.constants());
  return add({.kind = Kind::Store,
              .type = fusion.expression.resultType(),
              .operands = {u32(fusion.expression.steps.size() - 1)},
              .access = Access::Run,
              .group = layout.run(),
              .rank = u32(layout.walk().size())});
}

uint32_t FusionBuilder::table(const Tensor &tensor) {
  fusion.inputs.push_back(tensor);
  return add({Kind::Table, tensor.type});
}

uint32_t FusionBuilder::number(ElementType type, uint64_t bits) {
  fusion.constants.push_back(llvm::Lo_32(bits));
  if (byteSize(type) == 8)
    fusion.constants.push_back(llvm::Hi_32(bits));
  return add({Kind::Number, type});
}

uint32_t FusionBuilder::as(ElementType type, uint32_t step) {
  if (fusion.expression.steps[step].type == type)
    return step;
  return add({Kind::Apply, type, {step}, ElementwiseOp::Cast});
}

static llvm::SmallVector<Tensor> operandsOf(const Fusion &fusion,
                                            const Tensor &result) {
  llvm::SmallVector<Tensor> operands = fusion.inputs;
  operands.push_back(result);
  return operands;
}

/// Broadcast operands stay in the cache, so only the others decide.
static uint32_t lineOf(const Fusion &fusion, const Tensor &result) {
  llvm::SmallVector<ElementType> streamed{result.type};
  for (const Tensor &input : fusion.inputs)
    if (input.elements() >= fusion.constants[0])
      streamed.push_back(input.type);
  return std::min(lineFor(streamed), 32 / fusion.expression.widestBytes());
}

static LaunchOptions optionsFor(const Fusion &fusion) {
  auto computes = [](const Step &step) { return !step.operands.empty(); };
  return {.flops = uint64_t{fusion.constants[0]} *
                   llvm::count_if(fusion.expression.steps, computes)};
}

bool tosagpu::planElementwise(Planner &planner, const Fusion &fusion,
                              const Tensor &result) {
  int64_t count = result.elements();
  ElementwiseKey key{fusion.expression,
                     mappingFor(count, lineOf(fusion, result),
                                fusion.expression.widestBytes(),
                                planner.workgroupSize())};
  return planner.launch(key, {fusion.constants},
                        workgroupsFor(count, key.mapping),
                        operandsOf(fusion, result), optionsFor(fusion));
}

/// Where lines run across rows, a workgroup takes at least so many of those.
static constexpr int64_t kFewestAcross = 8;
/// The loops of two dozen passes then stay within the cap of some drivers.
static constexpr int64_t kMostTripsAPass = kMostTrips / 8;
static constexpr uint32_t kUsualPerThread = 16;

bool tosagpu::suitOneDispatch(const RowShape &rows, const Target &target) {
  constexpr int64_t kLongest = kMostTripsAPass * 128 * kUsualPerThread,
                    kMostWhileCoresIdle = 1 << 16;
  int64_t together = std::min(rows.inner, kFewestAcross);
  return rows.length * together <= kMostWhileCoresIdle ||
         (rows.length <= kLongest &&
          2 * rows.rows() / together >= target.computeUnits);
}

namespace {

struct RowPlanner {
  Planner &planner;
  const Fusion &fusion;
  const RowShape &rows;
  const Tensor &result;

  bool across() const { return rows.inner > 1; }
  /// The lines that one team goes through, and how many teams there are.
  int64_t linesOf(const RowKey &key) const {
    return across() ? rows.length : ceilDiv(rows.length, key.line);
  }
  int64_t teamsOf(const RowKey &key) const {
    return across() ? rows.rows() / key.line : rows.rows();
  }

  /// A team across rows takes its threads from the neighbours that keep loads
  /// consecutive. Those cover a sector of memory, unless that idles cores.
  uint32_t largestTeam(const RowKey &key) const {
    int64_t sector = int64_t{2} * lineOf(fusion, result);
    int64_t together = rows.rows() / sector >= planner.target.computeUnits
                           ? sector
                           : kFewestAcross;
    uint32_t neighbours = powerOfTwoFor(
        ceilDiv(std::min(rows.inner, together), key.line), key.workgroup);
    return powerOfTwoFor(linesOf(key), key.workgroup / neighbours);
  }

  RowKey keyFor(uint32_t line, uint32_t workgroup) const {
    return {.expression = fusion.expression,
            .perRow = result.elements() == rows.rows(),
            .line = line,
            .alignment = across() ? line : alignmentOf(rows.length, line),
            .workgroup = workgroup,
            .across = across()};
  }

  /// Smaller teams combine sooner, and larger ones make up for few rows.
  RowKey held(uint32_t line) const {
    RowKey key = keyFor(line, planner.workgroupSize());
    int64_t wanted = across()
                         ? ceilDiv(rows.length, RowKey::kMostPerThread / line)
                         : rows.length / kUsualPerThread;
    key.team = powerOfTwoFor(
        std::max(wanted, planner.busyThreads() / teamsOf(key) / 4),
        largestTeam(key));
    key.depth = ceilDiv(linesOf(key), key.team);
    return key;
  }

  /// A large team leaves few rows in flight, which then stay in the cache.
  RowKey reread(uint32_t line, uint32_t workgroup) const {
    // Unaligned lines move word by word, which neighbours had better share.
    if (!across())
      line = std::clamp(4 / byteSize(result.type),
                        alignmentOf(rows.length, line), line);
    RowKey key = keyFor(line, workgroup);
    key.reread = true;
    int64_t lines = linesOf(key);
    key.team = powerOfTwoFor(across() ? planner.busyThreads() / teamsOf(key)
                                      : workgroup,
                             largestTeam(key));
    key.team = std::max(
        key.team,
        powerOfTwoFor(ceilDiv(lines, kMostTripsAPass * kUsualPerThread / line),
                      workgroup));
    int64_t trips = std::min(ceilDiv(lines, key.team * kUsualPerThread / line),
                             kMostTripsAPass);
    key.depth = ceilDiv(lines, key.team * trips);
    return key;
  }

  bool launch(RowKey key) const {
    key.boundary = boundaryFor(rows.length, int64_t{key.team} * key.depth *
                                                (across() ? 1 : key.line));
    LaunchOptions options = optionsFor(fusion);
    options.subgroups = key.team > 1;
    return planner.launch(key,
                          {u32(rows.length), fusion.constants, u32(rows.inner)},
                          ceilDiv(teamsOf(key) * key.team, key.workgroup),
                          operandsOf(fusion, result), options);
  }

  bool launchWith(uint32_t line) const {
    if (RowKey key = held(line); key.depth * line <= RowKey::kMostPerThread)
      return launch(key);
    uint32_t usual = planner.workgroupSize(),
             largest =
                 std::min(llvm::bit_floor(planner.target.maxWorkgroupSize),
                          kMaxWorkgroup);
    return (largest > usual && launch(reread(line, largest))) ||
           launch(reread(line, usual));
  }
};

} // namespace

bool tosagpu::planRows(Planner &planner, const Fusion &fusion,
                       const RowShape &rows, const Tensor &result) {
  RowPlanner work{planner, fusion, rows, result};
  Vectorization line = Vectorization().atMost(lineOf(fusion, result));
  if (!work.across())
    return work.launchWith(line.covering(rows.length).length());
  // Each place in a line has a state of its own, in shared memory too.
  constexpr uint32_t kMostStates = 4;
  uint32_t widest = line.atMost(kMostStates).dividing(rows.inner).length();
  return work.launchWith(widest) || (widest > 1 && work.launchWith(1));
}
