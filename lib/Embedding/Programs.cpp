//===- Programs.cpp - Modules and runs in the C interface -----------------===//

#include "Embedding/Handles.h"
#include "Program/Alternatives.h"
#include "Program/ProgramFile.h"
#include "Runtime/Instance.h"

#include <cmath>
#include <deque>

using namespace tosagpu;

namespace {

/// The C description of a port, which it points into.
struct TensorType : TosaGpuTensorType {
  explicit TensorType(Port described) : port(std::move(described)) {
    const Quantization &quantization = port.quantization;
    static_cast<TosaGpuTensorType &>(*this) = {
        typeName.c_str(),           port.spec.shape.size(),
        port.spec.shape.data(),     port.spec.bytes(),
        port.name.c_str(),          quantization.scales.size(),
        quantization.scales.data(), quantization.zeroPoints.data(),
        quantization.axis};
  }
  TensorType(const TensorType &) = delete;

  Port port;
  /// Only the tools convert f64. Here the caller must supply what is stored.
  std::string typeName = isFloat(port.spec.type)
                             ? std::string(nameOf(port.spec.type))
                             : port.typeName();
};

struct Signature : TosaGpuSignature {
  explicit Signature(const Program &program) : ownName(program.name) {
    for (const auto *ports : {&program.arguments, &program.results})
      for (const Port &port : *ports)
        pointers.push_back(&types.emplace_back(port));
    static_cast<TosaGpuSignature &>(*this) = {
        ownName.c_str(), program.arguments.size(), pointers.data(),
        program.results.size(), pointers.data() + program.arguments.size()};
  }

  std::string ownName;
  std::deque<TensorType> types;
  std::vector<const TosaGpuTensorType *> pointers;
};

template <typename T> using Owned = std::vector<std::unique_ptr<T>>;

/// Lasts until its instances are all gone.
struct SharedModule {
  explicit SharedModule(Device &device) : module(device) {}

  void add(std::vector<Program> programs);
  /// Fails unless `signature` is one of ours, which it does not read.
  const Function &functionOf(const TosaGpuSignature *signature) const;

  Module module;
  /// One for each of the module's functions.
  Owned<Signature> signatures;
  Owned<TensorType> variables;
};

} // namespace

struct TosaGpuProgram {
  std::shared_ptr<SharedDevice> shared;
  std::shared_ptr<SharedModule> loaded;
  Instance instance{loaded->module};
};

//===----------------------------------------------------------------------===//
// Loading
//===----------------------------------------------------------------------===//

void SharedModule::add(std::vector<Program> programs) {
  programs = bestFor(std::move(programs), module.device.target());
  // All that could fail precedes the change of the module.
  Owned<Signature> newSignatures;
  Owned<TensorType> newVariables;
  auto known = module.plan().variableNames;
  for (const Program &program : programs) {
    newSignatures.push_back(std::make_unique<Signature>(program));
    for (const Port &port : program.variables)
      if (!port.name.empty() && known.try_emplace(port.name).second)
        newVariables.push_back(std::make_unique<TensorType>(port));
  }
  signatures.reserve(signatures.size() + newSignatures.size());
  variables.reserve(variables.size() + newVariables.size());

  module.add(std::move(programs));
  std::ranges::move(newSignatures, std::back_inserter(signatures));
  std::ranges::move(newVariables, std::back_inserter(variables));
}

/// Hands the programs of a file to `use`, and names the file in any failure.
template <typename Use> static auto withFile(const char *path, Use use) {
  HeldBytes file = holdFile(path);
  auto findWeights = [&](const std::string &name) {
    return holdWeights(pathBeside(path, name));
  };
  return within(
      path, [&] { return use(readPrograms(std::move(file), findWeights)); });
}

static std::vector<Program> readMemory(const void *data, size_t bytes) {
  return readPrograms({{static_cast<const char *>(data), bytes}});
}

static TosaGpuProgram *load(const TosaGpuDevice &device,
                            std::vector<Program> programs) {
  std::scoped_lock lock(device.shared->mutex);
  auto loaded = std::make_shared<SharedModule>(*device.shared->device);
  loaded->add(std::move(programs));
  return new TosaGpuProgram{device.shared, std::move(loaded)};
}

