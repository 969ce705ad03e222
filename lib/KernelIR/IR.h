//===- IR.h - The kernel IR -------------------------------------*- C++ -*-===//
//
// Scalar SSA with structured control flow. It holds only what GPU targets
// spell differently; storage formats, math functions and reductions are
// library code on top of it.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELIR_IR_H
#define TOSAGPU_KERNELIR_IR_H

#include "Program/KernelBinary.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <optional>
#include <vector>

namespace tosagpu::ir {

enum class Type : uint8_t {
  Bool,
  U32,
  I32,
  /// A pair of words. Only Join, Low and High touch it: the builder expands
  /// its arithmetic, since a target need not have 64-bit integers.
  I64,
  F32,
  /// Fragments of the kernel's matrix unit, each held by a whole subgroup.
  /// Accumulators can be added, subtracted and multiplied, element by element.
  MatrixLhs,
  MatrixRhs,
  MatrixAccumulator,
};

enum class Opcode : uint8_t {
  // Leaves.
  Literal,        ///< The bits in `detail`.
  Constant,       ///< Specialization constant number `detail`.
  ThreadId,       ///< Consecutive within a subgroup, where those have a size.
  WorkgroupId,    ///< Counted through the whole grid.
  WorkgroupCount, ///< PTX only, along the grid's first axis.
  SubgroupId, ///< PTX only. Its assembler knows that the threads agree on it.

  // Arithmetic. Float operations are neither fused nor reordered.
  Add,
  Sub,
  Mul,
  MulHigh, ///< The upper word of the product.
  MulAdd,  ///< Rounds once or twice, as the device prefers.
  Div,     ///< Within 2.5 ulp for floats.
  Rem,     ///< Unsigned only.
  Min,     ///< Of floats in PTX only. NaN wins if `detail` is set.
  Max,     ///< Likewise, and of floats in SPIR-V, where NaN never wins.
  And,
  Or,
  Xor,
  ShiftLeft,  ///< By less than 32.
  ShiftRight, ///< Arithmetic for I32.
  Floor,
  Ceil,
  RoundEven,
  Rsqrt, ///< Within 2 ulp, for positive normal numbers.
  /// In PTX within 2.5 ulp, or zero for a subnormal. In SPIR-V within 3 + 2 |x|
  /// ulp, for finite x.
  Exp2,
  Tanh,     ///< PTX only. Its relative error is at most 2^-11.
  Equal,    ///< False for NaN, like Less and LessEqual.
  NotEqual, ///< True for NaN.
  Less,
  LessEqual,

  // Moves and conversions.
  Select,
  Bitcast,
  /// Its operand, of which the kernel vouches that a whole workgroup agrees on
  /// it, or with `detail` each subgroup. Only such values may guard barriers.
  Uniform,
  Convert,    ///< Between an integer and F32. Truncates towards an integer.
  UnpackHalf, ///< Half number `detail` of a word, as F32.
  // These four work on f16, or in PTX on bf16 if `detail` is set.
  PackHalves, ///< Two F32 as a word.
  AddHalves,  ///< The sums of two words' halves, as a word.
  SubHalves,
  MulHalves,
  MulAddHalves, ///< SPIR-V only. Rounds once or twice.
  /// SPIR-V only. The sum of the products of two words' signed bytes, as I32.
  /// With `detail`, those of the second word are unsigned.
  DotBytes,
  Join, ///< The low and the high word, as I64.
  Low,
  High,
  MatrixSplat, ///< A fragment full of one number.
  MatrixMulAdd,
  // These two need Features::knowsFragmentsOf.
  MatrixPart, ///< This thread's register number `detail`.
  MatrixJoin, ///< A fragment from all of this thread's registers.

  // From here on an instruction has effects, and keeps its place.

  // Memory. `detail` is the buffer or shared array. The first operand counts
  // lines of as many words as the instruction moves: 1, 2 or 4.
  Load, ///< A second operand displaces it by so many lines.
  Store,
  StoreByte,  ///< The index counts bytes.
  StoreShort, ///< The index counts pairs of bytes.
  AtomicAnd,
  AtomicOr,
  AtomicMax, ///< Unsigned.
  AtomicAdd, ///< Returns what was there before.
  LoadShared,
  StoreShared,

  // Subgroup-wide. A matrix is row-major in shared memory, at a line and with
  // a stride in lines.
  ShuffleXor, ///< The value of the thread whose id differs by `detail`.
  MatrixLoad,
  MatrixLoadTransposed,
  MatrixStore,
  SubgroupBarrier,

