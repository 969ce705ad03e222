//===- Instructions.h - PTX instructions as data ----------------*- C++ -*-===//

#ifndef TOSAGPU_PTX_INSTRUCTIONS_H
#define TOSAGPU_PTX_INSTRUCTIONS_H

#include "Program/KernelBinary.h"

#include "llvm/ADT/SmallVector.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tosagpu::ptx {

enum class Type : uint8_t {
  Pred,
  B16,
  B32,
  B64,
  U8,
  U16,
  U32,
  U64,
  S8,
  S32,
  F16,
  F16x2,
  BF16,
  BF16x2,
  E4M3,
  E5M2,
  F32
};

constexpr auto enumNames(Type) {
  return std::array{"pred", "b16",    "b32",  "b64",  "u8",  "u16",
                    "u32",  "u64",    "s8",   "s32",  "f16", "f16x2",
                    "bf16", "bf16x2", "e4m3", "e5m2", "f32"};
}

/// Its type is Pred, B16, B32, B64 or F32, and each counts its own registers.
struct Register {
  Type type;
  uint32_t number;
};

struct Immediate {
  Type type;
  uint32_t bits;
};

enum class Special : uint8_t { Thread, BlockX, BlockY, BlockZ, GridX, GridY };

constexpr auto enumNames(Special) {
  return std::array{"%tid.x",   "%ctaid.x",  "%ctaid.y",
                    "%ctaid.z", "%nctaid.x", "%nctaid.y"};
}

/// Cluster is the shared memory of any workgroup in the cluster.
enum class Space : uint8_t { Param, Global, Shared, Cluster };

constexpr auto enumNames(Space) {
  return std::array{"param", "global", "shared", "shared::cluster"};
}

/// A parameter of the function, or its shared memory.
struct Symbol {
  Space space;
  uint32_t number;
};

using Registers = llvm::SmallVector<Register, 4>;
using Operand = std::variant<Register, Immediate, Special, Symbol, Registers>;

struct Address {
  Space space;
  /// A Register or a Symbol.
  Operand base;
  uint32_t offset = 0;
};

/// Floats round to nearest, which also keeps the assembler from fusing them.
enum class ArithmeticOp : uint8_t {
  Add,
  Sub,
  Mul,
  MulHigh,
  MulAdd,
  MulAddWide, ///< A 64-bit sum of a product of 32-bit numbers.
  Div,
  Rem,
  Min,
  Max,
  MinOrNan,
  MaxOrNan,
  And,
  Or,
  Xor,
  Not,
  ShiftLeft,
  ShiftRight,
  Rsqrt,
  Exp2,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Select,
};

struct Arithmetic {
  ArithmeticOp op;
  /// Of the operands.
  Type type;
  Register result;
  llvm::SmallVector<Operand, 3> operands;
};

enum class MemoryOp : uint8_t {
  Load,
  LoadConstant, ///< Of what no thread of the grid writes.
  Store,
  AtomicAnd,
  AtomicOr,
  AtomicAdd,
  LoadAcquire,
  StoreRelease,
};

struct Memory {
  MemoryOp op;
  /// Of each register.
  Type type;
  Address address;
  /// What is read, and what is written.
  Registers results, values;
};

/// Copies 16 bytes, or writes zeros where the predicate `ignored` is true.
struct LineCopy {
  Address to, from;
  Register ignored;
};

enum class BoxOp : uint8_t { Load, Store, PrefetchMap };

/// Between a tensor and a tile in shared memory.
struct BoxCopy {
  BoxOp op;
  /// The generic address of a tensor map.
  Register map;
  Registers coordinates;
  Address tile{}, signal{};
  /// B16: a tap's offsets, and a mask of the workgroups that get the tile.
  Registers offsets;
  std::optional<Register> receivers;
};

enum class SignalOp : uint8_t { Initialize, Arrive, ArriveExpecting, TryWait };

/// On an `mbarrier`.
struct Signal {
  SignalOp op;
  Address address;
  /// Arrivals, bytes or a parity.
  Operand value{};
  Register ended{};
};

struct Label {
  uint32_t number;
};

