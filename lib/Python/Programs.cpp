//===- Programs.cpp - Compiling, reading and writing for Python -----------===//

#include "Python/Programs.h"

#include "Support/AtomicFile.h"
#include "Support/Failure.h"

using namespace tosagpu;
using namespace tosagpu::python;

void python::check(llvm::Error error) {
  if (!error)
    return;
  FailureKind kind = FailureKind::System;
  std::string text;
  llvm::handleAllErrors(std::move(error), [&](const llvm::ErrorInfoBase &it) {
    kind = kindOf(it);
    text += (text.empty() ? "" : "\n") + it.message();
  });
  throw Fault(kind, text);
}

Weights::Weights(llvm::StringMap<Weight> tensors,
                 std::vector<std::string> paths)
    : tensors(std::move(tensors)), checkpoints(std::move(paths)) {
  for (const std::string &path : checkpoints)
    check(files->add(path));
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

Compiled Source::compile(const Weights &weights,
                         const std::vector<Shape> &shapes, const Target &target,
                         const MessageSink &onMessage) const {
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
      valueOf(Model::load({{graph.data(), graph.size()}, name}, load));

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
  compiled.program = std::move(valueOf(std::move(model).compile(target))[0]);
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
