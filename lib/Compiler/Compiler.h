//===- Compiler.h - From a file to programs ---------------------*- C++ -*-===//

#ifndef TOSAGPU_COMPILER_COMPILER_H
#define TOSAGPU_COMPILER_COMPILER_H

#include "Compiler/Message.h"
#include "Launch/Candidate.h"
#include "Program/ProgramFile.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>

namespace tosagpu {

/// A weight in the caller's memory. Its bytes are not copied, so they must
/// outlive the model and its program.
struct Weight {
  TensorSpec spec;
  llvm::ArrayRef<char> bytes;
};

struct LoadOptions {
  /// Gives the shape of the input for an argument.
  using InputShape = std::function<llvm::Expected<Shape>(size_t argument)>;

  /// The functions to take, each at every shape that the file has. One with
  /// dynamic dimensions may be named several times. None means `main`, or else
  /// the only public function; of a .tgp file, it means all.
  std::vector<std::string> functions;
  /// Safetensors files, indexes of them or folders, with the resources that the
  /// module has no data for.
  std::vector<std::string> weightFiles;
  /// Is asked about each argument with dynamic dimensions, function by
  /// function. Without it, those are unsupported.
  InputShape inputShape;
  /// By name. These go before those of the files.
  llvm::StringMap<Weight> weights;

  /// Both get each diagnostic as it arises, also during `compile`. The Failure
  /// that is returned only sums them up.
  MessageSink onMessage;
  llvm::raw_ostream *console = nullptr;
  /// Lets a fork of this process, which must have one thread, read bytecode
  /// first. Otherwise bytecode is trusted: damage can crash MLIR's reader.
  bool mayFork = false;
};

/// Functions of a TOSA module, a lowered one or a .tgp file, checked. Unless
/// its options say so, a model never prints or forks. Models share no state, so
/// each may be on a thread of its own.
class Model {
public:
  /// `source` is copied, and its identifier is the file name in messages.
  static llvm::Expected<Model> load(llvm::MemoryBufferRef source,
                                    const LoadOptions &options);
  /// Maps a file, or reads standard input for `-`. Prints to standard error,
  /// and may fork.
  static llvm::Expected<Model> loadForTool(llvm::StringRef path,
                                           LoadOptions options);

  Model(Model &&) noexcept;
  Model &operator=(Model &&) noexcept;
  ~Model();

  /// At least one. Until `compile`, they may have only their names, arguments
  /// and results.
  llvm::ArrayRef<Program> functions() const { return programs; }
  /// Those of a .tgp file, for each of its targets. Empty for other files.
  llvm::ArrayRef<Program> storedPrograms() const { return stored; }
  /// Drops all functions but one.
  void keepOnly(size_t index);

  /// The files of weights that were opened, by their paths. They stay mapped as
  /// long as the model or its programs last.
  const std::vector<WeightFile> &weightFiles() const { return files; }

  /// Whether kernels are already selected. `compile` then keeps them, and the
  /// target only chooses among those of a .tgp file.
  bool isLowered() const;
  /// Whether kernels are already selected, and are for CUDA.
  bool hasPtx() const;

  llvm::Expected<std::vector<Program>>
  compile(const Target &target, bool fuse = true, const Tuner &tuner = {}) &&;
  /// The same on a copy of the graph, so that it can be compiled again.
  llvm::Expected<std::vector<Program>> compile(const Target &target,
                                               bool fuse = true,
                                               const Tuner &tuner = {}) const &;

private:
  struct State;
  static llvm::Expected<Model> read(std::unique_ptr<llvm::MemoryBuffer> file,
                                    llvm::StringRef path,
                                    const LoadOptions &options);
  static llvm::Expected<Model>
  readCompiled(std::unique_ptr<llvm::MemoryBuffer> file, llvm::StringRef path,
               const LoadOptions &options);
  Model() = default;
  llvm::Expected<std::vector<Program>> lower(const Target &target, bool fuse,
                                             const Tuner &tuner,
                                             bool inPlace) const;

  /// Null for a .tgp file.
  std::shared_ptr<State> state;
  std::vector<Program> programs, stored;
  std::vector<WeightFile> files;
};

/// Removes directories from source locations, so that the file is reproducible
/// and reveals no paths. A location may also be a layer's name, like
/// `/head/fc`.
void stripDirectories(Program &program);

} // namespace tosagpu

#endif // TOSAGPU_COMPILER_COMPILER_H
