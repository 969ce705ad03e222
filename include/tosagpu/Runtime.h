//===- Runtime.h - Running compiled programs from C ---------------*- C -*-===//
//
// The interface of libtosagpu_runtime, which runs what tosa-compile writes.
//
// A function that can fail returns null, or else an error that the caller must
// free. A handle that it was to make is then null. The library never prints,
// exits or handles signals.
//
// Any thread may call any function. Calls that share a device, also through its
// buffers and programs, take turns; those on different devices do not wait for
// each other. Only freeing a handle must not overlap with other uses of it.
// Handles may be freed in any order, and freeing null does nothing.
//
// A device does its work in the order of the calls. Queueing a run does not
// wait for earlier work, but any call that moves data, loads or frees may. A
// fault of queued work is reported by a later call.
//
// Structures are only ever made by the library, and may gain fields at the end.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_RUNTIME_H
#define TOSAGPU_RUNTIME_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using)

typedef struct TosaGpuDevice TosaGpuDevice;
typedef struct TosaGpuBuffer TosaGpuBuffer;
/// An instance of a module: its functions and weights, which all its instances
/// share, and variables of its own.
typedef struct TosaGpuProgram TosaGpuProgram;

/// Names a point in a device's queue. Later points have larger tickets.
typedef uint64_t TosaGpuTicket;

/// The values are the tools' exit codes.
typedef enum TosaGpuErrorKind {
  /// A file or an argument is wrong.
  TosaGpuBadInput = 2,
  /// The device lacks what is needed, or a limit was passed.
  TosaGpuUnsupported = 3,
  /// The device or the system failed, or ran out of memory.
  TosaGpuSystemFailure = 4
} TosaGpuErrorKind;

typedef struct TosaGpuError {
  TosaGpuErrorKind kind;
  /// For people. The wording may change between releases.
  const char *message;
} TosaGpuError;

/// An argument, a result or a variable: a dense, row-major tensor.
typedef struct TosaGpuTensorType {
  /// MLIR's name, as in "f32", "bf16" or "i8". An "i1" is a byte that holds 0
  /// or 1. An "i4" is sign-extended to 8 bits, and an "i48" to 64. What the
  /// graph had as f64 is "f32".
  const char *element;
  size_t rank;
  const int64_t *shape;
  size_t bytes;
  /// "" where the graph gave none.
  const char *name;
  /// A quantised element q stands for (q - zero point) * scale. There are none,
  /// one of each, or one for each index along `quantizedAxis`.
  size_t scaleCount;
  const double *scales;
  const int64_t *zeroPoints;
  size_t quantizedAxis;
} TosaGpuTensorType;

/// A function of a module, at one set of shapes.
typedef struct TosaGpuSignature {
  const char *name;
  size_t argumentCount;
  const TosaGpuTensorType *const *arguments;
  size_t resultCount;
  const TosaGpuTensorType *const *results;
} TosaGpuSignature;

// NOLINTEND(modernize-use-using)

void tosaGpuErrorFree(const TosaGpuError *error);

/// Names the folder in which devices that are opened from now on keep what
/// their drivers compile. "" means no cache, and null the default, which needs
/// a home folder or TOSAGPU_CACHE_DIR. The folder is made when it is first
/// needed.
const TosaGpuError *tosaGpuSetCacheFolder(const char *folder);

/// `name` is as for `tosa-run --device`, such as "vulkan:1" or "cuda". Null or
/// "" means the best Vulkan device. Each call makes a device of its own.
const TosaGpuError *tosaGpuDeviceOpen(const char *name, TosaGpuDevice **device);
/// The hardware's name. It lasts as long as `device`.
const char *tosaGpuDeviceName(const TosaGpuDevice *device);
/// Returns when the device has reached `ticket`.
const TosaGpuError *tosaGpuDeviceWait(TosaGpuDevice *device,
                                      TosaGpuTicket ticket);
/// Returns when the device has done all its work.
const TosaGpuError *tosaGpuDeviceFinish(TosaGpuDevice *device);
/// Makes a CUDA device queue its work on `stream`, behind its earlier work. It
/// is a CUstream or a cudaStream_t of the card's primary context, or null for
/// the default stream. It must last until it is replaced, or until the device
/// and all that is of it are freed.
const TosaGpuError *tosaGpuDeviceSetCudaStream(TosaGpuDevice *device,
                                               void *stream);
void tosaGpuDeviceFree(TosaGpuDevice *device);

/// Makes device memory, filled with zeros. For an empty tensor, `bytes` is 0.
const TosaGpuError *tosaGpuBufferCreate(TosaGpuDevice *device, size_t bytes,
                                        TosaGpuBuffer **buffer);
/// Makes a buffer of the caller's memory on a CUDA device's card, which must
/// last as long as queued work uses it. `start` is a multiple of 16.
const TosaGpuError *tosaGpuBufferWrapCuda(TosaGpuDevice *device, void *start,
                                          size_t bytes, TosaGpuBuffer **buffer);
