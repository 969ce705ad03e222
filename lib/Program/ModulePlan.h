//===- ModulePlan.h - Where a module's buffers lie --------------*- C++ -*-===//
//
// Programs share equal weights, variables of one name, and one arena. Planning
// needs no device, so the compiler reports what the runtime will allocate.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_PROGRAM_MODULEPLAN_H
#define TOSAGPU_PROGRAM_MODULEPLAN_H

#include "Program/Program.h"

#include <unordered_map>

namespace tosagpu {

/// A byte in one of a list of blocks.
struct Place {
  uint32_t block = 0;
  uint64_t offset = 0;
};

/// Packs buffers into few blocks, since devices limit the count of allocations.
class Packer {
public:
  /// With a `maxBlockBytes` of zero, each buffer gets a block to itself.
  explicit Packer(uint64_t maxBlockBytes);

  Place add(uint64_t bytes);
  /// Later buffers go into new blocks, since these are about to be allocated.
  void seal() { sealed = blockBytes.size(); }

  /// Without kReadSlack, which follows every allocation.
  std::vector<uint64_t> blockBytes;

private:
  uint64_t limit;
  size_t sealed = 0;
};

/// Where one of a program's buffers lies in a module.
struct Home {
  enum class Kind : uint8_t {
    None,     ///< No run uses it, though the setup may.
    Caller,   ///< It is the caller's argument or result.
    Arena,    ///< At the buffer's own offset.
    Module,   ///< At `place` among the module's blocks.
    Instance, ///< At `place` among the blocks that each instance has.
  };
  Kind kind = Kind::None;
  Place place;
  /// Whether this program is the first to have it, and so must fill it.
  bool isNew = false;
};

/// A variable of a module, which every instance has a copy of.
struct Variable {
  Port port;
  Place place;
  /// Repeated, as a buffer's contents are.
  std::shared_ptr<const std::vector<char>> initial;
};

class ModulePlan {
public:
  /// As for a Packer. With zero there is no arena either.
  explicit ModulePlan(uint64_t maxBlockBytes)
      : weights(maxBlockBytes), state(maxBlockBytes),
        hasArena(maxBlockBytes != 0) {}

  /// Returns a home for each buffer of each program. After a failure the plan
  /// is of no use.
  std::vector<std::vector<Home>> add(std::span<const Program> programs);

  /// All that a module with one instance holds, without arguments and results.
  uint64_t deviceBytes() const;

  Packer weights, state;
  uint64_t arenaBytes = 0;
  std::vector<Variable> variables;
  /// Indices into `variables`.
  std::unordered_map<std::string, size_t> variableNames;

private:
  std::vector<Home> add(const Program &program,
                        const std::vector<uint64_t> &ids);
  Home addVariable(const Program &program, const Port &port);

  bool hasArena;
  /// By the digests of `identifyBuffers`.
  std::unordered_map<uint64_t, Place> shared;
};

} // namespace tosagpu

#endif // TOSAGPU_PROGRAM_MODULEPLAN_H
