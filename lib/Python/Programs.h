//===- Programs.h - Compiling, reading and writing for Python ---*- C++ -*-===//

#ifndef TOSAGPU_PYTHON_PROGRAMS_H
#define TOSAGPU_PYTHON_PROGRAMS_H

#include "Compiler/Compiler.h"
#include "Python/PortType.h"
#include "Python/SharedDevice.h"
#include "Support/Catching.h"
#include "Tensors/Safetensors.h"

namespace tosagpu::python {

/// What a graph may name. The caller keeps `tensors` alive for as long as it
/// uses a program that was compiled or read with them.
struct Weights {
  Weights(llvm::StringMap<Weight> tensors, std::vector<std::string> paths);

  llvm::StringMap<Weight> tensors;
  std::vector<std::string> checkpoints;
  std::shared_ptr<Safetensors> files = std::make_shared<Safetensors>();
};

struct Compiled {
  Program program;
  /// The memory of the Weights that it points into, if it was just compiled.
  std::vector<WeightFile> weights;
  /// Whether tuning ran out of time, and would go on if it were repeated.
  bool isPartlyTuned = false;
};

/// One function of a graph.
struct Source {
  using Signature = std::pair<std::vector<PortType>, std::vector<PortType>>;

  /// The arguments and results, before any shape is bound. A lowered module may
  /// have the function at several shapes.
  std::vector<Signature> declared(const MessageSink &onMessage) const;

  /// With `tunes` it takes the device, and keeps a record in the cache's
  /// folder.
  Compiled compile(const Weights &weights, const std::vector<Shape> &shapes,
                   SharedDevice &shared, bool tunes,
                   const MessageSink &onMessage) const;

  LoadOptions options() const;

  Bytes graph;
  std::string name, function;
};

/// Weights that the file leaves out are among `outside`, or else beside it.
std::vector<Program> readFile(const std::string &path, const Weights *outside);
/// Replaces the file as a whole, or not at all.
void writeFile(const std::string &path, std::span<const Program> programs,
               std::span<const WeightFile> outside);

} // namespace tosagpu::python

#endif // TOSAGPU_PYTHON_PROGRAMS_H
