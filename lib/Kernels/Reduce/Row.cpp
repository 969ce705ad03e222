//===- Row.cpp - An expression, row by row --------------------------------===//

#include "Kernels/Reduce/Row.h"

#include "Kernels/Common/Evaluator.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Common/RowShare.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *RowKey::whyInvalid() const {
  if (const char *reason = expression.whyInvalid(ExpressionUse::Row))
    return reason;
  if (const char *reason =
          whyInvalidLines(line, alignment, workgroup, expression.widestBytes()))
    return reason;
  if (!isPowerOfTwoUpTo(groupSize, workgroup) || unroll < 1 ||
      unroll > kMaxPerThread / line)
    return "group_size must be a power of two, and each thread hold 1 to 64 "
           "elements";
  return across && alignment != line ? "lines across rows must be aligned"
                                     : nullptr;
}

namespace {

/// One thread's part in a row, or in a line of rows. States and totals have a
/// value for each of those rows.
class RowWork {
public:
  RowWork(Builder &k, const RowKey &key, const RowKey::Constants<Value> &c);

  void runHeld() const;
  void runInPasses() const;

private:
  RowShare shareOf(Value iteration) const;
  Values evaluate(const Expression &expression, const RowShare &share,
                  Reducer reduce) const;
  Values identity(const Step &step) const {
    return Values(width, monoidOf(step).identity(k)[0]);
  }
  Values absorb(const RowShare &share, const Step &step, Values state,
                llvm::ArrayRef<Value> values) const;
  /// Completes the reductions at the steps `pending`, in one reading.
  void pass(llvm::ArrayRef<size_t> pending, std::vector<Values> &totals) const;
  void store(const RowShare &share, llvm::ArrayRef<Value> results) const;

  Value iterations() const { return divideCeil(c.length, piece); }

  Builder &k;
  const RowKey &key;
  const RowKey::Constants<Value> &c;
  Evaluator evaluator;
  ThreadGroup group;
  /// A line, and how much of one row it holds.
  Line line, along;
  /// The rows in a line, and how much of each a thread group holds at a time.
  uint32_t width, piece;
  /// The first row, as [outer, inner] and as one number.
  Value outer, column, row;
  Value stores;
};

} // namespace

RowWork::RowWork(Builder &k, const RowKey &key,
                 const RowKey::Constants<Value> &c)
    : k(k), key(key), c(c), evaluator{k, key.expression, c.expression},
      group{key.groupSize, key.across ? key.workgroup / key.groupSize : 1},
      line{key.line, key.alignment}, along(key.across ? Line{} : line),
      width(key.across ? key.line : 1),
      piece(key.groupSize * key.unroll * along.length) {
  Value rows = evaluator.count() / c.length, first = group.index(k) * width;
  // Spare threads repeat the last row, since they must reach the barriers.
  outer = row = min(first, rows - width);
  stores = first < rows;
  if (key.across) {
    Values at = unflatten(row, {c.inner});
    column = at[0];
    outer = at[1];
  }
}

RowShare RowWork::shareOf(Value iteration) const {
  uint32_t ragged = key.boundary == Boundary::Masked ? key.unroll : 0;
  return {k, group, along, c.length, iteration * piece, key.unroll, ragged};
}

Values RowWork::evaluate(const Expression &expression, const RowShare &share,
                         Reducer reduce) const {
  Values firsts = share.firsts(outer);
  if (key.across)
    for (Value &first : firsts)
      first = first * c.inner + column;
  return Evaluator{k, expression, c.expression}.evaluate(
      {firsts, line, {}, row, reduce, key.across});
}

Values RowWork::absorb(const RowShare &share, const Step &step, Values state,
                       llvm::ArrayRef<Value> values) const {
  for (uint32_t i = 0; i < width; ++i) {
    Values ofRow;
    for (size_t j = i; j < values.size(); j += width)
      ofRow.push_back(values[j]);
    state[i] = share.absorb(monoidOf(step), {state[i]}, ofRow)[0];
  }
  return state;
}

void RowWork::store(const RowShare &share,
                    llvm::ArrayRef<Value> results) const {
  Output output = evaluator.output();
  if (key.perRow)
    return k.when(stores & (group.member(k) == 0), [&] {
      output.store(row, {width}, results.take_front(width));
    });
  bool masked = key.boundary == Boundary::Masked;
  for (uint32_t d = 0; d < key.unroll; ++d) {
    Value place = share.columns[d];
    llvm::ArrayRef<Value> values = results.slice(d * key.line, key.line);
    k.when(masked ? stores & (place < c.length) : stores, [&] {
      if (key.across)
        output.store((outer * c.length + place) * c.inner + column, line,
                     values);
      else
        output.storeInRow(row * c.length, place, c.length, line, values);
    });
  }
}

