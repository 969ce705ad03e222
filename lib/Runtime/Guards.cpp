//===- Guards.cpp - Catching writes outside a buffer ----------------------===//

#include "Runtime/Guards.h"

#include "Base/Fault.h"

using namespace tosagpu;

static uint32_t poisonOf(const DeviceBuffer &buffer, bool isWritten) {
  // Payloads differ between buffers. Otherwise a kernel that runs past its end
  // would copy one guard onto another unseen.
  return isWritten
             ? (0x7FC1 + buffer.address() / kBufferAlignment % 61) * 0x10001
             : 0xFFFFFFFF;
}

void tosagpu::poison(Device &device, const DeviceBuffer &buffer,
                     bool isWritten) {
  device.backend->fill({buffer.block, buffer.offset - kGuardBytes,
                        buffer.bytes + 2 * kGuardBytes},
                       poisonOf(buffer, isWritten));
}

static std::string describe(const Program &program, size_t buffer) {
  std::string text =
      formatted("buffer {} ({} bytes", buffer, program.buffers[buffer].bytes);
  auto addPorts = [&](const std::vector<Port> &ports, const char *kind) {
    for (size_t index = 0; index < ports.size(); ++index)
      if (ports[index].buffer == buffer)
        text += formatted(", {} {}", kind, index);
  };
  addPorts(program.arguments, "argument");
  addPorts(program.results, "result");
  // A buffer's first user is its writer, if it has one.
  for (const Dispatch &dispatch : program.dispatches)
    if (std::ranges::count(dispatch.buffers, buffer)) {
      text +=
          formatted(", first used by {} at {}",
                    program.kernels[dispatch.kernel].key, dispatch.location);
      break;
    }
  return text + ")";
}

void tosagpu::inspectGuards(Device &device, const DeviceBuffer &memory,
                            const Program &program, size_t index) {
  std::array<char, kGuardBytes> before, after;
  device.read({memory.block, memory.offset - kGuardBytes, kGuardBytes},
              before.data());
  device.read({memory.block, memory.offset + memory.bytes, kGuardBytes},
              after.data());
  // Its farthest byte tells which poison the buffer was last given.
  auto word = std::bit_cast<std::array<char, 4>>(
      poisonOf(memory, /*isWritten=*/before[1] != '\xFF'));
  auto check = [&](Bytes guard, int64_t offset, const char *side) {
    for (char byte : guard) {
      if (byte != word[offset & 3])
        throw systemFailure("a kernel wrote {} {}, at byte {}", side,
                            describe(program, index), offset);
      ++offset;
    }
  };
  check(after, memory.bytes, "past the end of");
  check(before, -std::ssize(before), "before");
}
