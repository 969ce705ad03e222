//===- ProgramFile.h - Reading and writing .tgp files -----------*- C++ -*-===//

#ifndef TOSAGPU_PROGRAM_PROGRAMFILE_H
#define TOSAGPU_PROGRAM_PROGRAMFILE_H

#include "Base/HeldBytes.h"
#include "Program/Program.h"

#include <functional>

namespace tosagpu {

/// Whether `bytes` start as a .tgp file does.
bool isProgramFile(std::string_view bytes);

/// A file of weights, or any other bytes that a reader can find by name.
struct WeightFile {
  std::string name;
  Bytes bytes;
};

/// Hands the bytes of a file to `write`, in order. Equal programs give equal
/// bytes. Contents that lie within one of `outside` stay there.
void writePrograms(std::span<const Program> programs,
                   const std::function<void(Bytes)> &write,
                   std::span<const WeightFile> outside = {});

/// Gives the bytes of a WeightFile, or throws.
using WeightFinder = std::function<HeldBytes(const std::string &name)>;

/// The path of the WeightFile that the .tgp file at `path` calls `name`.
std::string pathBeside(const std::string &path, const std::string &name);
/// Maps a file of weights. Refuses a pipe, which could be waited on for ever.
HeldBytes holdWeights(const std::string &path);

/// Fails as BadInput if `file` or a weight is damaged, or needs a newer
/// release. The programs keep `file`, which need not be aligned, and point into
/// it. There is at least one.
std::vector<Program> readPrograms(HeldBytes file,
                                  const WeightFinder &findWeights = {});

} // namespace tosagpu

#endif // TOSAGPU_PROGRAM_PROGRAMFILE_H
