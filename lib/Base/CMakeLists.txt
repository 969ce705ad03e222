# Only their headers are used, so the runtime needs neither where it runs.
find_path(TOSAGPU_FMT_DIR fmt/core.h REQUIRED)
find_path(TOSAGPU_XXHASH_DIR xxhash.h REQUIRED)

tosagpu_runtime_layer(Base
  Bytes.cpp FileFormat.cpp Format.cpp HeldBytes.cpp Parallel.cpp)
target_include_directories(TosaGpuBase SYSTEM
  PUBLIC ${TOSAGPU_FMT_DIR} PRIVATE ${TOSAGPU_XXHASH_DIR})
