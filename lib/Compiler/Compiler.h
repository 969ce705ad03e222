//===- Compiler.h - From a file to a Program --------------------*- C++ -*-===//

#ifndef TOSAGPU_COMPILER_COMPILER_H
#define TOSAGPU_COMPILER_COMPILER_H

#include "Launch/Candidate.h"
#include "Program/Program.h"

#include "llvm/Support/Error.h"

#include <memory>

namespace tosagpu {

/// One function of a TOSA module, a lowered one or a .tgp file, checked.
/// Diagnostics go to standard error as they arise; the returned Failure sums
/// them up.
class Model {
public:
  /// Gives the shape of the input for an argument.
  using InputShape = llvm::function_ref<llvm::Expected<Shape>(size_t argument)>;

  /// An empty `function` means `main`, or else the only public function. The
  /// path `-` is standard input. `inputShape` is asked about each argument with
  /// dynamic dimensions; without it, those are unsupported. `weights` are
  /// safetensors files, indexes of them or folders, with the resources that the
  /// module has no data for.
  static llvm::Expected<Model> load(llvm::StringRef path,
                                    llvm::StringRef function,
                                    llvm::ArrayRef<std::string> weights = {},
                                    InputShape inputShape = {});

  Model(Model &&) noexcept;
  Model &operator=(Model &&) noexcept;
  ~Model();

  /// The types of the arguments and results. `compile` assigns their buffers.
  llvm::ArrayRef<Port> arguments() const { return program.arguments; }
  llvm::ArrayRef<Port> results() const { return program.results; }

  /// The files that `weights` led to.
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
  explicit Model(std::shared_ptr<State> loaded);
  explicit Model(Program compiled);

  /// Null for a .tgp file. For others, `program` has only its ports.
  std::shared_ptr<State> state;
  Program program;
};

} // namespace tosagpu

#endif // TOSAGPU_COMPILER_COMPILER_H
