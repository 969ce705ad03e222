//===- Instructions.h - PTX instructions as data ----------------*- C++ -*-===//

#ifndef TOSAGPU_PTX_INSTRUCTIONS_H
#define TOSAGPU_PTX_INSTRUCTIONS_H

#include "Program/KernelBinary.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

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

/// The type is Pred, B16, B32, B64 or F32, and each counts its own registers.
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
  bool operator==(const Level &) const = default;
};
constexpr Level kAny, kSm80{80, 70}, kSm90{90, 80}, kSm90a{90, 80, true};

/// How one operation of an `Instruction` is written, and what it needs.
template <typename Instruction> struct Spelling {
  llvm::StringLiteral text;
  Level level = kAny;
  llvm::StringLiteral onFloats = text;

  bool operator==(const Spelling &) const = default;
};

/// Floats round to nearest, which also keeps the assembler from fusing them. As
/// on Vulkan, approximations do not pay for subnormals.
using ArithmeticOp = Spelling<struct Arithmetic>;
namespace arithmetic {
constexpr ArithmeticOp kAdd{"add", kAny, "add.rn"};
constexpr ArithmeticOp kSub{"sub", kAny, "sub.rn"};
constexpr ArithmeticOp kMul{"mul.lo", kAny, "mul.rn"};
constexpr ArithmeticOp kMulHigh{"mul.hi"};
constexpr ArithmeticOp kMulAdd{"mad.lo", kAny, "fma.rn"};
constexpr ArithmeticOp kMulAddWide{"mad.wide"};
constexpr ArithmeticOp kDiv{"div", kAny, "div.approx.ftz"};
constexpr ArithmeticOp kRem{"rem"};
constexpr ArithmeticOp kMin{"min"};
constexpr ArithmeticOp kMax{"max"};
constexpr ArithmeticOp kMinOrNan{"min.NaN", kSm80};
constexpr ArithmeticOp kMaxOrNan{"max.NaN", kSm80};
constexpr ArithmeticOp kAnd{"and"};
constexpr ArithmeticOp kOr{"or"};
constexpr ArithmeticOp kXor{"xor"};
constexpr ArithmeticOp kNot{"not"};
constexpr ArithmeticOp kShiftLeft{"shl"};
constexpr ArithmeticOp kShiftRight{"shr"};
constexpr ArithmeticOp kRsqrt{"rsqrt.approx.ftz"};
constexpr ArithmeticOp kExp2{"ex2.approx.ftz"};
constexpr ArithmeticOp kTanh{"tanh.approx", {75, 70}};
constexpr ArithmeticOp kEqual{"setp.eq"};
constexpr ArithmeticOp kNotEqual{"setp.ne", kAny, "setp.neu"};
constexpr ArithmeticOp kLess{"setp.lt"};
constexpr ArithmeticOp kLessEqual{"setp.le"};
constexpr ArithmeticOp kSelect{"selp"};
} // namespace arithmetic

struct Arithmetic {
  ArithmeticOp op;
  /// Of the operands.
  Type type;
  Register result;
  llvm::SmallVector<Operand, 3> operands;
};

/// These format a space, a type, the results, the address and the values.
using MemoryOp = Spelling<struct Memory>;
namespace memory {
constexpr MemoryOp kLoad{"ld.{0}.{1} {2}, {3};"};
/// Of what no thread of the grid writes.
constexpr MemoryOp kLoadConstant{"ld.{0}.nc.{1} {2}, {3};"};
constexpr MemoryOp kStore{"st.{0}.{1} {3}, {4};"};
constexpr MemoryOp kAtomicAnd{"red.{0}.and.{1} {3}, {4};"};
constexpr MemoryOp kAtomicOr{"red.{0}.or.{1} {3}, {4};"};
constexpr MemoryOp kAtomicMax{"red.{0}.max.{1} {3}, {4};"};
constexpr MemoryOp kAtomicAdd{"atom.{0}.add.{1} {2}, {3}, {4};"};
constexpr MemoryOp kLoadAcquire{"ld.acquire.gpu.{0}.{1} {2}, {3};"};
constexpr MemoryOp kStoreRelease{"st.release.gpu.{0}.{1} {3}, {4};"};
} // namespace memory

struct Memory {
  MemoryOp op;
  /// Of each register.
  Type type;
  Address address;
  /// What is read, and what is written.
  Registers results, values;
};

/// `cp.async` of 16 bytes, or of zeros where the predicate `ignored` is true.
struct LineCopy {
  Address to, from;
  Register ignored;
};

enum class TmaOp : uint8_t { Load, Store, PrefetchMap };

/// A TMA copy between a tensor and a tile in shared memory.
struct TmaCopy {
  TmaOp op;
  /// The generic address of a tensor map.
  Register map;
  Registers coordinates;
  Address tile{}, mbarrier{};
  /// B16: a tap's offsets, and a mask of the workgroups that get the tile.
  Registers offsets;
  std::optional<Register> receivers;
};

