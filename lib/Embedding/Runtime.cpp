//===- Runtime.cpp - The C interface --------------------------------------===//

#include "tosagpu/Runtime.h"

#include "Program/Program.h"
#include "Runtime/Device.h"
#include "Support/Failure.h"
#include "Support/MapFile.h"

#include <cmath>
#include <mutex>

using namespace tosagpu;
using llvm::Error;
using llvm::Expected;

static_assert(TosaGpuBadInput == static_cast<int>(FailureKind::BadInput) &&
              TosaGpuUnsupported ==
                  static_cast<int>(FailureKind::Unsupported) &&
              TosaGpuSystemFailure == static_cast<int>(FailureKind::System));

namespace {

/// Lasts until its handle, its buffers and its programs are all gone.
struct SharedDevice {
  std::mutex mutex;
  std::unique_ptr<Device> device;
};

struct OwnedError : TosaGpuError {
  std::string text;
};

/// The C descriptions of a program's arguments or results. They point into
/// `ports`.
struct TensorTypes {
  explicit TensorTypes(llvm::ArrayRef<Port> ports) {
    // Only the tools convert f64. Here the caller must supply what is stored.
    for (const Port &port : ports)
      names.push_back(isFloat(port.spec.type) ? nameOf(port.spec.type).str()
                                              : port.typeName());
    for (auto [port, name] : llvm::zip_equal(ports, names))
      types.push_back({name.c_str(), port.spec.shape.size(),
                       port.spec.shape.data(), port.spec.bytes()});
    llvm::append_range(pointers, llvm::make_pointer_range(types));
  }

  std::vector<std::string> names;
  std::vector<TosaGpuTensorType> types;
  std::vector<const TosaGpuTensorType *> pointers;
};

} // namespace

struct TosaGpuDevice {
  std::shared_ptr<SharedDevice> shared;
};

struct TosaGpuBuffer {
  std::shared_ptr<SharedDevice> shared;
  std::unique_ptr<DeviceBuffer> buffer;
};

struct TosaGpuProgram {
  std::shared_ptr<SharedDevice> shared;
  Program program;
  TensorTypes arguments{program.arguments}, results{program.results};
  TosaGpuSignature signature{program.name.c_str(), program.arguments.size(),
                             arguments.pointers.data(), program.results.size(),
                             results.pointers.data()};
  std::unique_ptr<Executable> executable;
};

//===----------------------------------------------------------------------===//
// Errors
//===----------------------------------------------------------------------===//

static constexpr TosaGpuError kOutOfMemory{TosaGpuSystemFailure,
                                           "the host is out of memory"};

static const TosaGpuError *toValue(Error error) {
  if (!error)
    return nullptr;
  auto owned = std::make_unique<OwnedError>();
  llvm::handleAllErrors(std::move(error), [&](const llvm::ErrorInfoBase &info) {
    owned->kind = static_cast<TosaGpuErrorKind>(kindOf(info));
    owned->text = info.message();
  });
  owned->message = owned->text.c_str();
  return owned.release();
}

/// Calls `body`, unless one of the `required` pointers is null.
template <typename Body>
static const TosaGpuError *enter(const char *function,
                                 std::initializer_list<const void *> required,
                                 Body body) {
  // Out of memory, LLVM's containers would abort. The handler does not affect
  // the host application, since this library has its own copy of LLVM.
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::install_bad_alloc_error_handler(
        [](void *, const char *, bool) { throw std::bad_alloc(); });
  });
  try {
    if (llvm::is_contained(required, nullptr))
      return toValue(fail(FailureKind::BadInput, "{0} was given a null pointer",
                          function));
    return toValue(body());
  } catch (const std::bad_alloc &) {
    return &kOutOfMemory;
  }
}

/// Like `enter`, for a function that makes a handle. The handle is null after a
/// failure.
template <typename Handle, typename Body>
static const TosaGpuError *make(const char *function,
                                std::initializer_list<const void *> required,
                                Handle **handle, Body body) {
  if (!handle)
    return enter(function, {nullptr}, Error::success);
  *handle = nullptr;
  return enter(function, required, [&]() -> Error {
    Expected<std::unique_ptr<Handle>> made = body();
    if (!made)
      return made.takeError();
    *handle = made->release();
    return Error::success();
  });
}

/// Deletes a handle under its device's lock. The handle may hold the last
/// reference to the device, so a copy keeps the mutex alive.
template <typename Handle> static void release(Handle *handle) {
  if (!handle)
    return;
  std::shared_ptr<SharedDevice> shared = handle->shared;
  std::scoped_lock lock(shared->mutex);
  delete handle;
}

void tosaGpuErrorFree(const TosaGpuError *error) {
  if (error != &kOutOfMemory)
    delete static_cast<const OwnedError *>(error);
}

//===----------------------------------------------------------------------===//
// Devices
//===----------------------------------------------------------------------===//

const TosaGpuError *tosaGpuDeviceOpen(const char *name,
                                      TosaGpuDevice **device) {
  return make(__func__, {}, device,
              [&]() -> Expected<std::unique_ptr<TosaGpuDevice>> {
                auto shared = std::make_shared<SharedDevice>();
                if (Error error = openDevice(name).moveInto(shared->device))
                  return error;
                return std::make_unique<TosaGpuDevice>(std::move(shared));
              });
}

const char *tosaGpuDeviceName(const TosaGpuDevice *device) {
  return device ? device->shared->device->target().name.c_str() : nullptr;
}

void tosaGpuDeviceFree(TosaGpuDevice *device) { delete device; }

