//===- Programs.cpp - Compiling, reading and writing for Python -----------===//

#include "Python/Programs.h"

#include "Runtime/CacheFile.h"
#include "Support/AtomicFile.h"
#include "Support/Failure.h"
#include "Tuning/Tune.h"

#include <unistd.h>

using namespace tosagpu;
using namespace tosagpu::python;

Weights::Weights(llvm::StringMap<Weight> tensors,
                 std::vector<std::string> paths)
    : tensors(std::move(tensors)), checkpoints(std::move(paths)) {
  for (const std::string &path : checkpoints)
    orThrow(files->add(path));
}

// A cached program names its weights so that it does not matter where they lie.
static std::string nameOfTensor(llvm::StringRef name) {
  return "tensor " + name.str();
}
static std::string nameOfFile(size_t index) {
  return formatted("file {}", index);
}

LoadOptions Source::options() const {
  LoadOptions options;
  if (!function.empty())
    options.functions = {function};
  return options;
}

/// A cache only saves time, so one that cannot be used is no failure.
static std::string tuningFile(const Target &target) {
  std::filesystem::path folder = cacheFolder(), file = folder / "tuning.json";
  std::error_code ignored;
  std::filesystem::create_directories(folder, ignored);
  if (folder.empty() || access(folder.c_str(), W_OK) != 0)
    return {};
  if (llvm::errorToBool(
          TuningRecord(target).read(file.native(), [](const llvm::Twine &) {})))
    std::filesystem::remove(file, ignored);
  return file;
}

static TuningOutcome tuneModel(const Model &model, SharedDevice &shared) {
  SharedDevice::Turn turn(shared);
  auto progress = [&](size_t done, size_t total) {
    shared.tuningStepsInAll = total;
    shared.tuningStepsDone = done;
    shared.poll();
  };
  const Target &target = shared.device->target();
  return tune(model, *shared.device, target,
              {.path = tuningFile(target), .progress = progress});
}

Compiled Source::compile(const Weights &weights,
                         const std::vector<Shape> &shapes, SharedDevice &shared,
                         bool tunes, const MessageSink &onMessage) const {
  LoadOptions load = options();
  load.weightFiles = weights.checkpoints;
  load.weights = weights.tensors;
  load.onMessage = onMessage;
  load.inputShape = [&](size_t argument) -> llvm::Expected<Shape> {
    if (argument < shapes.size())
      return shapes[argument];
    return fail(FailureKind::BadInput, "the call has no tensor for it");
  };
  Model model =
      orThrow(Model::load({{graph.data(), graph.size()}, name}, load));

  if (llvm::ArrayRef<Program> all = model.functions(); all.size() > 1) {
    const Program *fitting = llvm::find_if(all, [&](const Program &it) {
      return std::ranges::equal(it.arguments, shapes, {}, [](const Port &port) {
        return port.spec.shape;
      });
    });
    if (fitting == all.end())
      throw badInput("{}: it was lowered only for other shapes, as in {}", name,
                     all.front().signature());
    model.keepOnly(fitting - all.begin());
  }

  Compiled compiled;
  for (const auto &[key, tensor] : weights.tensors)
    compiled.weights.push_back({nameOfTensor(key), tensor.bytes});
  for (auto [index, file] : llvm::enumerate(model.weightFiles()))
    compiled.weights.push_back({nameOfFile(index), file.bytes});
  TuningOutcome tuned = tunes ? tuneModel(model, shared) : TuningOutcome();
  compiled.isPartlyTuned = tuned.settled < tuned.choices;
  compiled.program = std::move(orThrow(std::move(model).compile(
      shared.device->target(), /*fuse=*/true, tuned.tuner))[0]);
  return compiled;
}

std::vector<Program> python::readFile(const std::string &path,
                                      const Weights *outside) {
  llvm::StringMap<HeldBytes> held;
  if (outside) {
    for (const auto &[key, tensor] : outside->tensors)
      held[nameOfTensor(key)] = {tensor.bytes};
    for (auto [index, file] : llvm::enumerate(outside->files->mapped()))
      held[nameOfFile(index)] = {file->getBuffer(), outside->files};
  }
  auto findWeights = [&](const std::string &name) {
    return outside ? held.lookup(name) : holdWeights(pathBeside(path, name));
  };
  HeldBytes file = holdFile(path);
  return within(path, [&] { return readPrograms(file, findWeights); });
}

void python::writeFile(const std::string &path,
                       std::span<const Program> programs,
                       std::span<const WeightFile> outside) {
  AtomicFile file(path);
  std::error_code error = file.write([&](llvm::raw_ostream &os) {
    auto write = [&](Bytes bytes) { os.write(bytes.data(), bytes.size()); };
    writePrograms(programs, write, outside);
  });
  if (!error)
    error = file.commit();
  if (error)
    throw systemFailure("cannot write {}: {}", path, error.message());
}
