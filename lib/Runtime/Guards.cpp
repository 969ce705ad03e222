//===- Guards.cpp - Catching writes outside a buffer ----------------------===//
//
// Kernels reach memory through addresses, which neither the device nor the
// validation layer checks. So tests surround every buffer with poison, and look
// at it after a run.
//
//===----------------------------------------------------------------------===//

#include "Runtime/BasicExecutable.h"
#include "Support/Failure.h"

using namespace tosagpu;
using llvm::Error;

/// The word that fills a buffer and its guards. It is a NaN in f32, f16 and
/// bf16, so that a stray read spoils the result.
static uint32_t poisonOf(const Program &program, size_t buffer) {
  if (Buffer::Kind kind = program.buffers[buffer].kind;
      kind == Buffer::Kind::Argument || kind == Buffer::Kind::Constant)
    return 0xFFFFFFFF;
  // Payloads differ between buffers. Otherwise a kernel that runs past its end
  // would copy one guard onto another unseen.
  return (0x7FC1 + buffer % 61) * 0x10001;
}

static std::string describe(const Program &program, size_t buffer) {
  std::string text = llvm::formatv("buffer {0} ({1} bytes", buffer,
                                   program.buffers[buffer].bytes);
  auto addPorts = [&](llvm::ArrayRef<Port> ports, const char *kind) {
    for (auto [index, port] : llvm::enumerate(ports))
      if (port.buffer == buffer)
        text += llvm::formatv(", {0} {1}", kind, index);
  };
  addPorts(program.arguments, "argument");
  addPorts(program.results, "result");
  // A buffer's first user is its writer, if it has one.
  for (const Dispatch &dispatch : program.dispatches)
    if (llvm::is_contained(dispatch.buffers, buffer)) {
      text += llvm::formatv(", first used by {0} at {1}",
                            program.kernels[dispatch.kernel].key,
                            dispatch.location);
      break;
    }
  return text + ")";
}

/// Fails, naming the buffer and its writer, unless both guards hold poison.
static Error checkGuards(const Program &program, size_t buffer,
                         llvm::ArrayRef<char> before,
                         llvm::ArrayRef<char> after) {
  // A part of a joined buffer lies beside other parts; only the whole has
  // guards.
  if (program.buffers[buffer].whole)
    return Error::success();
  auto poison = std::bit_cast<std::array<char, 4>>(poisonOf(program, buffer));
  auto check = [&](llvm::ArrayRef<char> guard, int64_t start,
                   const char *side) -> Error {
    for (auto [index, byte] : llvm::enumerate(guard)) {
      int64_t offset = start + static_cast<int64_t>(index);
      if (byte != poison[offset & 3])
        return fail(FailureKind::System, "a kernel wrote {0} {1}, at byte {2}",
                    side, describe(program, buffer), offset);
    }
    return Error::success();
  };
  if (Error error =
          check(after, program.buffers[buffer].bytes, "past the end of"))
    return error;
  return check(before, -static_cast<int64_t>(before.size()), "before");
}

Error BasicExecutable::poison(bool arenaOnly) {
  std::vector<Fill> fills;
  for (auto [index, buffer] : llvm::enumerate(program.buffers))
    if (arenaOnly ? buffer.kind == Buffer::Kind::Arena : !buffer.whole)
      fills.push_back({placement.places[index] - kGuardBytes,
                       llvm::alignTo(buffer.bytes + 2 * kGuardBytes, 4),
                       poisonOf(program, index)});
  return fill(fills);
}

Error BasicExecutable::inspectGuards() {
  struct Guards {
    std::array<char, kGuardBytes> before, after;
  };
  std::vector<Guards> seen(program.buffers.size());
  for (auto [buffer, place, guards] :
       llvm::zip_equal(program.buffers, placement.places, seen)) {
    if (Error error = read(place - kGuardBytes, guards.before))
      return error;
    if (Error error = read(place + buffer.bytes, guards.after))
      return error;
  }
  if (Error error = flush())
    return error;
  for (auto [index, guards] : llvm::enumerate(seen))
    if (Error error = checkGuards(program, index, guards.before, guards.after))
      return error;
  return Error::success();
}