//===----------------------------------------------------------------------===//
// Buffers
//===----------------------------------------------------------------------===//

const TosaGpuError *tosaGpuBufferCreate(TosaGpuDevice *device, size_t bytes,
                                        TosaGpuBuffer **buffer) {
  return make(
      __func__, {device}, buffer,
      [&]() -> Expected<std::unique_ptr<TosaGpuBuffer>> {
        std::scoped_lock lock(device->shared->mutex);
        auto made = std::make_unique<TosaGpuBuffer>(device->shared);
        if (Error error =
                device->shared->device->allocate(bytes).moveInto(made->buffer))
          return error;
        return made;
      });
}

const TosaGpuError *tosaGpuBufferWrite(TosaGpuBuffer *buffer, size_t offset,
                                       const void *data, size_t bytes) {
  return enter(__func__, {buffer, bytes ? data : buffer}, [&] {
    std::scoped_lock lock(buffer->shared->mutex);
    return buffer->buffer->write(offset,
                                 {static_cast<const char *>(data), bytes});
  });
}

const TosaGpuError *tosaGpuBufferRead(TosaGpuBuffer *buffer, size_t offset,
                                      void *data, size_t bytes) {
  return enter(__func__, {buffer, bytes ? data : buffer}, [&] {
    std::scoped_lock lock(buffer->shared->mutex);
    return buffer->buffer->read(offset, {static_cast<char *>(data), bytes});
  });
}

void tosaGpuBufferFree(TosaGpuBuffer *buffer) { release(buffer); }

//===----------------------------------------------------------------------===//
// Programs
//===----------------------------------------------------------------------===//

using ProgramOrError = Expected<std::unique_ptr<TosaGpuProgram>>;

static ProgramOrError load(const TosaGpuDevice &device,
                           std::unique_ptr<llvm::MemoryBuffer> file) {
  Expected<Program> program = readProgram(std::move(file));
  if (!program)
    return program.takeError();
  std::scoped_lock lock(device.shared->mutex);
  auto loaded =
      std::make_unique<TosaGpuProgram>(device.shared, std::move(*program));
  if (Error error = device.shared->device->load(loaded->program)
                        .moveInto(loaded->executable))
    return error;
  // The device has the weights now.
  for (Buffer &buffer : loaded->program.buffers)
    buffer.contents = {};
  loaded->program.storage.reset();
  return loaded;
}

const TosaGpuError *tosaGpuProgramLoad(TosaGpuDevice *device, const char *path,
                                       TosaGpuProgram **program) {
  return make(__func__, {device, path}, program, [&]() -> ProgramOrError {
    FileOrError file = mapFile(path);
    if (!file)
      return file.takeError();
    ProgramOrError loaded = load(*device, std::move(*file));
    if (!loaded)
      return atPlace(path, loaded.takeError());
    return loaded;
  });
}

const TosaGpuError *tosaGpuProgramLoadMemory(TosaGpuDevice *device,
                                             const void *data, size_t bytes,
                                             TosaGpuProgram **program) {
  return make(__func__, {device, data}, program, [&] {
    return load(*device, llvm::MemoryBuffer::getMemBuffer(
                             {static_cast<const char *>(data), bytes}, "",
                             /*RequiresNullTerminator=*/false));
  });
}

const TosaGpuSignature *tosaGpuProgramSignature(const TosaGpuProgram *program) {
  return program ? &program->signature : nullptr;
}

const TosaGpuError *tosaGpuProgramSetTimeLimit(TosaGpuProgram *program,
                                               double seconds) {
  return enter(__func__, {program}, [&]() -> Error {
    if (std::isnan(seconds) || seconds <= 0)
      return fail(FailureKind::BadInput, "a time limit must be positive");
    std::scoped_lock lock(program->shared->mutex);
    program->executable->setTimeLimit(std::chrono::duration<double>(seconds));
    return Error::success();
  });
}

static Error unwrap(const TosaGpuProgram &program, const char *kind,
                    TosaGpuBuffer *const *handles, size_t count,
                    std::vector<DeviceBuffer *> &buffers) {
  for (size_t index = 0; index < count; ++index) {
    if (!handles || !handles[index])
      return fail(FailureKind::BadInput, "the buffer for {0} {1} is null", kind,
                  index);
    if (handles[index]->shared != program.shared)
      return fail(FailureKind::BadInput,
                  "the buffer for {0} {1} is of another device", kind, index);
    buffers.push_back(handles[index]->buffer.get());
  }
  return Error::success();
}

const TosaGpuError *tosaGpuProgramRun(TosaGpuProgram *program,
                                      TosaGpuBuffer *const *arguments,
                                      size_t argumentCount,
                                      TosaGpuBuffer *const *results,
                                      size_t resultCount) {
  return enter(__func__, {program}, [&]() -> Error {
    // A wrong count may be past the end of its array.
    const Program &source = program->program;
    if (Error error = checkBufferCount(source, source.arguments, "argument",
                                       argumentCount))
      return error;
    if (Error error =
            checkBufferCount(source, source.results, "result", resultCount))
      return error;
    std::vector<DeviceBuffer *> from, to;
    if (Error error =
            unwrap(*program, "argument", arguments, argumentCount, from))
      return error;
    if (Error error = unwrap(*program, "result", results, resultCount, to))
      return error;
    std::scoped_lock lock(program->shared->mutex);
    return program->executable->runOn(from, to);
  });
}

void tosaGpuProgramFree(TosaGpuProgram *program) { release(program); }
