//===- Session.cpp - One Python model's share of a device -----------------===//

#include "Python/Session.h"

#include "Base/Fault.h"
#include "Runtime/Backends.h"
#include "Runtime/Timing.h"

using namespace tosagpu;
using namespace tosagpu::python;
using Turn = SharedDevice::Turn;

static void checkSize(uint64_t wanted, size_t bytes) {
  if (wanted != bytes)
    throw badInput("expected {} bytes, but got {}", wanted, bytes);
}

static DeviceBuffer ofSize(DeviceBuffer buffer, size_t bytes) {
  checkSize(buffer.bytes, bytes);
  return buffer;
}

Session::Session(std::shared_ptr<SharedDevice> device)
    : shared(std::move(device)), device(*shared->device) {
  Turn turn(*shared);
  state = shared->make<State>(this->device);
  state->instance.onCondition = shared->poll;
}

size_t Session::add(const Program &program) {
  Turn turn(*shared);
  state->module.add({program});
  return state->module.functions().size() - 1;
}

const Function &Session::functionAt(size_t index) const {
  return *state->module.functions().at(index);
}

//===----------------------------------------------------------------------===//
// Runs
//===----------------------------------------------------------------------===//

Session::Buffers Session::upload(const Program &program,
                                 std::span<const Bytes> arguments) {
  auto take = [&](std::vector<DeviceBuffer> &pool,
                  std::vector<DeviceBuffer> &taken, uint64_t bytes) {
    pool.resize(std::max(pool.size(), taken.size() + 1));
    DeviceBuffer &next = pool[taken.size()];
    if (next.bytes < bytes) {
      next = {};
      next = device.allocate(bytes);
    }
    return taken.emplace_back(next.slice(0, bytes));
  };
  checkBufferCounts(program, arguments.size(), program.results.size());
  Buffers buffers;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const Port &port = program.arguments[index];
    checkSize(port.spec.bytes(), arguments[index].size());
    const char *from = arguments[index].data();
    for (const Buffer &piece : program.buffersOf(port)) {
      device.write(take(state->arguments, buffers.arguments, piece.bytes),
                   from);
      from += piece.bytes;
    }
  }
  for (const Port &port : program.results)
    take(state->results, buffers.results, port.spec.bytes());
  return buffers;
}

void Session::run(size_t function, std::span<const Bytes> arguments,
                  std::span<const Room> results) {
  Turn turn(*shared);
  Runner &runner = state->instance.runner(functionAt(function));
  checkBufferCounts(runner.program, arguments.size(), results.size());
  Buffers buffers = upload(runner.program, arguments);
  runner.enqueue({buffers.arguments, buffers.results, /*inPieces=*/true});
  for (size_t index = 0; index < results.size(); ++index)
    device.read(ofSize(buffers.results[index], results[index].size()),
                results[index].data());
}

void Session::queue(size_t function, std::span<const uint64_t> arguments,
                    std::span<const uint64_t> results, uint64_t stream) {
  auto wrap = [&](std::span<const uint64_t> addresses,
                  const std::vector<Port> &ports) {
    std::vector<DeviceBuffer> buffers;
    buffers.reserve(ports.size());
    for (size_t index = 0; index < ports.size(); ++index)
      buffers.push_back(cuda::wrap(device,
                                   std::bit_cast<void *>(addresses[index]),
                                   ports[index].spec.bytes()));
    return buffers;
  };
  Turn turn(*shared);
  cuda::setStream(device, std::bit_cast<void *>(stream));
  Runner &runner = state->instance.runner(functionAt(function));
  checkBufferCounts(runner.program, arguments.size(), results.size());
  runner.enqueue({wrap(arguments, runner.program.arguments),
                  wrap(results, runner.program.results)});
}

void Session::wait() {
  Turn turn(*shared);
  device.backend->finish();
}

std::shared_ptr<DeviceBuffer> Session::allocate(uint64_t bytes) {
  Turn turn(*shared);
  return shared->make<DeviceBuffer>(device.allocate(bytes));
}

std::pair<double, std::vector<Session::DispatchRow>>
Session::profile(size_t function, std::span<const Bytes> arguments) {
  Turn turn(*shared);
  // Timed runs move the variables on, so they get a copy.
  Instance scratch(state->module);
  scratch.onCondition = shared->poll;
  for (const auto &[name, index] : state->module.plan().variableNames)
    if (DeviceBuffer from = state->instance.variable(name); from.bytes)
      device.backend->copy(from, scratch.variable(name));

  Runner &runner = scratch.runner(functionAt(function));
  const Program &program = runner.program;
  Buffers buffers = upload(program, arguments);
  Call call{buffers.arguments, buffers.results, /*inPieces=*/true};
  std::vector<DispatchTime> times = tosagpu::profile(runner, call);
  std::vector<DispatchRow> rows;
  for (size_t index = program.setupCount; index < times.size(); ++index) {
    const Dispatch &dispatch = program.dispatches[index];
    rows.emplace_back(program.kernels[dispatch.kernel].key, dispatch.location,
                      times[index].total.count(), times[index].executions,
                      dispatch.bytesMoved, dispatch.flops);
  }
  return {benchmark(runner, call).median.count(), std::move(rows)};
}

uint64_t Session::deviceBytes() {
  Turn turn(*shared);
  return state->module.plan().deviceBytes();
}

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

std::vector<PortType> Session::variables() {
  Turn turn(*shared);
  std::vector<PortType> ports;
  for (const Variable &variable : state->module.plan().variables)
    if (!variable.port.name.empty())
      ports.emplace_back(variable.port);
  return ports;
}

void Session::read(const std::string &variable, Room to) {
  Turn turn(*shared);
  device.read(ofSize(state->instance.variable(variable), to.size()), to.data());
}

void Session::write(const std::string &variable, Bytes from) {
  Turn turn(*shared);
  device.write(ofSize(state->instance.variable(variable), from.size()),
               from.data());
}

void Session::reset() {
  Turn turn(*shared);
  state->instance.reset();
}

std::shared_ptr<Session::Readback>
Session::makeReadback(const std::string &variable) {
  Turn turn(*shared);
  DeviceBuffer from = state->instance.variable(variable);
  if (!from.bytes)
    throw badInput("the variable '{}' is empty", variable);
  DeviceBuffer copy{device.backend->allocate(from.bytes, /*mapped=*/true), 0,
                    from.bytes};
  return shared->make<Readback>(Readback{from, copy});
}

void Session::startRead(Readback &readback) {
  Turn turn(*shared);
  device.backend->copy(readback.variable, readback.copy);
  readback.ticket = device.backend->mark();
}

void Session::finishRead(const Readback &readback, Room to) {
  checkSize(readback.copy.bytes, to.size());
  Turn turn(*shared);
  device.backend->wait(readback.ticket);
  std::copy_n(readback.copy.block->mapped, to.size(), to.data());
}
