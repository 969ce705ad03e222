//===- tosagpu-candidates.cpp - Lists and times candidates ----------------===//

#include "Measure.h"

#include "Compiler/Compiler.h"
#include "Support/DriverCrash.h"
#include "Support/Failure.h"
#include "Support/TargetFile.h"
#include "Support/Tool.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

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
  cl::opt<double> within{
      "within", ours, cl::value_desc("X"), cl::init(INFINITY),
      cl::desc("Leave out candidates with over X times the least estimate")};
};

struct Choice {
  std::string graph;
  Candidates candidates;
};

class Survey {
public:
  Survey(const Flags &flags, const Target &target, Device *device,
         double timestampCost)
      : flags(flags), target(target), device(device),
        timestampCost(timestampCost) {}

  Error add(const std::string &file);
  /// Prints the choices so far, after timing them if there is a device.
  void flush();

private:
  void note(const std::string &file, llvm::ArrayRef<Candidate> candidates);
  json::Object describe(const Launch &launch) const;

  const Flags &flags;
  const Target &target;
  Device *device;
  double timestampCost;
  std::vector<Choice> pending;
  llvm::StringSet<> seen;
};

} // namespace

void Survey::note(const std::string &file,
                  llvm::ArrayRef<Candidate> candidates) {
  double least = INFINITY;
  for (const Candidate &candidate : candidates)
    least = std::min(least, candidate.estimate);
  Choice choice{file};
  std::string signature;
  for (const Candidate &candidate : candidates) {
    if (candidate.estimate > flags.within * least)
      continue;
    choice.candidates.push_back(candidate);
    for (const Launch &launch : candidate.launches)
      signature += llvm::formatv(
          "{0}{1}", launch.key->str(),
          llvm::make_range(launch.constants.begin(), launch.constants.end()));
  }
  // A list that only copies is ordered by preference, and has nothing to fit.
  auto computes = [](const Candidate &candidate) {
    return llvm::any_of(candidate.launches, [](const Launch &launch) {
      return launch.work.engine != Engine::Copy;
    });
  };
  if (choice.candidates.size() > 1 && llvm::any_of(candidates, computes) &&
      seen.insert(signature).second)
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
  for (const Choice &choice : pending)
    llvm::append_range(all, llvm::make_pointer_range(choice.candidates));
  std::vector<double> times;
  if (device && !all.empty())
    times = (flags.chained ? measureChained : measureLaunches)(*device, all);

  size_t next = 0;
  for (const Choice &choice : pending) {
    json::Array candidates;
    for (const Candidate &candidate : choice.candidates) {
      json::Array launches;
      for (const Launch &launch : candidate.launches) {
        json::Object description = describe(launch);
        description["on_critical_path"] = launch.onCriticalPath();
        if (device)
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
  if (flags.files.empty())
    return fail(FailureKind::BadInput, "no FILE to read; see --help");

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

  Survey survey(flags, target, device.get(), timestampCost);
  for (const std::string &file : flags.files)
    if (Error error = survey.add(file))
      return error;
  survey.flush();
  return Error::success();
}

int main(int argc, const char **argv) { return runTool(argc, argv, survey); }