void RowWork::runHeld() const {
  RowShare share = shareOf(k.u32(0));
  auto reduce = [&](const Step &step, llvm::ArrayRef<Value> values) {
    return monoidOf(step).total(k, group,
                                absorb(share, step, identity(step), values));
  };
  store(share, evaluate(key.expression, share, reduce));
}

void RowWork::pass(llvm::ArrayRef<size_t> pending,
                   std::vector<Values> &totals) const {
  llvm::ArrayRef<Step> steps = key.expression.steps;
  Expression needed{steps.take_front(pending.back() + 1).vec()};
  auto advance = [&](Value iteration, llvm::ArrayRef<Value> states) {
    RowShare share = shareOf(iteration);
    Values next;
    auto reduce = [&](const Step &step, llvm::ArrayRef<Value> values) {
      size_t index = &step - needed.steps.data();
      if (llvm::is_contained(pending, index))
        next.append(absorb(share, step,
                           Values(states.slice(next.size(), width)), values));
      // Nothing that is pending depends on a total that is not known yet.
      return totals[index].empty() ? identity(step) : totals[index];
    };
    evaluate(needed, share, reduce);
    return next;
  };
  Values states;
  for (size_t index : pending)
    states.append(identity(steps[index]));
  states = k.fold(iterations(), states, advance, Unroll::No);
  for (auto [i, index] : llvm::enumerate(pending))
    totals[index] =
        monoidOf(steps[index])
            .total(k, group,
                   Values(llvm::ArrayRef(states).slice(i * width, width)));
}

/// The reductions, grouped so that each waits only for those of earlier groups.
static std::vector<llvm::SmallVector<size_t>>
passesOf(const Expression &expression) {
  std::vector<llvm::SmallVector<size_t>> passes;
  // For each step, after how many passes it is known.
  llvm::SmallVector<size_t> waits;
  for (auto [index, step] : llvm::enumerate(expression.steps)) {
    size_t wait = 0;
    for (uint32_t operand : step.operands)
      wait = std::max(wait, waits[operand]);
    if (step.kind == Step::Kind::Reduce) {
      passes.resize(std::max(passes.size(), wait + 1));
      passes[wait++].push_back(index);
    }
    waits.push_back(wait);
  }
  return passes;
}

void RowWork::runInPasses() const {
  const Expression &expression = key.expression;
  std::vector<Values> totals(expression.steps.size());
  for (llvm::ArrayRef<size_t> pending : passesOf(expression))
    pass(pending, totals);

  auto lookUp = [&](const Step &step, llvm::ArrayRef<Value>) {
    return totals[&step - expression.steps.data()];
  };
  auto finish = [&](Value iteration, const Values &nothing) {
    RowShare share = shareOf(iteration);
    store(share, evaluate(expression, share, lookUp));
    return nothing;
  };
  if (key.perRow)
    finish(k.u32(0), {});
  else
    k.fold(iterations(), {}, finish, Unroll::No);
}

void RowKey::build(Builder &k, const Constants<Value> &c) const {
  RowWork work(k, *this, c);
  if (reread)
    work.runInPasses();
  else
    work.runHeld();
}

std::vector<RowKey> RowKey::variants() {
  std::vector<RowKey> keys;
  for (llvm::StringRef text :
       {"load f16; reduce_max f16 ignore_nan %0; sub f16 %0 %1; exp f16 %2; "
        "reduce_sum f16 %3; "
        "reciprocal f16 %4; mul f16 %3 %5",
        "load i8; load i8 run 4 rank 2; mul i32 %0 %1; reduce_sum i32 %2; load "
        "i32 per_row; greater i1 %3 %4"}) {
    Expression expression = *Expression::parse(text);
    for (bool reread : {false, true}) {
      keys.push_back({expression, false, 128, 4, 4, 2, 128, Boundary::Unchecked,
                      /*across=*/false, reread});
      keys.push_back({expression, true, 8, 4, 1, 3, 128, Boundary::Masked,
                      /*across=*/false, reread});
      keys.push_back({expression, /*perRow=*/reread, 16, 2, 2, 3, 128,
                      Boundary::Masked, /*across=*/true, reread});
    }
  }
  return keys;
}

/// The fewest rows that a workgroup takes, where lines run across rows.
static constexpr int64_t kFewestAcross = 8;
/// Keeps two dozen passes within the cap that some drivers put on iterations.
static constexpr int64_t kMaxIterationsPerPass = kMaxIterations / 8;
static constexpr uint32_t kUsualPerThread = 16;

