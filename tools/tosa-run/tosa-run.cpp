//===- tosa-run.cpp - Runs a TOSA graph on a GPU --------------------------===//
//
// All that the user gave is checked before a device opens, and files are
// written only after the device has closed without a fault.
//
//===----------------------------------------------------------------------===//

#include "Compiler/Compiler.h"
#include "Options.h"
#include "Program/Limits.h"
#include "Progress.h"
#include "Report.h"
#include "Runtime/Executable.h"
#include "Support/Catching.h"
#include "Support/DriverCrash.h"
#include "Support/Failure.h"
#include "Support/StagedFiles.h"
#include "Support/TargetFile.h"
#include "Support/Tool.h"
#include "Tensors/Values.h"
#include "Trace.h"
#include "Tuning/Tune.h"

#include "llvm/ADT/FunctionExtras.h"

#include <unistd.h>

using namespace tosagpu;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace {

/// Gives a value's tensor, once. A few characters can ask for gigabytes of
/// random numbers or of a splat, so those are made only when the program is
/// known to be within all limits.
using TensorSource = llvm::unique_function<Expected<HostTensor>()>;

/// One execution of the tool on a file, in the order of its steps.
class Run {
public:
  explicit Run(const Options &options)
      : options(options),
        inputValues(options.inputs.begin(), options.inputs.end()) {}

  Error perform();

private:
  Expected<Shape> inputShape(size_t argument);
  Error chooseFunction(Model &model);
  Error readTensors(const Program &function);
  Error checkDestinations(const Model &model) const;
  Bytes inputBytes(size_t argument);
  Tuner tuneModel(const Model &model, Device &device, const Target &target);
  Error compile(Model model, Device &device, Target target);
  Error execute(Device &device);
  void measure(Executable &executable);
  Error readResults(Executable &executable);
  Error writeOutputs() const;
  Error compareResults() const;

  const Options &options;
  std::vector<PendingValue> inputValues;
  std::vector<TensorSource> inputs, expectedSources;
  /// Tuning reads an input many times.
  std::map<size_t, HostTensor> madeInputs;
  std::vector<HostTensor> expected, results;
  Report report;
};

} // namespace

/// Returns what `step` returns, and stores how long it took.
template <typename Step> static auto timed(Microseconds &time, Step step) {
  auto start = std::chrono::steady_clock::now();
  auto result = step();
  time = std::chrono::steady_clock::now() - start;
  return result;
}

static std::string typeOf(const Port &port) {
  return graphTypeOf(port.spec, port.graphBits);
}

static Error checkCount(StringRef flag, size_t given, StringRef kind,
                        ArrayRef<Port> ports) {
  if (given == ports.size())
    return Error::success();
  return fail(FailureKind::BadInput,
              "expected {0} {1}, one for each {2} in ({3}), but got {4}",
              ports.size(), flag, kind, llvm::map_range(ports, typeOf), given);
}

static Expected<TensorSource> readValue(PendingValue value, const Port &port,
                                        NoteHandler note) {
  if (value.isSplat()) {
    if (Error error = value.checkSplat(port.spec, port.graphBits))
      return error;
    return [value = std::move(value), port]() mutable {
      return std::move(value).read(port.spec, /*note=*/{}, port.graphBits);
    };
  }
  Expected<HostTensor> tensor =
      std::move(value).read(port.spec, note, port.graphBits);
  if (!tensor)
    return tensor.takeError();
  return [tensor = std::move(*tensor)]() mutable { return std::move(tensor); };
}

static Expected<std::vector<TensorSource>>
readValues(StringRef flag, std::vector<PendingValue> values, StringRef kind,
           ArrayRef<Port> ports, bool allowRandom) {
  if (Error error = checkCount(flag, values.size(), kind, ports))
    return error;
  std::vector<TensorSource> sources;
  for (auto [index, value, port] : llvm::enumerate(values, ports)) {
    std::string place = llvm::formatv("{0} for {1} {2}", flag, kind, index);
    auto note = [&](const llvm::Twine &message) {
      printNote(place + ": " + message);
    };
    bool isRandom = value.text() == "random" ||
                    value.text() == port.spec.str() + "=random" ||
                    value.text() == typeOf(port) + "=random";
    if (allowRandom && isRandom)
      sources.emplace_back(
          std::bind_front(randomTensor, port.spec, /*seed=*/index));
    else if (Error error = readValue(std::move(value), port, note)
                               .moveInto(sources.emplace_back()))
      return atPlace(place, std::move(error));
  }
  return sources;
}