/// These format a space, the address, the value and `ended`.
using MBarrierOp = Spelling<struct MBarrier>;
namespace mbarrier {
constexpr MBarrierOp kInitialize{"init.{0}.b64 {1}, {2}", kSm90};
constexpr MBarrierOp kArrive{"arrive.{0}.b64 _, {1}", kSm90};
constexpr MBarrierOp kArriveExpecting{"arrive.expect_tx.{0}.b64 _, {1}, {2}",
                                      kSm90};
constexpr MBarrierOp kTryWait{"try_wait.parity.{0}.b64 {3}, {1}, {2}", kSm90};
} // namespace mbarrier

/// On an `mbarrier`.
struct MBarrier {
  MBarrierOp op;
  Address address;
  /// Arrivals, bytes or a parity.
  Operand value{};
  Register ended{};
};

struct Label {
  uint32_t number;
};

/// These format the target and the count.
using ControlOp = Spelling<struct Control>;
namespace control {
constexpr ControlOp kBranch{"bra {0};"};
constexpr ControlOp kReturn{"ret;"};
constexpr ControlOp kBarrier{"bar.sync 0;"};
constexpr ControlOp kWarpBarrier{"bar.warp.sync -1;"};
constexpr ControlOp kFence{"fence.acq_rel.gpu;"};
constexpr ControlOp kNoUnroll{".pragma \"nounroll\";"};
constexpr ControlOp kCopyCommit{"cp.async.commit_group;", kSm80};
constexpr ControlOp kCopyWait{"cp.async.wait_group {1};", kSm80};
constexpr ControlOp kTmaCommit{"cp.async.bulk.commit_group;", kSm90};
constexpr ControlOp kTmaWait{"cp.async.bulk.wait_group.read {1};", kSm90};
constexpr ControlOp kAsyncFence{"fence.proxy.async.shared::cta;", kSm90};
constexpr ControlOp kInitFence{"fence.mbarrier_init.release.cluster;", kSm90};
constexpr ControlOp kClusterArrive{"barrier.cluster.arrive;", kSm90};
constexpr ControlOp kClusterWait{"barrier.cluster.wait;", kSm90};
constexpr ControlOp kAwaitGrids{"griddepcontrol.wait;", kSm90};
constexpr ControlOp kStartGrids{"griddepcontrol.launch_dependents;", kSm90};
constexpr ControlOp kWgmmaFence{"wgmma.fence.sync.aligned;", kSm90a};
constexpr ControlOp kWgmmaCommit{"wgmma.commit_group.sync.aligned;", kSm90a};
constexpr ControlOp kWgmmaWait{"wgmma.wait_group.sync.aligned {1};", kSm90a};
constexpr ControlOp kMoreRegs{"setmaxnreg.inc.sync.aligned.u32 {1};", kSm90a};
constexpr ControlOp kFewerRegs{"setmaxnreg.dec.sync.aligned.u32 {1};", kSm90a};
} // namespace control

struct Control {
  ControlOp op;
  Label target{};
  /// How many groups may stay unfinished, or how many registers to hold.
  uint32_t count = 0;
};

enum class TensorCoreOp : uint8_t {
  /// Four 8 x 8 matrices of pairs of bytes. Each thread addresses one row.
  LoadMatrices,
  LoadMatricesTransposed,
  /// `mma.sync`: 16 x 8 accumulators, and 32 bytes along k.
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

/// A warpgroup's MMA over 32 bytes along k, added to `acc` in place.
struct Wgmma {
  Registers acc;
  Type lhsType, rhsType;
  /// The descriptor of a tile. The lhs may be four registers instead.
  Registers lhs;
  Register rhs;
  /// A predicate, without which the result replaces the accumulators.
  Register adds;
  bool rhsRunsAcross = false;
};

/// These format the type, `to`, `from` and `number`.
using MoveOp = Spelling<struct Move>;
namespace move {
constexpr MoveOp kCopy{"mov.{0} {1}, {2};"};
constexpr MoveOp kToGlobal{"cvta.to.global.{0} {1}, {2};"};
constexpr MoveOp kShuffleXor{"shfl.sync.bfly.{0} {1}, {2}, {3}, 31, -1;"};
constexpr MoveOp kBroadcast{"shfl.sync.idx.{0} {1}, {2}, 0, 31, -1;"};
constexpr MoveOp kFromParam{"cvta.param.{0} {1}, {2};", kSm90};
/// To the same place in the shared memory of workgroup `number`.
constexpr MoveOp kToPeer{"mapa.shared::cluster.{0} {1}, {2}, {3};", kSm90};
constexpr MoveOp kElect{"elect.sync _|{1}, -1;", kSm90};
} // namespace move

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

struct Instruction {
  std::variant<Arithmetic, Memory, LineCopy, TmaCopy, Control, MBarrier,
               TensorCore, Wgmma, Move, Convert, Label, Comment>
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
  std::array<uint32_t, everyValue<Type>().size()> registers{};
  std::vector<Instruction> body;

  Register newRegister(Type type) {
    return {type, registers[static_cast<size_t>(type)]++};
  }
};

} // namespace tosagpu::ptx

#endif // TOSAGPU_PTX_INSTRUCTIONS_H
