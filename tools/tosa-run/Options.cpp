//===- Options.cpp - tosa-run's command line ------------------------------===//

#include "Options.h"

#include "Support/Failure.h"
#include "Support/StagedFiles.h"
#include "Support/TargetFile.h"
#include "Support/Tool.h"
#include "Tuning/Tune.h"

#include "llvm/Support/StringSaver.h"

#include <cmath>

using namespace tosagpu;
namespace cl = llvm::cl;
using llvm::Expected;
using llvm::StringRef;

static constexpr const char *kOverview = R"(runs a TOSA graph on a GPU

  tosa-run model.mlir --input=@x.npy --output=@y.npy
  tosa-run add.mlir --input='2x2xf32=1 2 3 4' --input=2x2xf32=10

  Exits with 1 if a result differs from the expected one, 2 for a wrong graph,
  input or command line, 3 for what is valid but unsupported, and 4 if the device
  or the system fails.
)";

namespace {

struct Flags {
  cl::OptionCategory category{"tosa-run options"};
  cl::cat ours{category};

  cl::opt<std::string> file{cl::Positional, ours, cl::desc("FILE")};
  cl::opt<std::string> function{
      "function", ours, cl::value_desc("NAME"),
      cl::desc("The function to run (default: main, or the only public one)")};
  cl::list<std::string> inputs{
      "input", ours, cl::value_desc("V"),
      cl::desc("One for each argument: @x.npy, '2x2xf32=1 2 3 4', 2x2xf32=1,\n"
               "2x2xf32=@raw.bin or random")};
  cl::list<std::string> weights{
      "weights", ours, cl::value_desc("F.safetensors"),
      cl::desc("Supplies the weights that the graph only names: a file, an\n"
               "index.json of shards, or a folder; may be repeated")};
  cl::list<std::string> outputs{
      "output", ours, cl::value_desc("V"),
      cl::desc("One for each result: @y.npy, or - to print it whole\n"
               "(default: print all results, shortened)")};
  cl::list<std::string> expectedOutputs{
      "expected_output", ours, cl::value_desc("V"),
      cl::desc(
          "One for each result, in the forms of --input, to compare with")};
  cl::opt<double> atol{
      "atol", ours,
      cl::desc("Absolute tolerance (default: 1e-4 for f32, 1e-3 for f16,\n"
               "1e-2 for bf16, 0 for fp8)")};
  cl::opt<double> rtol{"rtol", ours,
                       cl::desc("Relative tolerance (defaults as for --atol)")};
  cl::opt<unsigned> runs{
      "runs", ours, cl::init(1), cl::value_desc("N"),
      cl::desc("Run N times, keeping variables, and output the last results")};
  cl::opt<double> timeLimit{
      "time-limit", ours, cl::value_desc("SECONDS"),
      cl::desc("Stop a run whose loops take longer (default: never)")};

  cl::opt<std::string> device{
      "device", ours, cl::value_desc("D"),
      cl::desc("vulkan, vulkan:N, cuda or cuda:N (default: the best Vulkan\n"
               "device, or cuda if FILE or --target is for CUDA)")};
  cl::opt<bool> listDevices{
      "list-devices", ours,
      cl::desc("Describe the devices in JSON, best first")};
  std::string targetHelp =
      kTargetHelp.str() + "\n(default: all that the device offers)";
  cl::opt<std::string> target{"target", ours, cl::value_desc("T"),
                              cl::desc(targetHelp)};

  cl::opt<bool> noFusion{"no-fusion", ours,
                         cl::desc("Give each operation kernels of its own")};
  cl::opt<std::string> tune{
      "tune", ours, cl::value_desc("F.json"),
      cl::desc("Time the candidates on the device, add the winners to the\n"
               "file, and run with them")};
  cl::opt<double> tuneSeconds{
      "tune-seconds", ours, cl::init(kUsualTuningBudget.count()),
      cl::value_desc("SECONDS"),
      cl::desc("The time for --tune, which goes on from there when it is\n"
               "repeated (default: 100)")};
  cl::opt<std::string> tuning{
      "tuning", ours, cl::value_desc("F.json"),
      cl::desc("Choose the winners in a file that --tune wrote")};
  cl::opt<bool> benchmark{"benchmark", ours,
                          cl::desc("Time a run, without transfers")};
  cl::opt<bool> profile{"profile", ours,
                        cl::desc("Time every dispatch and source operation")};
  cl::opt<bool> statistics{
      "statistics", ours,
      cl::desc("Run nothing, and print the registers, spills and instructions\n"
               "of each pipeline")};
  cl::opt<std::string> report{
      "report", ours, cl::value_desc("F.json"),
      cl::desc("Write the dispatches and times as JSON")};
  cl::opt<std::string> trace{
      "trace", ours, cl::value_desc("F.json"),
      cl::desc("Time every dispatch, and write a trace that Perfetto opens")};

  cl::opt<bool> validate{
      "validate", ours, cl::Hidden,
      cl::desc("Fail if the Khronos validation layer is missing or complains")};
  cl::opt<bool> checkGuards{
      "check-guards", ours, cl::Hidden,
      cl::desc("Fail if a kernel writes outside a buffer")};
  cl::opt<bool> fullBarriers{"full-barriers", ours, cl::Hidden,
                             cl::desc("Put a barrier before every dispatch")};
  cl::opt<std::string> prefer{
      "prefer", ours, cl::Hidden, cl::value_desc("REGEX"),
      cl::desc("Choose a candidate with such a key, where there is one")};
};

} // namespace

