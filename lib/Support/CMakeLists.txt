tosagpu_layer(Support AtomicFile.cpp DriverCrash.cpp Failure.cpp
  FileFormat.cpp MapFile.cpp Parallel.cpp StagedFiles.cpp Subprocess.cpp
  Tool.cpp)
tosagpu_allow_exceptions(TosaGpuSupport)
set_property(SOURCE Tool.cpp PROPERTY COMPILE_DEFINITIONS
  TOSAGPU_VERSION="${PROJECT_VERSION}")
