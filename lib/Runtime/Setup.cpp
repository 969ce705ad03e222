//===- Setup.cpp - Uploading weights, and deriving others -----------------===//
//
// What only the setup reads is on the device from its first use to its last, so
// a weight and its packed form are never both there for long.
//
//===----------------------------------------------------------------------===//

#include "Program/Identity.h"
#include "Runtime/Guards.h"
#include "Runtime/Module.h"

using namespace tosagpu;
using Kind = Buffer::Kind;

namespace {

class Setup {
public:
  Setup(Device &device, const Function &function,
        std::span<const DeviceBuffer> blocks)
      : device(device), function(function), program(function.program),
        blocks(blocks), lastUse(program.buffers.size()),
        memory(program.buffers.size()), addresses(program.buffers.size()) {}

  void run() {
    for (uint32_t index = 0; index < program.buffers.size(); ++index)
      if (function.homes[index].isNew &&
          program.buffers[index].kind == Kind::Constant)
        upload(homeOf(index), index);
    for (uint32_t index : findNeeded())
      dispatch(index);
  }

private:
  DeviceBuffer homeOf(uint32_t index) const {
    auto [block, offset] = function.homes[index].place;
    return blocks[block].slice(offset, program.buffers[index].bytes);
  }
  void upload(const DeviceBuffer &to, uint32_t index) {
    device.writeRepeated(to, program.buffers[index].contents);
  }
  bool isKept(uint32_t index) const {
    const Home &home = function.homes[index];
    return home.kind == Home::Kind::Module &&
           (home.isNew || program.buffers[index].kind == Kind::Constant);
  }

  std::vector<uint32_t> findNeeded();
  void acquire(uint32_t index);
  void dispatch(uint32_t index);

  Device &device;
  const Function &function;
  const Program &program;
  std::span<const DeviceBuffer> blocks;
  /// The last needed dispatch that uses each buffer.
  std::vector<std::optional<uint32_t>> lastUse;
  std::vector<DeviceBuffer> memory;
  std::vector<uint64_t> addresses;
};

} // namespace

/// The dispatches on which a weight depends that the module did not have.
std::vector<uint32_t> Setup::findNeeded() {
  std::vector<uint32_t> needed;
  for (uint32_t index = program.setupCount; index-- > 0;) {
    const Dispatch &dispatch = program.dispatches[index];
    bool isNeeded = false;
    for (size_t operand = 0; operand < dispatch.buffers.size(); ++operand)
      if (uint32_t buffer = dispatch.buffers[operand];
          mayWrite(program, dispatch, operand))
        isNeeded |= lastUse[buffer] || isKept(buffer);
    if (!isNeeded)
      continue;
    needed.push_back(index);
    for (uint32_t buffer : dispatch.buffers)
      lastUse[buffer] = lastUse[buffer].value_or(index);
  }
  std::ranges::reverse(needed);
  return needed;
}

void Setup::acquire(uint32_t index) {
  const Buffer &buffer = program.buffers[index];
  memory[index] = isKept(index) ? homeOf(index) : device.allocate(buffer.bytes);
  addresses[index] = memory[index].address();
  if (buffer.kind == Kind::Constant && !isKept(index))
    upload(memory[index], index);
  if (buffer.kind != Kind::Constant && device.options.checkGuards)
    poison(device, memory[index], /*isWritten=*/true);
}

void Setup::dispatch(uint32_t index) {
  const std::vector<uint32_t> &operands = program.dispatches[index].buffers;
  for (uint32_t buffer : operands)
    if (!memory[buffer].block)
      acquire(buffer);
  function.pipelines->record({index, index + 1})->enqueue(addresses);
  // One dispatch for each submission stays clear of a watchdog.
  device.backend->flush();
  for (uint32_t buffer : operands) {
    if (lastUse[buffer] != index || !memory[buffer].block)
      continue;
    if (device.options.checkGuards && !program.buffers[buffer].whole)
      inspectGuards(device, memory[buffer], program, buffer);
    memory[buffer] = {};
  }
}

void tosagpu::setUp(Device &device, const Function &function,
                    std::span<const DeviceBuffer> blocks) {
  Setup(device, function, blocks).run();
}
