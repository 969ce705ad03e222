add_library(tosagpu_runtime SHARED Devices.cpp Errors.cpp Programs.cpp)
target_include_directories(tosagpu_runtime INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(tosagpu_runtime PRIVATE TosaGpuRuntime)
target_link_options(tosagpu_runtime PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map
  LINKER:--gc-sections LINKER:--as-needed)
set_target_properties(tosagpu_runtime PROPERTIES
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map SOVERSION 1)
