tosagpu_layer(KernelIR
  Analysis.cpp Async.cpp Builder.cpp Inliner.cpp Liveness.cpp Printer.cpp Value.cpp WideIntegers.cpp
  USES Support)
target_precompile_headers(TosaGpuKernelIR PRIVATE ${TOSAGPU_LLVM_HEADERS})