static void add(TosaGpuProgram &program, std::vector<Program> programs) {
  std::scoped_lock lock(program.shared->mutex);
  program.loaded->add(std::move(programs));
}

const TosaGpuError *tosaGpuProgramLoad(TosaGpuDevice *device, const char *path,
                                       TosaGpuProgram **program) {
  return make(__func__, {device, path}, program, [&] {
    return withFile(path, std::bind_front(load, std::cref(*device)));
  });
}

const TosaGpuError *tosaGpuProgramLoadMemory(TosaGpuDevice *device,
                                             const void *data, size_t bytes,
                                             TosaGpuProgram **program) {
  return make(__func__, {device, data}, program,
              [&] { return load(*device, readMemory(data, bytes)); });
}

const TosaGpuError *tosaGpuProgramAdd(TosaGpuProgram *program,
                                      const char *path) {
  return enter(__func__, {program, path}, [&] {
    withFile(path, std::bind_front(add, std::ref(*program)));
  });
}

const TosaGpuError *tosaGpuProgramAddMemory(TosaGpuProgram *program,
                                            const void *data, size_t bytes) {
  return enter(__func__, {program, data},
               [&] { add(*program, readMemory(data, bytes)); });
}

const TosaGpuError *tosaGpuProgramInstantiate(TosaGpuProgram *program,
                                              TosaGpuProgram **instance) {
  return make(__func__, {program}, instance, [&] {
    std::scoped_lock lock(program->shared->mutex);
    return new TosaGpuProgram{program->shared, program->loaded};
  });
}

size_t tosaGpuProgramDeviceBytes(const TosaGpuProgram *program) {
  if (!program)
    return 0;
  std::scoped_lock lock(program->shared->mutex);
  return program->loaded->module.plan().deviceBytes();
}

void tosaGpuProgramFree(TosaGpuProgram *program) { release(program); }

//===----------------------------------------------------------------------===//
// Functions and variables
//===----------------------------------------------------------------------===//

template <typename T>
static const T *entryOf(const TosaGpuProgram *program,
                        Owned<T> SharedModule::*list, size_t index) {
  if (!program)
    return nullptr;
  std::scoped_lock lock(program->shared->mutex);
  const Owned<T> &entries = *program->loaded.*list;
  return index < entries.size() ? entries[index].get() : nullptr;
}

const TosaGpuSignature *tosaGpuProgramFunction(const TosaGpuProgram *program,
                                               size_t index) {
  return entryOf(program, &SharedModule::signatures, index);
}

const TosaGpuSignature *tosaGpuProgramSignature(const TosaGpuProgram *program) {
  return tosaGpuProgramFunction(program, 0);
}

const TosaGpuError *tosaGpuProgramFind(const TosaGpuProgram *program,
                                       const char *name,
                                       const TosaGpuSignature **function) {
  return make(__func__, {program, name}, function, [&] {
    std::scoped_lock lock(program->shared->mutex);
    const SharedModule &loaded = *program->loaded;
    std::vector<const TosaGpuSignature *> found;
    std::string all;
    for (const auto &each : loaded.module.functions()) {
      if (each->program.answersTo(name))
        found.push_back(loaded.signatures[each->index].get());
      all += (all.empty() ? "" : "; ") + each->program.signature();
    }
    if (found.size() != 1)
      throw badInput("there is {} function '{}'; name one of: {}",
                     found.empty() ? "no" : "more than one", name, all);
    return found.front();
  });
}

const TosaGpuTensorType *tosaGpuProgramVariable(const TosaGpuProgram *program,
                                                size_t index) {
  return entryOf(program, &SharedModule::variables, index);
}

static DeviceBuffer partOfVariable(TosaGpuProgram &program, const char *name,
                                   size_t offset, size_t bytes) {
  DeviceBuffer whole = program.instance.variable(name);
  return within(formatted("the variable '{}'", name),
                [&] { return whole.slice(offset, bytes); });
}

