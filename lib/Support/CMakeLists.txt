tosagpu_layer(Support AtomicFile.cpp DriverCrash.cpp Failure.cpp Json.cpp MapFile.cpp
  StagedFiles.cpp Subprocess.cpp TargetFile.cpp Tool.cpp USES Base Target)
tosagpu_allow_exceptions(TosaGpuSupport)
target_compile_definitions(TosaGpuSupport PRIVATE TOSAGPU_VERSION="${PROJECT_VERSION}")
