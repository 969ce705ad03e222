//===- Program.h - A compiled function, as plain data -----------*- C++ -*-===//

#ifndef TOSAGPU_PROGRAM_PROGRAM_H
#define TOSAGPU_PROGRAM_PROGRAM_H

#include "Base/TensorSpec.h"
#include "Program/KernelBinary.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tosagpu {

struct Buffer {
  enum class Kind : uint8_t {
    Argument, ///< Filled by the caller; never written by a kernel.
    Constant, ///< Holds `contents`; never written by a kernel.
    Arena,    ///< Lies at `offset` in the arena, which is reused over a run.
    Variable, ///< Holds `contents` when loaded, and lasts from run to run.
    Derived,  ///< Filled by the setup dispatches, and only read by runs.
    Joined,   ///< Made of the arguments and constants that name it as `whole`.
  };
  Kind kind = Kind::Arena;
  uint64_t bytes = 0;
  uint64_t offset = 0;
  /// Repeated until `bytes` are filled, so that a splat stays small.
  Bytes contents;
  /// A Joined buffer in which this one lies, at `offset` and unaligned.
  std::optional<uint32_t> whole;
  /// That of `contents`, where it has been computed already.
  std::optional<uint64_t> checksum;
};

struct Dispatch {
  uint32_t kernel = 0;
  std::vector<uint32_t> constants;
  /// The operands in the kernel's order: those it reads, then those it writes.
  std::vector<uint32_t> buffers;
  std::array<uint32_t, 3> grid = {1, 1, 1};
  /// Whether all earlier dispatches must finish before this one starts.
  bool barrierBefore = false;
  /// The most loop iterations that one thread makes in all.
  uint64_t loopIterations = 0;

  /// For profiles: the source location, and the least work that it must do.
  std::string location;
  uint64_t bytesMoved = 0;
  uint64_t flops = 0;

  /// For each of `buffers`, the bytes that are added to its address. Empty if
  /// all are zero. Dispatches that differ only in these share a pipeline.
  std::vector<uint64_t> offsets;

  uint64_t offsetOf(size_t operand) const {
    return offsets.empty() ? 0 : offsets[operand];
  }
};

/// A basic block: dispatches with no branch between them, and its successors.
/// All earlier work finishes before a segment starts.
struct Segment {
  /// Its dispatches are those from `begin` up to, but without, `end`.
  uint32_t begin = 0, end = 0;
  /// The index of a segment. The one past the last ends the run.
  uint32_t next = 0;
  /// A buffer. If its first byte is then zero, `otherwise` replaces `next`.
  std::optional<uint32_t> condition;
  uint32_t otherwise = 0;
  /// The source location of the branch or the loop that tests the condition.
  std::string location;
};

/// A stored integer q stands for (q - zero point) * scale.
struct Quantization {
  /// As many of each: none, one, or one for each index along `axis`.
  std::vector<double> scales;
  std::vector<int64_t> zeroPoints;
  uint32_t axis = 0;

  bool operator==(const Quantization &) const = default;
};

/// An argument, a result or a variable. Results may share a buffer of any kind.
struct Port {
  TensorSpec spec;
  uint32_t buffer = 0;
  /// The width of the graph's elements, where `spec` has another type that
  /// stores them: 4 for i4, 48 for i48 and 64 for f64. Otherwise zero.
  unsigned graphBits = 0;
  /// Empty where the graph gave none.
  std::string name;
  Quantization quantization;

  /// MLIR's name for the graph's elements.
  std::string typeName() const;
  /// The inverse of `typeName`. Returns false for a name that it does not know.
  bool setType(std::string_view type);
};

/// One function, at one set of shapes. It lists all that it uses: what it has
/// in common with a module's other programs is found on loading.
struct Program {
  std::string name;
  /// The name of the target that it was compiled for, where that is known.
  std::string target;
  std::vector<Port> arguments;
  std::vector<Port> results;
  std::vector<Buffer> buffers;
  std::vector<KernelBinary> kernels;
  std::vector<Dispatch> dispatches;
  /// The number of leading dispatches that run only once, on loading. They are
  /// in no segment.
  uint32_t setupCount = 0;
  /// The control-flow graph. A run starts at the first segment, and every cycle
  /// has a condition. If it is empty, each dispatch runs once, in order.
  std::vector<Segment> segments;
  /// Does not include kReadSlack.
  uint64_t arenaBytes = 0;
  /// Those of its variables that have names, by which programs share them.
  std::vector<Port> variables;
  /// Keeps the contents of the buffers alive.
  std::shared_ptr<const void> storage;
  /// A file may have its functions once for each of several targets, which
  /// count from zero. See Alternatives.h.
  uint32_t alternative = 0;
  /// That of its target, where there are alternatives.
  uint32_t maxRegisters = 0;

  /// As in `main(1x8xf32, 1xi32)`. No two programs of a module agree in it.
  std::string signature() const;
  bool answersTo(std::string_view nameOrSignature) const {
    return nameOrSignature == name || nameOrSignature == signature();
  }

  bool hasPtx() const;

  /// The port's buffer. An argument past `kMaxTensorBytes` continues in the
  /// ones that follow.
  std::span<const Buffer> buffersOf(const Port &port) const;

  /// For each dispatch, what identifies its pipeline or PTX kernel among those
  /// of any program: a digest of its code and its constants.
  std::vector<uint64_t> pipelineOfEachDispatch() const;

  /// Whether a run can change what the next one computes.
  bool hasState() const {
    return std::ranges::any_of(buffers, [](const Buffer &buffer) {
      return buffer.kind == Buffer::Kind::Variable;
    });
  }
};

/// The name of the kernel's family, with which its key starts.
std::string_view familyOf(const KernelBinary &kernel);
/// The bytes of the kernel's SPIR-V or PTX.
std::string_view codeOf(const KernelBinary &kernel);

/// How many pipelines or PTX kernels loading all of `programs` creates.
size_t pipelineCount(std::span<const Program> programs);

/// Checks every index, size and offset that the runtime relies on, and fails as
/// BadInput. What the kernels do with their buffers is not checked.
void verifyProgram(const Program &program);

} // namespace tosagpu

#endif // TOSAGPU_PROGRAM_PROGRAM_H
