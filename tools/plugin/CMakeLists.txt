# Shared, so that other MLIR tools can also link it for Registration.h.
add_library(TosaGpuPlugin SHARED Plugin.cpp)
set_target_properties(TosaGpuPlugin PROPERTIES PREFIX "" DEFINE_SYMBOL ""
  INSTALL_RPATH_USE_LINK_PATH ON)
target_compile_definitions(TosaGpuPlugin PRIVATE
  TOSAGPU_VERSION="${PROJECT_VERSION}")
target_include_directories(TosaGpuPlugin INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(TosaGpuPlugin PRIVATE TosaGpuTransforms MLIR LLVM)
# A sanitizer's functions come from the executable.
if(NOT TOSAGPU_SANITIZERS)
  target_link_options(TosaGpuPlugin PRIVATE LINKER:--no-undefined)
endif()
