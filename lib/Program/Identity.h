//===- Identity.h - Telling that two weights are equal ----------*- C++ -*-===//

#ifndef TOSAGPU_PROGRAM_IDENTITY_H
#define TOSAGPU_PROGRAM_IDENTITY_H

#include "Program/Program.h"

#include <map>

namespace tosagpu {

/// The checksums of all contents of some programs, computed on every core.
class Checksums {
public:
  explicit Checksums(std::span<const Program> programs);

  uint64_t of(const Buffer &buffer) const {
    return buffer.checksum
               ? *buffer.checksum
               : computed.at({buffer.contents.data(), buffer.contents.size()});
  }

private:
  std::map<std::pair<const char *, size_t>, uint64_t> computed;
};

/// For each buffer, a digest of what it holds once the setup has run: of a
/// constant's bytes, of a joined buffer's parts, or of the dispatches that
/// derive it, with all that they read. It means the same in any program.
std::vector<uint64_t> identifyBuffers(const Program &program,
                                      const Checksums &checksums);

/// Whether `dispatch` may write its buffer number `operand`.
bool mayWrite(const Program &program, const Dispatch &dispatch, size_t operand);

} // namespace tosagpu

#endif // TOSAGPU_PROGRAM_IDENTITY_H
