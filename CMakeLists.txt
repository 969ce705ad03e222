cmake_minimum_required(VERSION 3.25)
project(tosa-gpu VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Runs TOSA models on GPUs")

option(TOSAGPU_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TOSAGPU_BUILD_PYTHON "Build the Python package's extension module" OFF)
option(TOSAGPU_RUNTIME_ONLY "Build only libtosagpu_runtime, without LLVM" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# pip's build has no .deps, so it fetches the headers that tools/dev would.
if(SKBUILD AND NOT TOSAGPU_KHRONOS_INCLUDE_DIR)
  execute_process(COMMAND ${Python_EXECUTABLE}
    ${PROJECT_SOURCE_DIR}/tools/scripts/setup/install_vulkan.py --headers
    ${PROJECT_BINARY_DIR}/khronos COMMAND_ERROR_IS_FATAL ANY)
  set(TOSAGPU_KHRONOS_INCLUDE_DIR ${PROJECT_BINARY_DIR}/khronos/include)
endif()
find_path(TOSAGPU_KHRONOS_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED
  DOC "Holds the Vulkan and SPIR-V headers, with VK_KHR_cooperative_matrix")
file(STRINGS ${TOSAGPU_KHRONOS_INCLUDE_DIR}/vulkan/vulkan_core.h recent
  REGEX "define VK_KHR_cooperative_matrix ")
if(NOT recent)
  message(FATAL_ERROR "The Vulkan headers in ${TOSAGPU_KHRONOS_INCLUDE_DIR} lack "
    "VK_KHR_cooperative_matrix; set TOSAGPU_KHRONOS_INCLUDE_DIR to 1.3.255 or later")
endif()

include(tools/cmake/RuntimeLayers.cmake)
if(NOT TOSAGPU_RUNTIME_ONLY)
  include(tools/cmake/Layers.cmake)
endif()
add_subdirectory(lib)
add_subdirectory(tools/tosagpu-statistics)
if(NOT TOSAGPU_RUNTIME_ONLY)
  add_subdirectory(tools)
endif()
include(tools/cmake/Install.cmake)
if(TOSAGPU_BUILD_TESTS AND NOT TOSAGPU_RUNTIME_ONLY)
  enable_testing()
  add_subdirectory(test)
endif()
