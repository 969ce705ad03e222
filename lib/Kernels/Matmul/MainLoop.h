//===- MainLoop.h - The software-pipelined loop over k ----------*- C++ -*-===//
//
// The main loop of matmul, convolution, block-scaled GEMM and attention. Each
// step multiplies one pair of tiles in shared memory, while the loads of later
// steps are in flight. What is loaded, and what multiplies it, are the
// caller's.
//
// GEMMs that TMA feeds have a loop of their own: see WarpSpecializedLoop.h.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_MATMUL_MAINLOOP_H
#define TOSAGPU_KERNELS_MATMUL_MAINLOOP_H

#include "KernelIR/Builder.h"
#include "Kernels/Matmul/Gemm.h"

namespace tosagpu {

/// Steps are numbered from zero. Step 0, and every step of an unrolled loop, is
/// a literal, so a loader can treat it specially at no cost on the device.
struct MainLoop {
  ir::Builder &k;
  Delivery delivery = Delivery::Threads;
  /// How many steps have their loads in flight while one is multiplied.
  uint32_t lookahead = 1;

  /// Starts the loads of a step, and returns the registers that they will fill.
  /// Asynchronous copies fill none.
  llvm::function_ref<ir::Values(ir::Value step)> load;
  /// Writes those registers to shared memory. Asynchronous copies have landed
  /// by then. A barrier follows.
  llvm::function_ref<void(llvm::ArrayRef<ir::Value> loaded, ir::Value step,
                          uint32_t part)>
      toShared;
  /// Returns the new accumulators. It calls `overlap` once, where arithmetic
  /// can hide it, and ends with a barrier if `toShared` will overwrite a tile.
  llvm::function_ref<ir::Values(ir::Value step, ir::Values acc,
                                llvm::function_ref<void()> overlap)>
      multiply;

  /// A step's loads may fill the shared tiles several times over. Each such
  /// part is stored and multiplied by itself.
  uint32_t parts = 1;
  /// Whether the next load starts before a step is stored, rather than
  /// during its last part. That hides more latency, but holds two steps in
  /// registers.
  bool loadsEarly = false;

  /// A loop on the device. It loads up to `lookahead` steps past the last. With
  /// loads to registers it also multiplies all but one of those, so `load` must
  /// give zeros for them.
  ir::Values run(ir::Value steps, ir::Values acc) const;
  /// Straight code, which touches exactly `steps` steps.
  ir::Values runUnrolled(uint32_t steps, ir::Values acc) const;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_MAINLOOP_H
