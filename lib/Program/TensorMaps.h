//===- TensorMaps.h - CUDA's rules for tensor maps --------------*- C++ -*-===//

#ifndef TOSAGPU_PROGRAM_TENSORMAPS_H
#define TOSAGPU_PROGRAM_TENSORMAPS_H

#include "Program/KernelBinary.h"

namespace tosagpu {

/// Of a map's start and strides, and of the rows of its box.
constexpr uint32_t kTensorMapAlignment = 16;
/// They take 128 bytes each, of the 4 KiB for a kernel's parameters.
constexpr uint32_t kMaxTensorMaps = 16;

/// Why the driver would refuse `map`, as in "has ...", or null.
const char *flawOf(const TensorMap &map);

/// The same for any of the maps of a kernel that takes so many buffers.
const char *flawOf(llvm::ArrayRef<TensorMap> maps, uint32_t buffers);

/// How many bytes a buffer needs to hold the tensor of a flawless `map`.
uint64_t bytesSpanned(const TensorMap &map);

} // namespace tosagpu

#endif // TOSAGPU_PROGRAM_TENSORMAPS_H