Expected<Shape> Run::inputShape(size_t argument) {
  if (argument >= inputValues.size())
    return fail(FailureKind::BadInput, "there is no --input for it");
  return inputValues[argument].shape();
}

/// Leaves `main`, if there is a choice of names, at the shapes of the inputs.
Error Run::chooseFunction(Model &model) {
  ArrayRef<Program> all = model.functions();
  if (all.size() == 1)
    return Error::success();
  auto names = llvm::map_range(all, std::mem_fn(&Program::name));
  auto fits = [&](const Program &function) {
    if (function.arguments.size() != inputValues.size())
      return false;
    return llvm::all_of(
        llvm::zip(function.arguments, inputValues), [](auto it) {
          // A value without a shape, such as `random`, fits any.
          auto shape = llvm::expectedToOptional(std::get<1>(it).shape());
          return !shape || *shape == std::get<0>(it).spec.shape;
        });
  };
  bool hasOneName = llvm::all_equal(names);
  std::vector<size_t> found;
  for (auto [index, function] : llvm::enumerate(all))
    if (hasOneName || function.name == "main")
      found.push_back(index);
  if (found.size() > 1)
    std::erase_if(found, [&](size_t index) { return !fits(all[index]); });
  if (found.size() != 1)
    return fail(FailureKind::BadInput,
                "{0}: the inputs do not tell which function to run; give them "
                "the shapes of one, or pass it as --function: {1:$[; ]}",
                options.file,
                llvm::map_range(all, std::mem_fn(&Program::signature)));
  model.keepOnly(found.front());
  return Error::success();
}

/// The system grants any amount of memory, and kills the process that uses it.
static Error checkHostMemory(const Program &function) {
  uint64_t needed = 0;
  for (const Port &port :
       llvm::concat<const Port>(function.arguments, function.results))
    needed += port.spec.bytes();
  uint64_t present = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (needed <= present)
    return Error::success();
  return fail(FailureKind::Unsupported,
              "the arguments and results take {0} bytes, but the host has {1}",
              needed, present);
}

Error Run::readTensors(const Program &function) {
  if (Error error = checkHostMemory(function))
    return error;
  if (Error error = readValues("--input", std::move(inputValues), "argument",
                               function.arguments,
                               /*allowRandom=*/true)
                        .moveInto(inputs))
    return error;
  if (options.expectedOutputs.empty())
    return Error::success();
  return readValues(
             "--expected_output",
             {options.expectedOutputs.begin(), options.expectedOutputs.end()},
             "result", function.results,
             /*allowRandom=*/false)
      .moveInto(expectedSources);
}

Error Run::checkDestinations(const Model &model) const {
  if (!options.outputs.empty())
    if (Error error = checkCount("--output", options.outputs.size(), "result",
                                 model.functions().front().results))
      return error;
  std::vector<std::string> paths;
  for (StringRef output : options.outputs)
    if (output.consume_front("@"))
      paths.push_back(output.str());
  for (const auto &path : {options.report, options.trace, options.tune})
    if (path)
      paths.push_back(*path);
  // An input may be replaced, to carry a result into the next run.
  std::vector<std::string> sources{options.file, options.target.value_or(""),
                                   options.tuning.value_or("")};
  for (const WeightFile &file : model.weightFiles())
    sources.push_back(file.name);
  return StagedFiles::checkDestinations(paths, sources);
}

Bytes Run::inputBytes(size_t argument) {
  if (!madeInputs.contains(argument))
    madeInputs.emplace(argument, orThrow(inputs[argument]()));
  return madeInputs.at(argument).bytes();
}

