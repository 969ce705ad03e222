tosagpu_layer(Spirv
  Arithmetic.cpp Fragments.cpp Memory.cpp Module.cpp Writer.cpp
  USES KernelIR)
target_precompile_headers(TosaGpuSpirv PRIVATE ${TOSAGPU_LLVM_HEADERS})
