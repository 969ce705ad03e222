tosagpu_layer(Launch
  Chooser.cpp CostModel.cpp Geometry.cpp Layout.cpp SplitK.cpp TuningRecord.cpp
  USES KernelIR Program)
target_precompile_headers(TosaGpuLaunch PRIVATE ${TOSAGPU_LLVM_HEADERS})
target_compile_definitions(TosaGpuLaunch PRIVATE TOSAGPU_VERSION="${PROJECT_VERSION}")
