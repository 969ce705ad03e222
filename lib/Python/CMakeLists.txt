find_package(Python 3.11 REQUIRED
  COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_DIR OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# All that needs no header of Python's, and so serves every version.
tosagpu_layer(Python Declared.cpp Programs.cpp Session.cpp SharedDevice.cpp
  USES Tuning)
tosagpu_allow_exceptions(TosaGpuPython)

set(bindings Bindings.cpp Dlpack.cpp Interpreter.cpp)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
function(tosagpu_python_module target)
  target_link_libraries(${target} PRIVATE TosaGpuPython)
  target_compile_definitions(${target} PRIVATE TOSAGPU_VERSION="${PROJECT_VERSION}")
  tosagpu_allow_exceptions(${target})
  target_link_options(${target} PRIVATE LINKER:--version-script=${exports}
    LINKER:--gc-sections LINKER:--as-needed)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME _native
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
    LINK_DEPENDS ${exports} TOSAGPU_CARRIES_LLVM ON)
  install(TARGETS ${target} DESTINATION tosagpu COMPONENT wheel EXCLUDE_FROM_ALL)
  add_dependencies(wheel-contents ${target})
endfunction()

add_custom_target(wheel-contents)
nanobind_add_module(TosaGpuPythonModule STABLE_ABI NB_SUPPRESS_WARNINGS NOSTRIP
  ${bindings})
tosagpu_python_module(TosaGpuPythonModule)

# nanobind's stable ABI starts at Python 3.12, and Debian 12 has 3.11. Python
# prefers a module for its own version, so one wheel can hold both.
set(TOSAGPU_STABLE_ABI_INCLUDE_DIR "" CACHE PATH
  "With Python 3.11: the headers of 3.12, for a second module")
if(TOSAGPU_STABLE_ABI_INCLUDE_DIR)
  add_library(NanobindStable OBJECT ${NB_DIR}/src/nb_combined.cpp)
  target_compile_definitions(NanobindStable PUBLIC Py_LIMITED_API=0x030C0000)
  target_compile_options(NanobindStable PRIVATE -fno-strict-aliasing)
  target_include_directories(NanobindStable SYSTEM PUBLIC ${NB_DIR}/include
    ${NB_DIR}/ext/robin_map/include ${TOSAGPU_STABLE_ABI_INCLUDE_DIR})
  add_library(TosaGpuStableModule MODULE ${bindings})
  target_link_libraries(TosaGpuStableModule PRIVATE NanobindStable)
  set_target_properties(TosaGpuStableModule PROPERTIES PREFIX "" SUFFIX .abi3.so)
  # clang-tidy reads these sources once.
  set_target_properties(NanobindStable TosaGpuStableModule PROPERTIES
    CXX_VISIBILITY_PRESET hidden EXPORT_COMPILE_COMMANDS OFF)
  tosagpu_python_module(TosaGpuStableModule)
endif()
