//===- tosagpu-candidates.cpp - Lists and times candidates ----------------===//

#include "Compiler/Compiler.h"
#include "Launch/TuningRecord.h"
#include "Support/DriverCrash.h"
#include "Support/Failure.h"
#include "Support/TargetFile.h"
#include "Support/Tool.h"
#include "Tuning/Measure.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

#include <random>

using namespace tosagpu;

namespace cl = llvm::cl;
namespace json = llvm::json;
using llvm::Error;
using llvm::Expected;

static constexpr const char *kOverview =
    R"(lists the candidates of each choice that selection makes

  tosagpu-candidates --target=sm_90a model.mlir
  tosagpu-candidates --device=cuda graphs/*.mlir > measured.jsonl

  Prints a line of JSON for each distinct choice among several: every candidate's
  estimate and launches. With a device, it also times them, on random inputs.
)";

namespace {

struct Flags {
  cl::OptionCategory category{"tosagpu-candidates options"};
  cl::cat ours{category};

  cl::list<std::string> files{cl::Positional, ours, cl::desc("FILE...")};
  cl::list<std::string> weights{"weights", ours,
                                cl::value_desc("F.safetensors"),
                                cl::desc("As for tosa-run")};
  cl::opt<std::string> target{
      "target", ours, cl::value_desc("T"),
      cl::desc("As for tosa-run (default: the device, or baseline)")};
  cl::opt<std::string> device{"device", ours, cl::value_desc("D"),
                              cl::desc("Time the candidates on this device")};
  cl::opt<bool> chained{
      "chained", ours,
      cl::desc("Time many runs of each in a row, on uncached weights")};
  cl::opt<std::string> tuning{
      "tuning", ours, cl::value_desc("F.json"),
      cl::desc("Take the times from a file that tosa-run --tune wrote")};
  cl::opt<bool> describe{"describe", ours,
                         cl::desc("Only print the description of --target")};
  cl::opt<double> within{
      "within", ours, cl::value_desc("X"), cl::init(INFINITY),
      cl::desc("Leave out candidates with over X times the least estimate")};
  cl::opt<unsigned> sample{"sample", ours, cl::value_desc("N"),
                           cl::init(UINT_MAX),
                           cl::desc("Keep only N candidates of a choice: the "
                                    "likeliest, and others by lot")};
};

struct Choice {
  std::string graph;
  Candidates candidates;
  /// Of each launch, unless it is left to the device.
  std::vector<double> times;
};

class Survey {
public:
  Survey(const Flags &flags, const Target &target, Device *device,
         double timestampCost, TuningRecord record)
      : flags(flags), target(target), device(device),
        timestampCost(timestampCost), record(std::move(record)) {}

  Error add(const std::string &file);
  /// Prints the choices so far, after timing them if there is a device.
  void flush();

private:
  void note(const std::string &file, llvm::ArrayRef<Candidate> candidates);
  /// The indices of those that `--within` and `--sample` leave.
  std::vector<size_t> pick(llvm::ArrayRef<Candidate> candidates);
  json::Object describe(const Launch &launch) const;

  const Flags &flags;
  const Target &target;
  Device *device;
  double timestampCost;
  TuningRecord record;
  std::vector<Choice> pending;
  llvm::StringSet<> seen;
  std::mt19937 lots{1}; // NOLINT(bugprone-random-generator-seed): repeatable.
};

} // namespace

/// A candidate that was timed as a whole shares that among its launches.
static void appendShares(std::vector<double> &times, const Candidate &candidate,
                         double time) {
  time /=
      llvm::count_if(candidate.launches, std::mem_fn(&Launch::onCriticalPath));
  for (const Launch &launch : candidate.launches)
    times.push_back(launch.onCriticalPath() ? time : 0);
}

std::vector<size_t> Survey::pick(llvm::ArrayRef<Candidate> candidates) {
  auto picked = llvm::to_vector(llvm::seq(candidates.size()));
  auto estimateOf = [&](size_t index) { return candidates[index].estimate; };
  std::ranges::sort(picked, {}, [&](size_t index) {
    return std::pair(estimateOf(index), index);
  });
  double limit = flags.within * estimateOf(picked.front());
  llvm::erase_if(picked,
                 [&](size_t index) { return estimateOf(index) > limit; });
  if (picked.size() > flags.sample) {
    llvm::shuffle(picked.begin() + flags.sample / 3, picked.end(), lots);
    picked.truncate(flags.sample);
  }
  llvm::sort(picked);
  return {picked.begin(), picked.end()};
}

void Survey::note(const std::string &file,
                  llvm::ArrayRef<Candidate> candidates) {
  std::string identity = identityOf(candidates);
  if (!isWorthTiming(candidates) || !seen.insert(identity).second)
    return;
  std::vector<double> recorded = record.choices[identity].times;
  recorded.resize(candidates.size());
  Choice choice{file};
  for (size_t index : pick(candidates)) {
    const Candidate &candidate = candidates[index];
    double time = recorded[index];
    if (!flags.tuning.empty() && time == 0)
      continue;
    choice.candidates.push_back(candidate);
    if (time != 0)
      appendShares(choice.times, candidate, time);
  }
  if (choice.candidates.size() > 1)
    pending.push_back(std::move(choice));
}

Error Survey::add(const std::string &file) {
  Expected<Model> model = Model::loadForTool(
      file, {.weightFiles = {flags.weights.begin(), flags.weights.end()}});
  if (!model)
    return model.takeError();
  Tuner tuner = [&](llvm::ArrayRef<Candidate> list) { note(file, list); };
  if (Error error =
          std::move(*model).compile(target, /*fuse=*/true, tuner).takeError())
    return error;
  // Enough to keep all of the host's cores compiling.
  constexpr size_t kBatch = 8;
  if (pending.size() >= kBatch)
    flush();
  return Error::success();
}