/// Gives the host's address of a buffer from tosaGpuBufferCreate, which lasts
/// as long as the buffer. Waits for earlier work; the caller must wait for
/// later work on it. Fails as TosaGpuUnsupported unless memory is unified.
const TosaGpuError *tosaGpuBufferMap(TosaGpuBuffer *buffer, void **data);
/// `data` is no longer needed on return.
const TosaGpuError *tosaGpuBufferWrite(TosaGpuBuffer *buffer, size_t offset,
                                       const void *data, size_t bytes);
/// Waits for earlier work.
const TosaGpuError *tosaGpuBufferRead(TosaGpuBuffer *buffer, size_t offset,
                                      void *data, size_t bytes);
/// Queued work may still use the buffer.
void tosaGpuBufferFree(TosaGpuBuffer *buffer);

/// Checks a .tgp file and puts it on the device, after which the file is no
/// longer needed, nor are the files of weights that it names. A program is
/// code: load only those that you trust.
const TosaGpuError *tosaGpuProgramLoad(TosaGpuDevice *device, const char *path,
                                       TosaGpuProgram **program);
/// The same for a file's contents, at any alignment.
const TosaGpuError *tosaGpuProgramLoadMemory(TosaGpuDevice *device,
                                             const void *data, size_t bytes,
                                             TosaGpuProgram **program);
/// Gives the module, and so all its instances, the functions of another file.
/// Weights that it already has are not uploaded again, and variables that it
/// already has, by name, keep their values, the initial ones too. A refusal
/// changes nothing.
const TosaGpuError *tosaGpuProgramAdd(TosaGpuProgram *program,
                                      const char *path);
const TosaGpuError *tosaGpuProgramAddMemory(TosaGpuProgram *program,
                                            const void *data, size_t bytes);
/// Makes another instance, whose variables have their initial values.
const TosaGpuError *tosaGpuProgramInstantiate(TosaGpuProgram *program,
                                              TosaGpuProgram **instance);
/// All device memory of the module and one instance, without arguments, results
/// and copies of them.
size_t tosaGpuProgramDeviceBytes(const TosaGpuProgram *program);

/// The functions, in the order in which they were compiled and added. Null past
/// the last. A signature serves all instances, and lasts as long as any does.
const TosaGpuSignature *tosaGpuProgramFunction(const TosaGpuProgram *program,
                                               size_t index);
/// The first function.
const TosaGpuSignature *tosaGpuProgramSignature(const TosaGpuProgram *program);
/// The function of that name. Where the module has it at several shapes, `name`
/// must give the arguments too, as in "main(1x8xf32, 1xi32)".
const TosaGpuError *tosaGpuProgramFind(const TosaGpuProgram *program,
                                       const char *name,
                                       const TosaGpuSignature **function);

/// The variables that have names. Null past the last.
const TosaGpuTensorType *tosaGpuProgramVariable(const TosaGpuProgram *program,
                                                size_t index);
/// These two work as for a buffer.
const TosaGpuError *tosaGpuProgramWriteVariable(TosaGpuProgram *program,
                                                const char *name, size_t offset,
                                                const void *data, size_t bytes);
const TosaGpuError *tosaGpuProgramReadVariable(TosaGpuProgram *program,
                                               const char *name, size_t offset,
                                               void *data, size_t bytes);
/// Gives all the instance's variables their initial values.
const TosaGpuError *tosaGpuProgramReset(TosaGpuProgram *program);

/// Makes later runs fail as TosaGpuUnsupported at the first branch or loop test
/// after so many seconds. The default is infinity.
const TosaGpuError *tosaGpuProgramSetTimeLimit(TosaGpuProgram *program,
                                               double seconds);
/// Queues a run of `function`, whose kernels work on the buffers themselves.
/// Each is of the program's device, and of exactly its tensor's size. One may
/// serve as several arguments and as one result: arguments are read before any
/// result is written. Nothing else may overlap a result.
///
/// It waits only to read the conditions of branches and loops. `ticket`, unless
/// it is null, gets the point at which the results are in their buffers.
const TosaGpuError *
tosaGpuProgramEnqueue(TosaGpuProgram *program, const TosaGpuSignature *function,
                      TosaGpuBuffer *const *arguments, size_t argumentCount,
                      TosaGpuBuffer *const *results, size_t resultCount,
                      TosaGpuTicket *ticket);
/// Queues a run of the first function, and waits for it.
const TosaGpuError *tosaGpuProgramRun(TosaGpuProgram *program,
                                      TosaGpuBuffer *const *arguments,
                                      size_t argumentCount,
                                      TosaGpuBuffer *const *results,
                                      size_t resultCount);
void tosaGpuProgramFree(TosaGpuProgram *program);

#ifdef __cplusplus
}
#endif

#endif // TOSAGPU_RUNTIME_H