enum class ControlOp : uint8_t {
  Branch,
  Return,
  Barrier,
  WarpBarrier,
  Fence,    ///< Acquires and releases, for the whole device.
  NoUnroll, ///< At the head of a loop.
  CopyCommit,
  CopyWait,
  // From here on they need sm_90,
  BoxCommit,
  BoxWait,
  AsyncFence,
  SignalFence,
  ClusterArrive,
  ClusterWait,
  AwaitGrids,
  StartGrids,
  // and from here on sm_90a.
  GroupFence,
  GroupCommit,
  GroupWait,
  RaiseRegisters,
  LowerRegisters,
};

struct Control {
  ControlOp op;
  Label target{};
  /// Of batches that may stay unfinished, or of registers.
  uint32_t count = 0;
};

enum class TensorCoreOp : uint8_t {
  /// Four 8 x 8 matrices of pairs of bytes. Each thread addresses one row.
  LoadMatrices,
  LoadMatricesTransposed,
  /// 16 x 8 sums of 32 bytes' products.
  MulAdd,
};

struct TensorCore {
  TensorCoreOp op;
  Registers results;
  Address address{};
  /// F16, BF16 or S8.
  Type factor = Type::F16;
  Registers lhs, rhs, addend;
};

/// A warpgroup's product of 32 bytes along k, added to `sums` in place.
struct GroupTensorCore {
  Registers sums;
  Type lhsType, rhsType;
  /// The descriptor of a tile. The lhs may be four registers instead.
  Registers lhs;
  Register rhs;
  /// A predicate, without which the product replaces the sums.
  Register adds;
  bool rhsRunsAcross = false;
};

enum class MoveOp : uint8_t {
  Copy,
  ToGlobal,   ///< From a generic address.
  ShuffleXor, ///< From the thread whose id differs by `number`.
  Broadcast,  ///< From the first thread.
  FromParam,  ///< To a generic address.
  ToPeer,     ///< The same place in the shared memory of workgroup `number`.
  Elect,      ///< Takes nothing.
};

struct Move {
  MoveOp op;
  Type type;
  Operand to, from;
  Operand number{};
};

enum class Rounding : uint8_t {
  Exact,
  Nearest,
  NearestInteger,
  Truncate,
  Floor,
  Ceil
};

constexpr auto enumNames(Rounding) {
  return std::array{"", ".rn", ".rni", ".rzi", ".rmi", ".rpi"};
}

struct Convert {
  Rounding rounding;
  Type to, from;
  Register result;
  /// Two for a pair, the high half first.
  llvm::SmallVector<Operand, 2> operands;
};

struct Comment {
  std::string text;
};

/// What a module needs: an architecture, as in 80 for sm_80, and a version of
/// PTX, as in 70 for 7.0. The defaults are the oldest that CUDA 13 runs.
struct Level {
  uint32_t architecture = 75, version = 63;
  /// Whether no later architecture has the instruction, as in sm_90a.
  bool specific = false;

  void raiseTo(Level other) {
    architecture = std::max(architecture, other.architecture);
    version = std::max(version, other.version);
    specific |= other.specific;
  }
};

struct Instruction {
  std::variant<Arithmetic, Memory, LineCopy, BoxCopy, Control, Signal,
               TensorCore, GroupTensorCore, Move, Convert, Label, Comment>
      what;
  /// The instruction runs only where this predicate is false.
  std::optional<Register> unless;

  Level level() const;
};

/// An entry point, whose parameters are the addresses of buffers, and then
/// tensor maps.
struct Function {
  std::string name;
  uint32_t parameters = 0, threads = 1, cluster = 1;
  std::vector<TensorMap> maps;
  /// Zero leaves the number to the assembler.
  uint32_t registersPerThread = 0;
  /// How many there are of each Type.
  std::array<uint32_t, enumNames(Type()).size()> registers{};
  std::vector<Instruction> body;

  Register newRegister(Type type) {
    return {type, registers[static_cast<size_t>(type)]++};
  }
};

} // namespace tosagpu::ptx

#endif // TOSAGPU_PTX_INSTRUCTIONS_H