template <typename T> static std::optional<T> ifGiven(const cl::opt<T> &flag) {
  return flag.getNumOccurrences() ? std::optional<T>(flag.getValue())
                                  : std::nullopt;
}

/// LLVM replaces a word that starts with `@` by the words in that file. So
/// `--input @x.npy` becomes `--input=@x.npy`, and any other `@` is refused.
static Expected<std::vector<const char *>>
joinFileValues(llvm::ArrayRef<const char *> arguments,
               llvm::StringSaver &saver) {
  std::vector<const char *> joined{arguments.front()};
  for (const char *argument : arguments.drop_front()) {
    StringRef previous = joined.back();
    if (argument[0] != '@')
      joined.push_back(argument);
    else if (previous.starts_with("-") &&
             llvm::is_contained({"input", "output", "expected_output"},
                                previous.ltrim('-')))
      joined.back() = saver.save(previous + "=" + argument).data();
    else
      return fail(FailureKind::BadInput,
                  "'{0}' needs its own --input, --output or --expected_output",
                  argument);
  }
  return joined;
}

static llvm::Error checkFlags(const Flags &flags) {
  if (flags.file.empty() && !flags.listDevices)
    return fail(FailureKind::BadInput, "no FILE to run; see --help");
  for (const cl::opt<double> *tolerance : {&flags.atol, &flags.rtol})
    if (!(*tolerance >= 0 && std::isfinite(*tolerance)))
      return fail(FailureKind::BadInput,
                  "--{0} must be finite and not negative", tolerance->ArgStr);
  for (const cl::Option *flag : std::initializer_list<const cl::Option *>{
           std::addressof(flags.outputs), std::addressof(flags.expectedOutputs),
           &flags.benchmark, &flags.profile, &flags.trace, &flags.tune})
    if (flags.statistics && flag->getNumOccurrences())
      return fail(FailureKind::BadInput,
                  "--statistics runs nothing, so it takes no --{0}",
                  flag->ArgStr);
  if (flags.runs == 0)
    return fail(FailureKind::BadInput, "--runs must be at least 1");
  if (flags.timeLimit.getNumOccurrences() && !(flags.timeLimit > 0))
    return fail(FailureKind::BadInput, "--time-limit must be positive");
  if (!(flags.tuneSeconds > 0) ||
      flags.tuneSeconds.getNumOccurrences() > flags.tune.getNumOccurrences())
    return fail(FailureKind::BadInput,
                "--tune-seconds must be positive, and needs --tune");
  if (!flags.tune.empty() + !flags.tuning.empty() + !flags.prefer.empty() > 1)
    return fail(FailureKind::BadInput,
                "--tune, --tuning and --prefer exclude each other");
  if (isStandardOutput(flags.tune))
    return fail(FailureKind::BadInput, "--tune needs the name of a file");
  for (StringRef output : flags.outputs)
    if (output != "-" && !(output.starts_with("@") && output.size() > 1))
      return fail(FailureKind::BadInput,
                  "--output must be @FILE.npy or -, but got '{0}'", output);
  for (const cl::opt<std::string> *file :
       {&flags.report, &flags.trace, &flags.tune, &flags.tuning})
    if (file->getNumOccurrences() && file->empty())
      return fail(FailureKind::BadInput, "--{0} needs the name of a file",
                  file->ArgStr);
  if (llvm::is_contained(flags.weights, ""))
    return fail(FailureKind::BadInput, "--weights needs the name of a file");
  return llvm::Error::success();
}

Expected<Options>
tosagpu::parseCommandLine(llvm::ArrayRef<const char *> arguments) {
  static Flags flags;
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  Expected<std::vector<const char *>> words = joinFileValues(arguments, saver);
  if (!words)
    return words.takeError();
  if (llvm::Error error =
          parseFlags("tosa-run", *words, flags.category, kOverview))
    return error;
  if (llvm::Error error = checkFlags(flags))
    return error;

  std::optional<Microseconds> timeLimit;
  if (std::optional<double> seconds = ifGiven(flags.timeLimit))
    timeLimit = std::chrono::duration<double>(*seconds);
  llvm::Expected<Tuner> tuner = preferKeys(flags.prefer);
  if (!tuner)
    return tuner.takeError();
  return Options{
      .file = flags.file,
      .function = flags.function,
      .weights = flags.weights,
      .inputs = flags.inputs,
      .outputs = flags.outputs,
      .expectedOutputs = flags.expectedOutputs,
      .absoluteTolerance = ifGiven(flags.atol),
      .relativeTolerance = ifGiven(flags.rtol),
      .runs = flags.runs,
      .timeLimit = timeLimit,
      .device = flags.device,
      .target = ifGiven(flags.target),
      .checks = {flags.validate, flags.checkGuards, flags.fullBarriers},
      .tuner = std::move(*tuner),
      .tune = ifGiven(flags.tune),
      .tuning = ifGiven(flags.tuning),
      .tuningBudget = std::chrono::duration<double>(flags.tuneSeconds),
      .listDevices = flags.listDevices,
      .fuse = !flags.noFusion,
      .benchmark = flags.benchmark,
      .profile = flags.profile,
      .statistics = flags.statistics,
      .report = ifGiven(flags.report),
      .trace = ifGiven(flags.trace)};
}
