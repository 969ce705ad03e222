//===- Npy.h - Tensors in NumPy's files -------------------------*- C++ -*-===//

#ifndef TOSAGPU_TENSORS_NPY_H
#define TOSAGPU_TENSORS_NPY_H

#include "Tensors/Tensor.h"

namespace tosagpu {

struct NpyHeader {
  /// NumPy's code for the element type, without the byte order: `f4`, `V2`.
  std::string type;
  bool bigEndian = false;
  bool fortranOrder = false;
  Shape shape;
};

/// Removes the header from the front of `file`. Reads versions 1 to 3.
llvm::Expected<NpyHeader> consumeNpyHeader(llvm::StringRef &file);

/// Receives notes on what was accepted but deserves the user's attention.
using NoteHandler = llvm::function_ref<void(const llvm::Twine &)>;

/// Reads `file` as a tensor of `spec`. The shape must match, and so must the
/// type, except that NumPy's defaults, float64 and int64, are converted with a
/// note, as is float32 for f16 and bf16. No allocation depends on a size that
/// the file claims. `bits` is the width of the graph's own type, and only
/// changes the messages.
llvm::Expected<HostTensor> readNpy(std::unique_ptr<llvm::MemoryBuffer> file,
                                   const TensorSpec &spec, NoteHandler note,
                                   unsigned bits = 0);

/// Converts the raw float64 of `data`, as `readNpy` would.
llvm::Expected<HostTensor> readDoubles(llvm::StringRef data,
                                       const TensorSpec &spec);

/// With 64 `bits`, f32 is written as the graph's f64.
void writeNpy(llvm::raw_ostream &os, const HostTensor &tensor,
              unsigned bits = 0);

} // namespace tosagpu

#endif // TOSAGPU_TENSORS_NPY_H