  // Control.
  /// A barrier that also orders accesses to exchanged buffers, for the whole
  /// grid. An atomic between two of them hands data to another workgroup.
  ExchangeBarrier,
  Barrier,
  /// Operands: a condition, then the results when it is false.
  If,
  /// Operands: an iteration count, then the initial state. The body takes the
  /// iteration and the state. `detail` is an Unroll.
  For,

  // Only PTX spells the rest. Async.h says what each does.
  CopyAsync,
  CopyCommit,
  CopyWait,
  DeclareTensorMap,
  TmaLoad,
  TmaStore,
  TmaStoreWait,
  AsyncFence,
  MBarrierInit,
  MBarrierArrive,
  MBarrierExpect,
  MBarrierWait,
  GridDependencyWait,
  SemaphoreWait,
  SemaphoreRelease,
  ClusterBarrier,
  Elect,
  SetMaxRegisters,
  WgmmaSet,
  WgmmaBegin,
  WgmmaMulAdd,
  WgmmaCommit,
  WgmmaWait,
  WgmmaRead,
};

constexpr bool isPure(Opcode opcode) { return opcode < Opcode::Load; }

enum class Unroll : uint8_t { Auto, Yes, No };

using ValueId = uint32_t;
using ValueIds = llvm::SmallVector<ValueId, 3>;

struct Instruction;

struct Region {
  ValueIds arguments;
  std::vector<Instruction> instructions;
  ValueIds yields;
};

struct Instruction {
  Opcode opcode;
  uint32_t detail = 0;
  ValueIds operands;
  ValueIds results;
  /// Of If and For.
  Region body;
};

/// In shared memory, an array is aligned to the largest power of two, up to
/// 1024, that divides its size.
struct SharedArray {
  uint32_t lines = 0;
  uint32_t wordsPerLine = 1;
};

/// How many operands a kernel binds. Those it reads come first.
struct BufferCounts {
  uint32_t reads = 0;
  uint32_t writes = 0;

  uint32_t total() const { return reads + writes; }
};

/// What is known of a TensorMap before the constants are.
struct MapShape {
  uint32_t buffer = 0, elementBytes = 1, rank = 0;
  /// TmaDescriptor::withRows shortens its second axis.
  llvm::SmallVector<uint32_t, 4> box;
  /// TMA's im2col mode: a load gathers the pixels that one filter tap reads.
  bool gathers = false;
};

/// The types and the n of a wgmma, whose m is always 64.
struct WgmmaShape {
  ElementType lhs = ElementType::F16, rhs = lhs;
  uint32_t columns = 8;
  /// Zero if the rhs is k-major, with a row for each column of the result. If
  /// it is n-major, the lines from one block of 64 columns to the next.
  uint32_t rhsBlockLines = 0;

  uint32_t accumulatorsPerThread() const { return columns / 2; }
};

struct Kernel {
  Features features;
  std::optional<MatrixUnit> matrixUnit;
  uint32_t localSize = 1;
  uint32_t constantCount = 0;
  BufferCounts buffers;
  /// Written buffers that workgroups also read, or that hold semaphores.
  llvm::SmallVector<uint32_t, 2> exchanged;
  std::vector<SharedArray> sharedArrays;
  std::vector<MapShape> maps;
  std::vector<WgmmaShape> wgmmaShapes;
  /// Workgroups per cluster: neighbours that run together, and reach each
  /// other's shared memory.
  uint32_t cluster = 1;
  /// The registers that each thread starts with, if warpgroups trade registers.
  uint32_t registers = 0;
  /// Indexed by ValueId.
  std::vector<Type> types;
  Region body;
};

/// Prints `kernel` under the heading `key`. The text is for people to read, and
/// nothing parses it. docs/tools.md explains the notation.
void print(llvm::raw_ostream &os, const Kernel &kernel, llvm::StringRef key);

Requirements requirementsOf(const Kernel &kernel);

/// The most 32-bit registers that a thread's live values take at once. A driver
/// needs some more, for addresses and to schedule.
uint32_t liveRegisters(const Kernel &kernel);

/// The most loop iterations that one thread makes, counting each loop's final
/// test as one more, as drivers that cap them do.
uint64_t loopIterations(const Kernel &kernel,
                        llvm::ArrayRef<uint32_t> constants);

/// The result of a binary instruction on U32 operands, if it is defined.
std::optional<uint32_t> evaluate(Opcode opcode, uint32_t lhs, uint32_t rhs);

} // namespace tosagpu::ir

#endif // TOSAGPU_KERNELIR_IR_H
