//===- Executable.cpp - One program, with buffers of its own --------------===//

#include "Runtime/Executable.h"

#include "Base/Fault.h"

using namespace tosagpu;

Executable::Executable(Device &device, Program program) : module(device) {
  std::vector<Program> programs;
  programs.push_back(std::move(program));
  module.add(std::move(programs));
  for (const Port &port : runner().program.arguments) {
    for (const Buffer &piece : runner().program.buffersOf(port))
      pieces.push_back(device.allocate(piece.bytes));
    firstPiece.push_back(pieces.size());
  }
  for (const Port &port : runner().program.results)
    results.push_back(device.allocate(port.spec.bytes()));
}

static void checkPort(const char *kind, const std::vector<Port> &ports,
                      size_t index, size_t bytes) {
  if (index >= ports.size())
    throw badInput("there is no {} {}", kind, index);
  if (const TensorSpec &spec = ports[index].spec; bytes != spec.bytes())
    throw badInput("{} {} is {}, of {} bytes, not {}", kind, index, spec.str(),
                   spec.bytes(), bytes);
}

void Executable::setArgument(size_t index, Bytes bytes) {
  checkPort("argument", runner().program.arguments, index, bytes.size());
  const char *from = bytes.data();
  for (size_t at = firstPiece[index]; at < firstPiece[index + 1]; ++at) {
    module.device.write(pieces[at], from);
    from += pieces[at].bytes;
  }
}

void Executable::run() {
  runner().enqueue(call());
  module.device.backend->finish();
}

void Executable::readResult(size_t index, std::span<char> bytes) {
  checkPort("result", runner().program.results, index, bytes.size());
  module.device.read(results[index], bytes.data());
}
