//===- tosa-run.cpp - Runs a TOSA graph on a GPU --------------------------===//
//
// All that the user gave is checked before a device opens, and files are
// written only after the device has closed without a fault.
//
//===----------------------------------------------------------------------===//

#include "Compiler/Compiler.h"
#include "Options.h"
#include "Progress.h"
#include "Report.h"
#include "Support/DriverCrash.h"
#include "Support/Failure.h"
#include "Support/StagedFiles.h"
#include "Support/Tool.h"
#include "Tensors/Values.h"
#include "Trace.h"

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/Support/WithColor.h"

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
  Error readTensors(const Model &model);
  Error checkDestinations(const Model &model) const;
  Error compile(Model model, Target target);
  Error execute(Device &device);
  Error measure(Executable &executable);
  Error readResults(Executable &executable);
  Error writeOutputs() const;
  Error compareResults() const;

  const Options &options;
  std::vector<PendingValue> inputValues;
  std::vector<TensorSource> inputs, expectedSources;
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
      llvm::WithColor::note() << place << ": " << message << "\n";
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

/// The system grants any amount of memory, and kills the process that uses it.
static Error checkHostMemory(const Model &model) {
  uint64_t needed = 0;
  for (const Port &port :
       llvm::concat<const Port>(model.arguments(), model.results()))
    needed += port.spec.bytes();
  uint64_t present = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (needed <= present)
    return Error::success();
  return fail(FailureKind::Unsupported,
              "the arguments and results take {0} bytes, but the host has {1}",
              needed, present);
}

Error Run::readTensors(const Model &model) {
  if (Error error = readValues("--input", std::move(inputValues), "argument",
                               model.arguments(),
                               /*allowRandom=*/true)
                        .moveInto(inputs))
    return error;
  if (options.expectedOutputs.empty())
    return Error::success();
  return readValues(
             "--expected_output",
             {options.expectedOutputs.begin(), options.expectedOutputs.end()},
             "result", model.results(),
             /*allowRandom=*/false)
      .moveInto(expectedSources);
}

Error Run::checkDestinations(const Model &model) const {
  if (!options.outputs.empty())
    if (Error error = checkCount("--output", options.outputs.size(), "result",
                                 model.results()))
      return error;
  std::vector<std::string> paths;
  for (StringRef output : options.outputs)
    if (output.consume_front("@"))
      paths.push_back(output.str());
  if (options.report)
    paths.push_back(*options.report);
  if (options.trace)
    paths.push_back(*options.trace);
  // An input may be replaced, to carry a result into the next run.
  std::vector<std::string> sources = model.weightFiles();
  sources.insert(sources.end(), {options.file, options.target.value_or("")});
  return StagedFiles::checkDestinations(paths, sources);
}

Error Run::compile(Model model, Target target) {
  // A driver that cuts loops does so whatever target was asked for.
  uint32_t limit = report.device.target.maxLoopIterations;
  if (limit && (!target.maxLoopIterations || limit < target.maxLoopIterations))
    target.maxLoopIterations = limit;
  Error error = timed(report.compileTime, [&] {
    return std::move(model)
        .compile(target, options.fuse, options.tuner)
        .moveInto(report.program);
  });
  report.target =
      report.program.target.empty() ? target.name : report.program.target;
  return error;
}

Error Run::execute(Device &device) {
  const Program &program = report.program;
  std::unique_ptr<Executable> executable;
  if (Error error = timed(report.loadTime, [&] {
        return device.load(program).moveInto(executable);
      }))
    return error;
  if (options.timeLimit)
    executable->setTimeLimit(*options.timeLimit);
  for (auto [index, source] : llvm::enumerate(inputs)) {
    Expected<HostTensor> input = source();
    if (!input)
      return input.takeError();
    if (Error error = executable->setArgument(index, input->bytes()))
      return error;
  }
  for (TensorSource &source : expectedSources) {
    Expected<HostTensor> wanted = source();
    if (!wanted)
      return wanted.takeError();
    expected.push_back(std::move(*wanted));
  }

  for (unsigned run = 0; run < options.runs; ++run)
    if (Error error = executable->run())
      return error;

  // Timed runs move the variables on. Without any, results are read last, so
  // that checking them also checks the timed runs.
  if (program.hasState()) {
    if (Error error = readResults(*executable))
      return error;
    return measure(*executable);
  }
  if (Error error = measure(*executable))
    return error;
  return readResults(*executable);
}

Error Run::measure(Executable &executable) {
  if (options.profile || options.trace)
    if (Error error = profile(executable).moveInto(report.profile))
      return error;
  if (options.benchmark)
    return benchmark(executable, report.program).moveInto(report.benchmark);
  return Error::success();
}

Error Run::readResults(Executable &executable) {
  for (auto [index, port] : llvm::enumerate(report.program.results)) {
    Expected<HostTensor> result =
        HostTensor::create(port.spec, std::bind_front(&Executable::readResult,
                                                      &executable, index));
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
                  report.program.results[index].graphBits);
      os << "\n";
    }
    if (options.profile)
      printProfile(os, report);
    if (options.benchmark)
      printBenchmark(os, *report.benchmark);
  };

  StagedFiles files;
  if (Error error = files.add("-", printText))
    return error;
  for (auto [output, result, port] :
       llvm::zip(options.outputs, results, report.program.results))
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
    return Model::loadForTool(
        options.file, {options.function, options.weights,
                       [&](size_t argument) { return inputShape(argument); }});
  });
  if (!model)
    return model.takeError();
  if (Error error = checkDestinations(*model))
    return error;
  if (Error error = checkHostMemory(*model))
    return error;
  if (Error error = readTensors(*model))
    return error;

  DeviceOptions deviceOptions = options.checks;
  // A shorter wait needs no explanation.
  constexpr std::chrono::milliseconds kProgressDelay(500);
  if (llvm::errs().is_displayed())
    deviceOptions.progress = PipelineProgress(llvm::errs(), kProgressDelay);
  StringRef name = options.device;
  if (name.empty() && (model->isLowered() ? model->hasPtx()
                                          : target && target->features.isPtx()))
    name = "cuda";
  std::unique_ptr<Device> device;
  if (Error error = openDevice(name, deviceOptions).moveInto(device))
    return error;
  report.device = device->info();
  llvm::errs() << llvm::formatv("device {0}: {1}, {2}\n", report.device.id,
                                device->target().name, report.device.driver);
  if (Error error =
          compile(std::move(*model), target.value_or(device->target())))
    return error;
  if (Error error = execute(*device))
    return error;
  if (Error error = device->close())
    return error;

  if (Error error = writeOutputs())
    return error;
  return compareResults();
}

static Error printDevices(const Options &options) {
  auto devices = listDevices(options.device, options.checks);
  if (!devices)
    return devices.takeError();
  writeJSON(llvm::outs(), *devices);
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
