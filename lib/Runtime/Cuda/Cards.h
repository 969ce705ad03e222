//===- Cards.h - The driver's cards -----------------------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_CUDA_CARDS_H
#define TOSAGPU_RUNTIME_CUDA_CARDS_H

#include "Runtime/Backend.h"
#include "Runtime/Cuda/Driver.h"

namespace tosagpu::cuda {

struct Card {
  int ordinal = 0;
  CuDevice handle = 0;
  int major = 0, minor = 0;
  DeviceInfo info;
};

/// The usable cards in the driver's order, or `only` that one. Fails if there
/// is none.
std::vector<Card> findCards(const Driver &cu, std::optional<unsigned> only);

} // namespace tosagpu::cuda

#endif // TOSAGPU_RUNTIME_CUDA_CARDS_H