json::Object Survey::describe(const Launch &launch) const {
  json::Object terms;
  for (const CostTerm &term : costTerms(launch.work, target))
    if (term.count != 0)
      terms[llvm::formatv("{0}.{1}", nameOf(term.bottleneck), term.name)
                .str()] = term.count;
  return json::Object{{"key", launch.key->str()},
                      {"constants", json::Array(launch.constants)},
                      {"grid", json::Array(launch.grid)},
                      {"flops", launch.flops},
                      {"engine", std::string(nameOf(launch.work.engine))},
                      {"terms", std::move(terms)},
                      {"alone_us", estimateTime(launch.work, target)}};
}

void Survey::flush() {
  std::vector<const Candidate *> all;
  std::vector<double> times;
  for (const Choice &choice : pending) {
    llvm::append_range(all, llvm::make_pointer_range(choice.candidates));
    llvm::append_range(times, choice.times);
  }
  if (device && !all.empty() && flags.chained)
    for (auto [candidate, time] :
         llvm::zip_equal(all, measureChained(*device, all)))
      appendShares(times, *candidate, time);
  else if (device && !all.empty())
    times = measureLaunches(*device, all);

  size_t next = 0;
  for (const Choice &choice : pending) {
    json::Array candidates;
    for (const Candidate &candidate : choice.candidates) {
      json::Array launches;
      for (const Launch &launch : candidate.launches) {
        json::Object description = describe(launch);
        description["on_critical_path"] = launch.onCriticalPath();
        if (!times.empty())
          description["measured_us"] = times[next++] - timestampCost;
        launches.push_back(std::move(description));
      }
      candidates.push_back(json::Object{{"estimate_us", candidate.estimate},
                                        {"launches", std::move(launches)}});
    }
    llvm::outs() << json::Value(
                        json::Object{{"graph", json::fixUTF8(choice.graph)},
                                     {"target", json::fixUTF8(target.name)},
                                     {"ptx", target.features.isPtx()},
                                     {"candidates", std::move(candidates)}})
                 << "\n";
  }
  llvm::outs().flush();
  pending.clear();
}

static Error survey(llvm::ArrayRef<const char *> arguments) {
  static Flags flags;
  if (Error error = parseFlags("tosagpu-candidates", arguments, flags.category,
                               kOverview))
    return error;
  if (flags.files.empty() && !flags.describe)
    return fail(FailureKind::BadInput, "no FILE to read; see --help");

  if (!flags.device.empty() && !flags.tuning.empty())
    return fail(FailureKind::BadInput,
                "--device and --tuning exclude each other");

  std::unique_ptr<Device> device;
  double timestampCost = 0;
  if (!flags.device.empty()) {
    reportDriverCrashes();
    device = openDevice(flags.device);
  }
  if (device && !flags.chained) {
    timestampCost = measureTimestampCost(*device);
    llvm::errs() << llvm::formatv("{0}: timestamps cost {1:F2} us\n",
                                  device->target().name, timestampCost);
  }
  Target target = device ? device->target() : Target();
  if (!flags.target.empty())
    if (Error error = loadTarget(flags.target).moveInto(target))
      return error;

  if (flags.describe)
    llvm::outs() << toJSON(target) << "\n";
  TuningRecord record(target);
  if (!flags.tuning.empty())
    if (Error error = record.read(flags.tuning, printNote))
      return error;
  Survey survey(flags, target, device.get(), timestampCost, std::move(record));
  for (const std::string &file : flags.files)
    if (Error error = survey.add(file))
      return error;
  survey.flush();
  return Error::success();
}

int main(int argc, const char **argv) { return runTool(argc, argv, survey); }
