tosagpu_layer(Support AtomicFile.cpp DriverCrash.cpp Failure.cpp MapFile.cpp
  StagedFiles.cpp Subprocess.cpp TargetFile.cpp Tool.cpp USES Base Target)
tosagpu_allow_exceptions(TosaGpuSupport)
set_property(SOURCE Tool.cpp PROPERTY COMPILE_DEFINITIONS
  TOSAGPU_VERSION="${PROJECT_VERSION}")
