//===- Module.cpp - Functions over one copy of their weights --------------===//

#include "Runtime/Module.h"

#include "Base/Fault.h"
#include "Program/Limits.h"
#include "Runtime/Submissions.h"

#include <set>

using namespace tosagpu;

Pipelines::Pipelines(const Program &program) : isPort(program.buffers.size()) {
  for (size_t index = 0; index < isPort.size(); ++index)
    isPort[index] = program.buffers[index].kind == Buffer::Kind::Argument;
  for (const Port &result : program.results)
    if (program.buffers[result.buffer].kind == Buffer::Kind::Arena)
      isPort[result.buffer] = true;
}

std::vector<uint32_t> Pipelines::portsOf(const Dispatch &dispatch) const {
  std::vector<uint32_t> ports;
  std::ranges::copy_if(dispatch.buffers, std::back_inserter(ports),
                       [&](uint32_t buffer) { return isPort[buffer]; });
  return ports;
}

Module::Module(Device &device)
    : device(device),
      layout(device.options.checkGuards ? 0
                                        : device.target().maxAllocationBytes) {}

DeviceBuffer Module::memoryOf(const Function &function, uint32_t index) const {
  const Buffer &buffer = function.program.buffers[index];
  const Home &home = function.homes[index];
  return home.kind == Home::Kind::Arena
             ? arena.slice(buffer.offset, buffer.bytes)
             : blocks[home.place.block].slice(home.place.offset, buffer.bytes);
}

std::unique_ptr<Function> Module::compile(Program program,
                                          std::vector<Home> homes) {
  auto function = std::make_unique<Function>(
      Function{.program = std::move(program), .homes = std::move(homes)});
  function->segments = submissionsOf(function->program, device.target());
  function->pipelines =
      device.backend->compile(function->program, device.options.progress);
  return function;
}

void Module::add(std::vector<Program> programs) {
  std::set<std::string> signatures;
  for (const auto &function : loaded)
    signatures.insert(function->program.signature());
  for (const Program &program : programs) {
    checkProgram(program, device.target());
    if (!signatures.insert(program.signature()).second)
      throw badInput("the module already has {}", program.signature());
  }

  // All is made aside, and takes the place of the old only at the end.
  ModulePlan grown = layout;
  std::vector<std::vector<Home>> homes = grown.add(programs);
  // Some drivers grant any amount, and leave the failure to the first use.
  if (grown.deviceBytes() > device.info().memoryBytes)
    throw systemFailure("@{} needs {} bytes of memory, but {} has {}",
                        programs.front().name, grown.deviceBytes(),
                        device.target().name, device.info().memoryBytes);
  std::vector<std::unique_ptr<Function>> added;
  added.reserve(programs.size());
  for (size_t index = 0; index < programs.size(); ++index)
    added.push_back(
        compile(std::move(programs[index]), std::move(homes[index])));

  std::vector<DeviceBuffer> allBlocks = blocks;
  DeviceBuffer newArena = arena;
  within(formatted("cannot allocate {} bytes on {}", grown.deviceBytes(),
                   device.target().name),
         [&] {
           for (uint64_t bytes :
                std::span(grown.weights.blockBytes).subspan(blocks.size()))
             allBlocks.push_back(device.allocateBlock(bytes));
           if (grown.arenaBytes > arena.bytes)
             newArena = device.allocateBlock(grown.arenaBytes);
         });
  for (const auto &function : added)
    setUp(device, *function, allBlocks);
  device.backend->finish();
  device.trim();

  loaded.reserve(loaded.size() + added.size());
  for (auto &function : added) {
    for (Buffer &buffer : function->program.buffers)
      buffer.contents = {};
    function->program.storage.reset();
    function->index = loaded.size();
    loaded.push_back(std::move(function));
  }
  layout = std::move(grown);
  blocks = std::move(allBlocks);
  arena = std::move(newArena);
}