bool tosagpu::fitOneRowDispatch(const RowShape &rows, const Target &target) {
  constexpr int64_t kLongest = kMaxIterationsPerPass * 128 * kUsualPerThread,
                    kMaxWhileUnitsIdle = 1 << 16;
  int64_t together = std::min(rows.inner, kFewestAcross);
  return rows.length * together <= kMaxWhileUnitsIdle ||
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
  /// The lines that one thread group goes through, and the number of groups.
  int64_t linesOf(const RowKey &key) const {
    return across() ? rows.length : ceilDiv(rows.length, key.line);
  }
  int64_t groupsOf(const RowKey &key) const {
    return across() ? rows.rows() / key.line : rows.rows();
  }

  /// Across rows, a thread group takes its threads from the neighbours that
  /// coalesce loads. These cover a memory sector, unless that leaves SMs idle.
  uint32_t largestGroup(const RowKey &key) const {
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

  /// Small thread groups combine sooner, and large ones make up for few rows.
  RowKey held(uint32_t line) const {
    RowKey key = keyFor(line, planner.workgroupSize());
    int64_t wanted = across()
                         ? ceilDiv(rows.length, RowKey::kMaxPerThread / line)
                         : rows.length / kUsualPerThread;
    key.groupSize = powerOfTwoFor(
        std::max(wanted, planner.busyThreads() / groupsOf(key) / 4),
        largestGroup(key));
    key.unroll = ceilDiv(linesOf(key), key.groupSize);
    return key;
  }

  /// A large thread group leaves few rows in flight, which then stay cached.
  RowKey reread(uint32_t line, uint32_t workgroup) const {
    // Unaligned lines move word by word, which neighbours had better share.
    if (!across())
      line = std::clamp(4 / byteSize(result.type),
                        alignmentOf(rows.length, line), line);
    RowKey key = keyFor(line, workgroup);
    key.reread = true;
    int64_t lines = linesOf(key);
    key.groupSize = powerOfTwoFor(
        across() ? planner.busyThreads() / groupsOf(key) : workgroup,
        largestGroup(key));
    key.groupSize = std::max(
        key.groupSize, powerOfTwoFor(ceilDiv(lines, kMaxIterationsPerPass *
                                                        kUsualPerThread / line),
                                     workgroup));
    int64_t iterations =
        std::min(ceilDiv(lines, key.groupSize * kUsualPerThread / line),
                 kMaxIterationsPerPass);
    key.unroll = ceilDiv(lines, key.groupSize * iterations);
    return key;
  }

  Candidate launch(RowKey key) const {
    key.boundary =
        boundaryFor(rows.length, int64_t{key.groupSize} * key.unroll *
                                     (across() ? 1 : key.line));
    LaunchOptions options = optionsFor(fusion);
    options.subgroups = key.groupSize > 1;
    return planner.launch(key,
                          {u32(rows.length), fusion.constants, u32(rows.inner)},
                          ceilDiv(groupsOf(key) * key.groupSize, key.workgroup),
                          operandsOf(fusion, result), options);
  }

  /// These all move the same bytes, so they come in the order of preference.
  Candidates candidatesFor(uint32_t line) const {
    Candidates candidates;
    if (RowKey key = held(line); key.unroll * line <= RowKey::kMaxPerThread)
      candidates.push_back(launch(key));
    if (!candidates.empty() && !planner.target.maxRegisters)
      return candidates;
    uint32_t largest = std::min(
        llvm::bit_floor(planner.target.maxWorkgroupSize), kMaxWorkgroup);
    // A workgroup of the largest size leaves each thread fewer registers.
    if (!planner.target.maxRegisters)
      candidates.push_back(launch(reread(line, largest)));
    candidates.push_back(launch(reread(line, planner.workgroupSize())));
    return candidates;
  }
};

} // namespace

Candidates tosagpu::rowCandidates(Planner &planner, const Fusion &fusion,
                                  const RowShape &rows, const Tensor &result) {
  RowPlanner work{planner, fusion, rows, result};
  Vectorization line = Vectorization().atMost(lineOf(fusion, result));
  if (!work.across())
    return work.candidatesFor(line.covering(rows.length).length());
  // Each place in a line has a state of its own, in shared memory too.
  constexpr uint32_t kMaxStates = 4;
  uint32_t widest = line.atMost(kMaxStates).dividing(rows.inner).length();
  Candidates candidates = work.candidatesFor(widest);
  if (widest > 1)
    llvm::append_range(candidates, work.candidatesFor(1));
  return candidates;
}
