# For the tests of other vendors' drivers. It is not installed.
add_executable(tosagpu-statistics tosagpu-statistics.cpp)
target_link_libraries(tosagpu-statistics PRIVATE TosaGpuRuntime)
set_target_properties(tosagpu-statistics PROPERTIES
  EXCLUDE_FROM_ALL ${TOSAGPU_RUNTIME_ONLY})