Tuner Run::tuneModel(const Model &model, Device &device, const Target &target) {
  TuningOptions tuning{.path = *options.tune,
                       .budget = options.tuningBudget,
                       .fuse = options.fuse,
                       .input = std::bind_front(&Run::inputBytes, this),
                       .note = printNote};
  if (llvm::errs().is_displayed())
    tuning.progress = ProgressLine(llvm::errs(), "tuning", {});
  TuningOutcome outcome = tune(model, device, target, tuning);
  llvm::errs() << llvm::formatv(
      "tuned {0} of {1} choices, and changed {2}: {3:F1} us became {4:F1} us\n",
      outcome.settled, outcome.choices, outcome.changed, outcome.before.count(),
      outcome.after.count());
  if (outcome.settled < outcome.choices)
    printNote("the time ran out; the same command goes on from here");
  return outcome.tuner;
}

Error Run::compile(Model model, Device &device, Target target) {
  // A driver that cuts loops does so whatever target was asked for.
  uint32_t limit = report.device.target.maxLoopIterations;
  if (limit && (!target.maxLoopIterations || limit < target.maxLoopIterations))
    target.maxLoopIterations = limit;
  Tuner tuner = options.tune ? tuneModel(model, device, target) : options.tuner;
  if (options.tuning) {
    TuningRecord record(target, device.target().name);
    if (Error error = record.read(*options.tuning, printNote))
      return error;
    tuner = record.tuner();
  }
  Error error = timed(report.compileTime, [&] {
    return std::move(model)
        .compile(target, options.fuse, tuner)
        .moveInto(report.programs);
  });
  if (error)
    return error;
  const std::string &stored = report.program().target;
  report.target = stored.empty() ? target.name : stored;
  return Error::success();
}

Error Run::execute(Device &device) {
  const Program &program = report.program();
  std::unique_ptr<Executable> executable = timed(report.loadTime, [&] {
    return std::make_unique<Executable>(device, program);
  });
  report.deviceBytes = executable->module.plan().deviceBytes();
  executable->instance.timeLimit = options.timeLimit;
  for (size_t index = 0; index < inputs.size(); ++index) {
    executable->setArgument(index, inputBytes(index));
    madeInputs.erase(index);
  }
  for (TensorSource &source : expectedSources) {
    Expected<HostTensor> wanted = source();
    if (!wanted)
      return wanted.takeError();
    expected.push_back(std::move(*wanted));
  }

  for (unsigned run = 0; run < options.runs; ++run)
    executable->run();

  // Timed runs move the variables on. Without any, results are read last, so
  // that checking them also checks the timed runs.
  if (!program.hasState())
    measure(*executable);
  if (Error error = readResults(*executable))
    return error;
  if (program.hasState())
    measure(*executable);
  return Error::success();
}

void Run::measure(Executable &executable) {
  if (options.profile || options.trace)
    report.profile = profile(executable.runner(), executable.call());
  if (options.benchmark)
    report.benchmark = benchmark(executable.runner(), executable.call());
}

Error Run::readResults(Executable &executable) {
  for (const Port &port : report.program().results) {
    Expected<HostTensor> result =
        HostTensor::create(port.spec, [&](llvm::MutableArrayRef<char> bytes) {
          executable.readResult(results.size(), bytes);
          return Error::success();
        });
    if (!result)
      return result.takeError();
    results.push_back(std::move(*result));
  }
  return Error::success();
}

