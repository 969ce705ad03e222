//===- Values.h - Tensors as a command line spells them ---------*- C++ -*-===//

#ifndef TOSAGPU_TENSORS_VALUES_H
#define TOSAGPU_TENSORS_VALUES_H

#include "Tensors/Npy.h"

namespace tosagpu {

/// The type as the graph has it, where the elements have `bits`: `2xi4` for
/// what is stored as `2xi8`.
std::string graphTypeOf(const TensorSpec &spec, unsigned bits);

/// A tensor in one of these spellings:
///
///   @x.npy
///   2x2xf32=1 2 3 4     with any commas and brackets
///   2x2xf32=1           a splat
///   2x2xf32=@raw.bin
///
/// Its shape may be needed before its elements, to bind dynamic
/// dimensions. Its file is opened only once, since it may be a pipe.
class PendingValue {
public:
  explicit PendingValue(llvm::StringRef text) : spelling(text) {}

  llvm::StringRef text() const { return spelling; }
  llvm::Expected<Shape> shape();
  /// Where the graph's elements have other `bits` than those of `spec`, the
  /// value may name either type, and must fit in the narrower.
  llvm::Expected<HostTensor> read(const TensorSpec &spec, NoteHandler note,
                                  unsigned bits = 0) &&;

  bool isSplat() const;
  /// Finds the faults that `read` would find in a splat, but makes no tensor.
  llvm::Error checkSplat(const TensorSpec &spec, unsigned bits = 0) const;

private:
  llvm::Error open();

  llvm::StringRef spelling;
  std::unique_ptr<llvm::MemoryBuffer> npyFile;
};

/// Floats are uniform in [-1, 1]. Integers lie in [0, 7], since they are often
/// indices or shifts. A seed gives the same tensor on every machine.
llvm::Expected<HostTensor> randomTensor(const TensorSpec &spec, uint64_t seed);

/// Prints `2x2xf32=[1 2][3 4]`, which PendingValue reads back. With `shorten`,
/// a large tensor shows only the ends of each axis. With 64 `bits`, f32 is
/// printed as the graph's f64.
void printTensor(llvm::raw_ostream &os, const HostTensor &tensor,
                 bool shorten = false, unsigned bits = 0);

} // namespace tosagpu

#endif // TOSAGPU_TENSORS_VALUES_H
