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
typedef struct TosaGpuProgram TosaGpuProgram;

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

/// A dense, row-major tensor.
typedef struct TosaGpuTensorType {
  /// MLIR's name, as in "f32", "bf16" or "i8". An "i1" is a byte that holds 0
  /// or 1. An "i4" is sign-extended to 8 bits, and an "i48" to 64. What the
  /// graph had as f64 is "f32".
  const char *element;
  size_t rank;
  const int64_t *shape;
  size_t bytes;
} TosaGpuTensorType;

typedef struct TosaGpuSignature {
  /// Of the function that was compiled.
  const char *name;
  size_t argumentCount;
  const TosaGpuTensorType *const *arguments;
  size_t resultCount;
  const TosaGpuTensorType *const *results;
} TosaGpuSignature;

// NOLINTEND(modernize-use-using)

void tosaGpuErrorFree(const TosaGpuError *error);

/// `name` is as for `tosa-run --device`, such as "vulkan:1" or "cuda". Null or
/// "" means the best Vulkan device. Each call makes a device of its own.
const TosaGpuError *tosaGpuDeviceOpen(const char *name, TosaGpuDevice **device);
/// The hardware's name. It lasts as long as `device`.
const char *tosaGpuDeviceName(const TosaGpuDevice *device);
void tosaGpuDeviceFree(TosaGpuDevice *device);

/// Makes device memory, filled with zeros. For an empty tensor, `bytes` is 0.
const TosaGpuError *tosaGpuBufferCreate(TosaGpuDevice *device, size_t bytes,
                                        TosaGpuBuffer **buffer);
const TosaGpuError *tosaGpuBufferWrite(TosaGpuBuffer *buffer, size_t offset,
                                       const void *data, size_t bytes);
const TosaGpuError *tosaGpuBufferRead(TosaGpuBuffer *buffer, size_t offset,
                                      void *data, size_t bytes);
void tosaGpuBufferFree(TosaGpuBuffer *buffer);

/// Checks a .tgp file and puts it on the device, after which the file is no
/// longer needed. A program is code: load only those that you trust.
const TosaGpuError *tosaGpuProgramLoad(TosaGpuDevice *device, const char *path,
                                       TosaGpuProgram **program);
/// The same for a file's contents, at any alignment.
const TosaGpuError *tosaGpuProgramLoadMemory(TosaGpuDevice *device,
                                             const void *data, size_t bytes,
                                             TosaGpuProgram **program);
/// It lasts as long as `program`.
const TosaGpuSignature *tosaGpuProgramSignature(const TosaGpuProgram *program);
/// Makes later runs fail as TosaGpuUnsupported at the first branch or loop test
/// after so many seconds. The default is infinity.
const TosaGpuError *tosaGpuProgramSetTimeLimit(TosaGpuProgram *program,
                                               double seconds);
/// Runs once, and returns when the results are in their buffers. Each buffer is
/// of the program's device, and of exactly its tensor's size. One may serve as
/// several arguments and as one result: arguments are read before any result is
/// written.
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