Error Run::writeOutputs() const {
  auto printText = [&](llvm::raw_ostream &os) {
    for (auto [index, result] : llvm::enumerate(results)) {
      bool isDefault = options.outputs.empty();
      if (!isDefault && options.outputs[index] != "-")
        continue;
      os << "result[" << index << "]: ";
      printTensor(os, result, /*shorten=*/isDefault,
                  report.program().results[index].graphBits);
      os << "\n";
    }
    if (options.statistics)
      os << statisticsTable(report.program(), report.statistics);
    if (options.profile)
      printProfile(os, report);
    if (options.benchmark)
      printBenchmark(os, *report.benchmark);
  };

  StagedFiles files;
  if (Error error = files.add("-", printText))
    return error;
  for (auto [output, result, port] :
       llvm::zip(options.outputs, results, report.program().results))
    if (StringRef path = output; path.consume_front("@"))
      if (Error error = files.add(path, [&](llvm::raw_ostream &os) {
            writeNpy(os, result, port.graphBits);
          }))
        return error;
  if (options.report)
    if (Error error = files.add(*options.report, [&](llvm::raw_ostream &os) {
          writeJSON(os, report);
        }))
      return error;
  if (options.trace)
    if (Error error = files.add(*options.trace, [&](llvm::raw_ostream &os) {
          writeTrace(os, report);
        }))
      return error;
  return files.commit();
}

Error Run::compareResults() const {
  Error mismatches = Error::success();
  for (auto [index, wanted] : llvm::enumerate(expected)) {
    Tolerance usual = Tolerance::defaultFor(wanted.spec().type);
    Error error = compare(results[index], wanted,
                          {options.absoluteTolerance.value_or(usual.absolute),
                           options.relativeTolerance.value_or(usual.relative)});
    mismatches = joinErrors(
        std::move(mismatches),
        atPlace(llvm::formatv("result[{0}]", index), std::move(error)));
  }
  if (!mismatches && !expected.empty())
    llvm::errs() << "every result matches its expected output\n";
  return mismatches;
}

Error Run::perform() {
  std::optional<Target> target;
  if (options.target)
    if (Error error = loadTarget(*options.target).moveInto(target))
      return error;
  Expected<Model> model = timed(report.parseTime, [&] {
    LoadOptions load{{}, options.weights, [&](size_t argument) {
                       return inputShape(argument);
                     }};
    if (!options.function.empty())
      load.functions = {options.function};
    return Model::loadForTool(options.file, std::move(load));
  });
  if (!model)
    return model.takeError();
  if (Error error = chooseFunction(*model))
    return error;
  if (Error error = checkDestinations(*model))
    return error;
  if (!options.statistics)
    if (Error error = readTensors(model->functions().front()))
      return error;

  DeviceOptions deviceOptions = options.checks;
  deviceOptions.onlyCompiles = options.statistics;
  // A shorter wait needs no explanation.
  constexpr std::chrono::milliseconds kProgressDelay(500);
  if (llvm::errs().is_displayed() && !options.tune)
    deviceOptions.progress =
        ProgressLine(llvm::errs(), "creating pipelines", kProgressDelay);
  StringRef name = options.device;
  if (name.empty() && (model->isLowered() ? model->hasPtx()
                                          : target && target->features.isPtx()))
    name = "cuda";
  std::unique_ptr<Device> device = openDevice(name, deviceOptions);
  report.device = device->info();
  llvm::errs() << llvm::formatv("device {0}: {1}, {2}\n", report.device.id,
                                device->target().name, report.device.driver);
  for (auto [operand, m, n, k] : report.device.wrongMatrixUnits)
    printNote(llvm::formatv("doing without the {0}x{1}x{2} {3} matrix units, "
                            "which have failed their test",
                            m, n, k, nameOf(operand)));
  if (Error error = compile(std::move(*model), *device,
                            target.value_or(device->target())))
    return error;
  if (options.statistics) {
    checkProgram(report.program(), device->target());
    report.statistics =
        device->backend->statistics(report.program(), deviceOptions.progress);
  } else if (Error error = execute(*device)) {
    return error;
  }
  device->close();

  if (Error error = writeOutputs())
    return error;
  return compareResults();
}

static Error printDevices(const Options &options) {
  writeJSON(llvm::outs(), listDevices(options.device, options.checks));
  return flushChecked(llvm::outs(), "standard output");
}

static Error run(ArrayRef<const char *> arguments) {
  Expected<Options> options = parseCommandLine(arguments);
  if (!options)
    return options.takeError();
  reportDriverCrashes();
  return options->listDevices ? printDevices(*options)
                              : Run(*options).perform();
}

int main(int argc, const char **argv) { return runTool(argc, argv, run); }