const TosaGpuError *tosaGpuProgramWriteVariable(TosaGpuProgram *program,
                                                const char *name, size_t offset,
                                                const void *data,
                                                size_t bytes) {
  return enter(__func__, {program, name, bytes ? data : program}, [&] {
    std::scoped_lock lock(program->shared->mutex);
    program->shared->device->write(
        partOfVariable(*program, name, offset, bytes),
        static_cast<const char *>(data));
    program->shared->device->backend->flush();
  });
}

const TosaGpuError *tosaGpuProgramReadVariable(TosaGpuProgram *program,
                                               const char *name, size_t offset,
                                               void *data, size_t bytes) {
  return enter(__func__, {program, name, bytes ? data : program}, [&] {
    std::scoped_lock lock(program->shared->mutex);
    program->shared->device->read(partOfVariable(*program, name, offset, bytes),
                                  static_cast<char *>(data));
  });
}

const TosaGpuError *tosaGpuProgramReset(TosaGpuProgram *program) {
  return enter(__func__, {program}, [&] {
    std::scoped_lock lock(program->shared->mutex);
    program->instance.reset();
  });
}

//===----------------------------------------------------------------------===//
// Running
//===----------------------------------------------------------------------===//

const TosaGpuError *tosaGpuProgramSetTimeLimit(TosaGpuProgram *program,
                                               double seconds) {
  return enter(__func__, {program}, [&] {
    if (std::isnan(seconds) || seconds <= 0)
      throw badInput("a time limit must be positive");
    std::scoped_lock lock(program->shared->mutex);
    program->instance.timeLimit.reset();
    if (std::isfinite(seconds))
      program->instance.timeLimit = std::chrono::duration<double>(seconds);
  });
}

const Function &
SharedModule::functionOf(const TosaGpuSignature *signature) const {
  for (const auto &function : module.functions())
    if (signatures[function->index].get() == signature)
      return *function;
  throw badInput("the function is not one of this program's");
}

static std::vector<DeviceBuffer> unwrap(const TosaGpuProgram &program,
                                        const char *kind,
                                        TosaGpuBuffer *const *handles,
                                        size_t count) {
  std::vector<DeviceBuffer> buffers;
  buffers.reserve(count);
  for (size_t index = 0; index < count; ++index) {
    if (!handles || !handles[index])
      throw badInput("the buffer for {} {} is null", kind, index);
    if (handles[index]->shared != program.shared)
      throw badInput("the buffer for {} {} is of another device", kind, index);
    buffers.push_back(handles[index]->memory);
  }
  return buffers;
}

static void enqueue(TosaGpuProgram &program, const Function &function,
                    TosaGpuBuffer *const *arguments, size_t argumentCount,
                    TosaGpuBuffer *const *results, size_t resultCount) {
  // A wrong count may be past the end of its array.
  checkBufferCounts(function.program, argumentCount, resultCount);
  std::vector<DeviceBuffer> from =
      unwrap(program, "argument", arguments, argumentCount);
  std::vector<DeviceBuffer> to =
      unwrap(program, "result", results, resultCount);
  program.instance.runner(function).enqueue({from, to});
}

const TosaGpuError *
tosaGpuProgramEnqueue(TosaGpuProgram *program, const TosaGpuSignature *function,
                      TosaGpuBuffer *const *arguments, size_t argumentCount,
                      TosaGpuBuffer *const *results, size_t resultCount,
                      TosaGpuTicket *ticket) {
  return enter(__func__, {program, function}, [&] {
    std::scoped_lock lock(program->shared->mutex);
    enqueue(*program, program->loaded->functionOf(function), arguments,
            argumentCount, results, resultCount);
    if (ticket)
      *ticket = program->shared->device->backend->mark();
  });
}

const TosaGpuError *tosaGpuProgramRun(TosaGpuProgram *program,
                                      TosaGpuBuffer *const *arguments,
                                      size_t argumentCount,
                                      TosaGpuBuffer *const *results,
                                      size_t resultCount) {
  return enter(__func__, {program}, [&] {
    std::scoped_lock lock(program->shared->mutex);
    enqueue(*program, *program->loaded->module.functions().front(), arguments,
            argumentCount, results, resultCount);
    program->shared->device->backend->finish();
  });
}
