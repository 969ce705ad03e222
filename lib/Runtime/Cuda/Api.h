//===- Api.h - The part of CUDA's driver interface in use -------*- C++ -*-===//
//
// Declared here, so that building needs no toolkit. Each symbol has kept its
// meaning since CUDA 12.3.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_RUNTIME_CUDA_API_H
#define TOSAGPU_RUNTIME_CUDA_API_H

#include <cstddef>
#include <cstdint>

namespace tosagpu::cuda {

enum Result : int {
  Success = 0,
  InvalidValue = 1,
  UnsupportedPtxVersion = 222,
  NotFound = 500,
  CooperativeLaunchTooLarge = 720,
};

/// A CUdeviceptr, which the host never follows.
using Address = uint64_t;

using CuDevice = int;
using CuContext = struct OpaqueContext *;
using CuStream = struct OpaqueStream *;
using CuEvent = struct OpaqueEvent *;
using CuModule = struct OpaqueModule *;
using CuFunction = struct OpaqueFunction *;
using CuGraph = struct OpaqueGraph *;
using CuNode = struct OpaqueNode *;
using CuGraphExec = struct OpaqueGraphExec *;

enum class DeviceAttribute : int {
  Multiprocessors = 16,
  Integrated = 18,
  CapabilityMajor = 75,
  CapabilityMinor = 76,
  CooperativeLaunch = 95,
  MaxSharedBytesOptIn = 97,
};
enum class PointerAttribute : int { DeviceOrdinal = 9, ReservationStart = 11 };
enum class FunctionAttribute : int { MaxDynamicSharedBytes = 8 };
enum class JitOption : int { ErrorLog = 5, ErrorLogBytes = 6 };
enum class NodeAttribute : int { Cooperative = 2 };

/// A stream with this flag does not wait for the host application's default
/// stream.
constexpr unsigned kNonBlockingStream = 1;
/// An event with this flag is cheaper, and only orders work.
constexpr unsigned kUntimedEvent = 2;
/// Pinned memory with this flag has the same address for kernels.
constexpr unsigned kMappedHostMemory = 2;

struct alignas(8) NodeAttributeValue {
  int value;
  char padding[60];
};

struct KernelNodeParameters {
  CuFunction function;
  unsigned grid[3], block[3], sharedBytes;
  void **arguments, **extra;
  void *kernel;
  CuContext context;
};

/// All zeros make an edge that waits for the end of its source.
struct EdgeData {
  uint8_t fromPort, toPort, type, reserved[5];
};
/// Programmatic dependent launch: the edge's target may start once all
/// workgroups of its source have allowed it.
constexpr EdgeData kProgrammaticEdge{.fromPort = 1, .type = 1};

struct alignas(128) EncodedTensorMap {
  uint64_t opaque[16];
};
enum class MapType : int { U8 = 0, U16 = 1, U32 = 2, U64 = 4 };
enum class Interleave : int { None = 0 };
enum class Swizzle : int { None = 0, Bytes32 = 1, Bytes64 = 2, Bytes128 = 3 };
enum class L2Promotion : int { Bytes128 = 2 };
enum class OutsideFill : int { Zeros = 0 };

} // namespace tosagpu::cuda

#endif // TOSAGPU_RUNTIME_CUDA_API_H
