//===- Tune.cpp - Choosing candidates by their times ----------------------===//
//
// Candidates are timed alone, on random operands, which says nothing of their
// results. So the winners are then tried in the model, against the untuned one.
//
//===----------------------------------------------------------------------===//

#include "Tuning/Tune.h"

#include "Runtime/Executable.h"
#include "Runtime/Timing.h"
#include "Support/Catching.h"
#include "Tensors/Elements.h"
#include "Tensors/Values.h"
#include "Tuning/Measure.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FileSystem.h"

#include <cmath>

using namespace tosagpu;
using llvm::ArrayRef;
using Clock = std::chrono::steady_clock;

/// Of each choice, so many candidates are timed, up to this multiple of the
/// least estimate. Creating their pipelines takes most of the budget.
static constexpr size_t kMaxTimed = 8;
static constexpr double kMaxEstimateRatio = 3;
/// A smaller lead may be noise.
static constexpr double kWinningRatio = 0.98;
/// The rest of the budget is left for checking the winners.
static constexpr double kShareForTiming = 0.75;

namespace {

struct Choice {
  std::string identity;
  Candidates candidates;
  /// The indices of those to time. The cost model's own comes first.
  std::vector<size_t> likely;
  /// The estimate for all the layers that make this choice.
  double weight = 0;
};

/// One run of the whole model.
struct Trial {
  Microseconds time;
  std::vector<HostTensor> results;
};

class Tuning {
public:
  Tuning(const Model &model, Device &device, const Target &target,
         const TuningOptions &options)
      : model(model), device(device), target(target), options(options),
        record(target, device.target().name) {}

  TuningOutcome run();

private:
  std::vector<Choice> findChoices() const;
  Trial tryModel() const;
  void timeChoices(ArrayRef<Choice> choices);
  void timeBatch(ArrayRef<const Choice *> batch, double slowdown);
  void checkWinners(ArrayRef<TuningRecord::Choice *> winners);
  bool isWithin(double shareOfBudget) const {
    return Clock::now() - start < options.budget * shareOfBudget;
  }
  void save() const {
    if (!options.path.empty())
      orThrow(record.write(options.path));
  }

  const Model &model;
  Device &device;
  const Target &target;
  const TuningOptions &options;
  TuningRecord record;
  Clock::time_point start = Clock::now();
  /// The results before tuning, and the least time since.
  Trial best;
};

} // namespace

static std::vector<size_t> likelyOf(ArrayRef<Candidate> candidates) {
  auto order = llvm::to_vector(llvm::seq(candidates.size()));
  llvm::sort(order, [&](size_t a, size_t b) {
    return std::pair(candidates[a].estimate, a) <
           std::pair(candidates[b].estimate, b);
  });
  std::vector<size_t> likely;
  for (size_t index : ArrayRef(order).take_front(kMaxTimed))
    if (const Candidate &candidate = candidates[index];
        candidate.estimate <=
            kMaxEstimateRatio * candidates[order[0]].estimate &&
        llvm::any_of(candidate.launches, std::mem_fn(&Launch::onCriticalPath)))
      likely.push_back(index);
  return likely;
}

/// The costliest first.
std::vector<Choice> Tuning::findChoices() const {
  std::map<std::string, Choice> found;
  Tuner collect = [&](ArrayRef<Candidate> candidates) {
    std::vector<size_t> likely = likelyOf(candidates);
    if (!isWorthTiming(candidates) || likely.size() < 2)
      return;
    std::string identity = identityOf(candidates);
    auto [entry, isNew] = found.try_emplace(identity);
    if (isNew)
      entry->second = {identity, candidates, likely};
    entry->second.weight += candidates[likely[0]].estimate;
  };
  orThrow(model.compile(target, options.fuse, collect));
  std::vector<Choice> choices;
  for (Choice &choice : llvm::make_second_range(found))
    choices.push_back(std::move(choice));
  std::ranges::sort(choices, std::greater(), &Choice::weight);
  return choices;
}

Trial Tuning::tryModel() const {
  Executable executable(
      device, orThrow(model.compile(target, options.fuse, record.tuner()))[0]);
  // Inputs that nobody chose may keep a loop from ending.
  executable.instance.timeLimit =
      std::max<Microseconds>(options.budget, kUsualTuningBudget);
  const Program &program = executable.runner().program;
  for (auto [index, port] : llvm::enumerate(program.arguments))
    if (options.input)
      executable.setArgument(index, options.input(index));
    else
      executable.setArgument(index,
                             orThrow(randomTensor(port.spec, index)).bytes());
  executable.run();

  Trial trial;
  for (auto [index, port] : llvm::enumerate(program.results)) {
    std::vector<char> bytes(port.spec.bytes());
    executable.readResult(index, bytes);
    trial.results.push_back(orThrow(HostTensor::adopt(
        port.spec,
        llvm::MemoryBuffer::getMemBufferCopy({bytes.data(), bytes.size()}))));
  }
  trial.time = benchmark(executable.runner(), executable.call()).median;
  return trial;
}

