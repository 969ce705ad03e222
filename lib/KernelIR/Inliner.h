//===- Inliner.h - Finished kernels as parts of another ---------*- C++ -*-===//

#ifndef TOSAGPU_KERNELIR_INLINER_H
#define TOSAGPU_KERNELIR_INLINER_H

#include "KernelIR/Builder.h"

namespace tosagpu::ir {

/// Copies kernels into a builder. No workgroup may run two of them, since they
/// share their shared memory. They load no matrices, copy nothing
/// asynchronously and exchange no buffer, and have at most one matrix unit
/// between them.
class Inliner {
public:
  explicit Inliner(Builder &k) : k(k) {}

  /// `kernel` sees `workgroup` as its id, and the first of `constants` and of
  /// `buffers` as its own.
  void add(const Kernel &kernel, Value workgroup,
           llvm::ArrayRef<Value> constants, llvm::ArrayRef<uint32_t> buffers);

private:
  Builder &k;
  /// By the words in a line.
  std::map<uint32_t, std::vector<Shared>> arrays;
};

} // namespace tosagpu::ir

#endif // TOSAGPU_KERNELIR_INLINER_H
