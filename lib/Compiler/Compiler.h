//===- Compiler.h - From a file to a Program --------------------*- C++ -*-===//

#ifndef TOSAGPU_COMPILER_COMPILER_H
#define TOSAGPU_COMPILER_COMPILER_H

#include "Compiler/Message.h"
#include "Launch/Candidate.h"
#include "Program/Program.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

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

  /// Empty means `main`, or else the only public function.
  std::string function;
  /// Safetensors files, indexes of them or folders, with the resources that the
  /// module has no data for.
  std::vector<std::string> weightFiles;
  /// Is asked about each argument with dynamic dimensions. Without it, those
  /// are unsupported.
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

/// One function of a TOSA module, a lowered one or a .tgp file, checked. Unless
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

  /// The types of the arguments and results. `compile` assigns their buffers.
  llvm::ArrayRef<Port> arguments() const { return program.arguments; }
  llvm::ArrayRef<Port> results() const { return program.results; }

  /// The files that the options' `weightFiles` led to.
  std::vector<std::string> weightFiles() const;

  /// Whether kernels are already selected. `compile` then keeps them, whatever
  /// the target.
  bool isLowered() const;
  /// Whether kernels are already selected, and are for CUDA.
  bool hasPtx() const;

  llvm::Expected<Program> compile(const Target &target, bool fuse = true,
                                  const Tuner &tuner = {}) &&;

private:
  struct State;
  static llvm::Expected<Model> read(std::unique_ptr<llvm::MemoryBuffer> file,
                                    llvm::StringRef path,
                                    const LoadOptions &options);
  explicit Model(std::shared_ptr<State> loaded);
  explicit Model(Program compiled);

  /// Null for a .tgp file. For others, `program` has only its ports.
  std::shared_ptr<State> state;
  Program program;
};

} // namespace tosagpu

#endif // TOSAGPU_COMPILER_COMPILER_H