void Tuning::timeBatch(ArrayRef<const Choice *> batch, double slowdown) {
  std::vector<const Candidate *> all;
  for (const Choice *choice : batch)
    for (size_t index : choice->likely)
      all.push_back(&choice->candidates[index]);
  std::vector<double> times = measureChained(device, all, slowdown);

  const double *next = times.data();
  for (const Choice *choice : batch) {
    TuningRecord::Choice &entry = record.choices[choice->identity];
    entry.times.resize(choice->candidates.size());
    double toBeat = *next * kWinningRatio;
    for (size_t index : choice->likely) {
      entry.times[index] = *next++;
      if (entry.times[index] < toBeat) {
        toBeat = entry.times[index];
        entry.winner = index;
      }
    }
    entry.checked = !entry.winner;
  }
  save();
}

void Tuning::timeChoices(ArrayRef<Choice> choices) {
  double estimate = 0;
  std::vector<const Choice *> untimed;
  for (const Choice &choice : choices) {
    estimate += choice.weight;
    if (!record.choices.contains(choice.identity))
      untimed.push_back(&choice);
  }
  // A batch has enough pipelines to keep all of the host's cores compiling.
  size_t batch = llvm::divideCeil(2 * usableCores(), kMaxTimed);
  for (ArrayRef<const Choice *> rest = untimed;;) {
    if (options.progress)
      options.progress(choices.size() - rest.size(), choices.size() + 1);
    // However small the budget, each tuning gets a step further.
    if (rest.empty() ||
        (rest.size() < untimed.size() && !isWithin(kShareForTiming)))
      return;
    timeBatch(rest.take_front(batch), best.time.count() / estimate);
    rest = rest.drop_front(std::min(batch, rest.size()));
  }
}

/// Another order of additions moves a model's floats by far less than these
/// shares of their norm.
static bool agree(const HostTensor &actual, const HostTensor &expected) {
  ElementType type = expected.spec().type;
  if (!isFloat(type))
    return actual.bytes() == expected.bytes();
  double share =
      type == ElementType::F32 || type == ElementType::F16 ? 0.01 : 0.05;
  double error = 0, norm = 0;
  for (int64_t i = 0; i < expected.spec().elements(); ++i) {
    double a = loadFloat(type, actual.element(i)),
           b = loadFloat(type, expected.element(i));
    if (std::isfinite(b)) {
      error += (a - b) * (a - b);
      norm += b * b;
    } else if (a != b && !(std::isnan(a) && std::isnan(b))) {
      return false;
    }
  }
  return error <= share * share * norm;
}

/// Tries the winners together, and bisects them if the model gets worse.
void Tuning::checkWinners(ArrayRef<TuningRecord::Choice *> winners) {
  for (TuningRecord::Choice *choice : winners)
    choice->checked = true;
  Trial trial = tryModel();
  if (trial.time < best.time &&
      llvm::all_of_zip(trial.results, best.results, agree)) {
    best.time = trial.time;
    return save();
  }
  if (winners.size() == 1) {
    winners[0]->winner.reset();
    return save();
  }
  for (TuningRecord::Choice *choice : winners)
    choice->checked = false;
  checkWinners(winners.take_front(winners.size() / 2));
  if (isWithin(1))
    checkWinners(winners.drop_front(winners.size() / 2));
}

TuningOutcome Tuning::run() {
  if (!options.path.empty() && llvm::sys::fs::exists(options.path))
    orThrow(record.read(options.path, options.note));
  // A file that cannot be written had better show before the work.
  save();
  std::vector<Choice> choices = findChoices();
  best = tryModel();
  TuningOutcome outcome{.before = best.time, .choices = choices.size()};
  timeChoices(choices);

  std::vector<TuningRecord::Choice *> timed, unchecked;
  for (const Choice &choice : choices)
    if (auto entry = record.choices.find(choice.identity);
        entry != record.choices.end())
      timed.push_back(&entry->second);
  llvm::copy_if(timed, std::back_inserter(unchecked),
                [](const auto *choice) { return !choice->checked; });
  if (!unchecked.empty())
    checkWinners(unchecked);
  if (options.progress)
    options.progress(choices.size() + 1, choices.size() + 1);

  for (const TuningRecord::Choice *choice : timed) {
    outcome.settled += choice->checked;
    outcome.changed += choice->checked && choice->winner;
  }
  outcome.after = best.time;
  outcome.tuner = record.tuner();
  return outcome;
}

TuningOutcome tosagpu::tune(const Model &model, Device &device,
                            const Target &target,
                            const TuningOptions &options) {
  if (model.isLowered())
    throw badInput("tuning needs the TOSA graph, but this file's kernels are "
                   "already chosen");
  return Tuning(model, device, target, options).run();
}
