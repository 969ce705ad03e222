//===- ModulePlan.cpp - Where a module's buffers lie ----------------------===//

#include "Program/ModulePlan.h"

#include "Base/Fault.h"
#include "Program/Identity.h"

#include <cstring>

using namespace tosagpu;
using Kind = Buffer::Kind;

/// The limit on a block that holds several buffers. Larger ones would save
/// nothing, and are harder for a driver to allocate.
static constexpr uint64_t kSharedBlockBytes = uint64_t{256} << 20;

Packer::Packer(uint64_t maxBlockBytes)
    : limit(std::min(maxBlockBytes, kSharedBlockBytes)) {}

Place Packer::add(uint64_t bytes) {
  // Padding a small buffer to a cache line would cost more than it gains.
  uint64_t alignment =
      bytes < 16 * kBufferAlignment ? kMaxOperandAlignment : kBufferAlignment;
  // First fit. What exceeds the limit gets a block to itself.
  size_t block = bytes < limit ? sealed : blockBytes.size();
  while (block < blockBytes.size() &&
         alignUp(blockBytes[block], alignment) + bytes + kReadSlack > limit)
    ++block;
  if (block == blockBytes.size())
    blockBytes.push_back(0);
  uint64_t start = alignUp(blockBytes[block], alignment);
  blockBytes[block] = start + bytes;
  return {static_cast<uint32_t>(block), start};
}

/// Marks the buffers that outlast the setup.
static std::vector<bool> usedByRuns(const Program &program) {
  std::vector<bool> used(program.buffers.size());
  for (size_t index = program.setupCount; index < program.dispatches.size();
       ++index)
    for (uint32_t buffer : program.dispatches[index].buffers)
      used[buffer] = true;
  for (const Port &result : program.results)
    used[result.buffer] = true;
  for (const Segment &segment : program.segments)
    if (segment.condition)
      used[*segment.condition] = true;
  for (size_t index = 0; index < used.size(); ++index)
    if (const Buffer &part = program.buffers[index]; part.whole && used[index])
      used[*part.whole] = true;
  return used;
}

/// A cache that starts as gigabytes of zeros must not keep them on the host.
static std::vector<char> compact(Bytes contents) {
  bool isUniform =
      !std::memcmp(contents.data(), contents.data() + 1, contents.size() - 1);
  return {contents.begin(), isUniform ? contents.begin() + 1 : contents.end()};
}

Home ModulePlan::addVariable(const Program &program, const Port &port) {
  if (!port.name.empty())
    if (auto [found, isNew] =
            variableNames.try_emplace(port.name, variables.size());
        !isNew) {
      const Variable &known = variables[found->second];
      if (known.port.spec != port.spec)
        throw badInput("the variable '{}' is {} in @{}, but {} in the module's "
                       "other functions",
                       port.name, port.spec.str(), program.name,
                       known.port.spec.str());
      return {Home::Kind::Instance, known.place};
    }
  const Buffer &buffer = program.buffers[port.buffer];
  variables.push_back(
      {port, state.add(buffer.bytes),
       std::make_shared<std::vector<char>>(compact(buffer.contents))});
  return {Home::Kind::Instance, variables.back().place, /*isNew=*/true};
}

std::vector<Home> ModulePlan::add(const Program &program,
                                  const std::vector<uint64_t> &ids) {
  std::vector<Home> homes(program.buffers.size());
  for (const Port &port : program.variables)
    homes[port.buffer] = addVariable(program, port);
  for (const Port &port : program.results)
    if (program.buffers[port.buffer].kind == Kind::Arena)
      homes[port.buffer].kind = Home::Kind::Caller;
  for (const Port &port : program.arguments)
    for (size_t piece = 0; piece < program.buffersOf(port).size(); ++piece)
      homes[port.buffer + piece].kind = Home::Kind::Caller;
  // Arguments are copied into a joined buffer, which so cannot be shared.
  std::vector<bool> used = usedByRuns(program), varies(homes.size());
  for (const Buffer &part : program.buffers)
    if (part.whole && part.kind == Kind::Argument)
      used[*part.whole] = varies[*part.whole] = true;

  for (uint32_t index = 0; index < homes.size(); ++index) {
    const Buffer &buffer = program.buffers[index];
    Home &home = homes[index];
    if (home.kind != Home::Kind::None || buffer.whole || !buffer.bytes)
      continue;
    if (!used[index]) {
      // The setup can read a constant that the device already has.
      if (auto found = shared.find(ids[index]);
          buffer.kind == Kind::Constant && found != shared.end())
        home = {Home::Kind::Module, found->second};
    } else if (buffer.kind == Kind::Variable) {
      // Files of earlier releases say no more of a variable than its size.
      home = addVariable(
          program,
          {{{static_cast<int64_t>(buffer.bytes)}, ElementType::I8}, index});
    } else if (buffer.kind == Kind::Arena && hasArena) {
      home.kind = Home::Kind::Arena;
      arenaBytes = std::max(arenaBytes, buffer.offset + buffer.bytes);
    } else if (buffer.kind == Kind::Arena || varies[index]) {
      home = {Home::Kind::Module, weights.add(buffer.bytes), /*isNew=*/true};
    } else {
      auto [found, isNew] = shared.try_emplace(ids[index]);
      if (isNew)
        found->second = weights.add(buffer.bytes);
      home = {Home::Kind::Module, found->second, isNew};
    }
  }

  for (size_t index = 0; index < homes.size(); ++index)
    if (const Buffer &part = program.buffers[index]; part.whole) {
      homes[index] = homes[*part.whole];
      homes[index].place.offset += part.offset;
    }
  return homes;
}

std::vector<std::vector<Home>>
ModulePlan::add(std::span<const Program> programs) {
  Checksums checksums(programs);
  std::vector<std::vector<Home>> homes;
  for (const Program &program : programs)
    homes.push_back(add(program, identifyBuffers(program, checksums)));
  weights.seal();
  state.seal();
  return homes;
}

uint64_t ModulePlan::deviceBytes() const {
  uint64_t total = arenaBytes ? arenaBytes + kReadSlack : 0;
  for (const Packer *packer : {&weights, &state})
    for (uint64_t bytes : packer->blockBytes)
      total += bytes + kReadSlack;
  return total;
}
