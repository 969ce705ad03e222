find_program(TOSAGPU_LIT lit REQUIRED)
find_program(TOSAGPU_PYTEST pytest REQUIRED)
find_program(TOSAGPU_SPIRV_VAL spirv-val REQUIRED)
find_program(TOSAGPU_PTXAS ptxas REQUIRED)

if(TOSAGPU_SANITIZERS)
  # LLVM and MLIR are not instrumented, so they never unpoison what their headers
  # poison, and resize vectors unseen. Exit code 1 has another meaning. What an
  # unloaded driver keeps in its globals would count as leaked.
  set(TOSAGPU_TEST_ENVIRONMENT TOSAGPU_SANITIZERS=${TOSAGPU_SANITIZERS}
    ASAN_OPTIONS=allow_user_poisoning=0:detect_container_overflow=0:exitcode=99
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/driver-leaks.txt:print_suppressions=0
    UBSAN_OPTIONS=print_stacktrace=1:exitcode=99
    VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING=1)
endif()

function(tosagpu_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_property(TEST ${name} PROPERTY ENVIRONMENT ${TOSAGPU_TEST_ENVIRONMENT}
    TOSA_RUN=$<TARGET_FILE:tosa-run>
    TOSAGPU_CACHE_DIR=${PROJECT_BINARY_DIR}/test/cache)
endfunction()

add_subdirectory(unit)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_subdirectory(fuzz)
endif()

foreach(loader FailingLoader LayeredLoader)
  add_library(${loader} MODULE tool/${loader}.cpp)
  target_link_libraries(${loader} PRIVATE TosaGpuOptions ${CMAKE_DL_LIBS})
  set_target_properties(${loader} PROPERTIES OUTPUT_NAME vulkan SUFFIX .so.1
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/loaders/${loader})
endforeach()

tosagpu_executable(EveryCall tool/EveryCall.cpp USES Runtime Spirv
  LINKS tosagpu_runtime)
set_target_properties(EveryCall PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

tosagpu_test(lit ${TOSAGPU_LIT} --succinct --verbose
  --param build=${PROJECT_BINARY_DIR} --param llvm=${LLVM_TOOLS_BINARY_DIR}
  ${CMAKE_CURRENT_SOURCE_DIR}/lit)

foreach(suite tool numerics models conformance)
  tosagpu_test(${suite} ${TOSAGPU_PYTEST} --quiet -n auto
    ${CMAKE_CURRENT_SOURCE_DIR}/${suite})
endforeach()

set(TOSAGPU_TEST_DRIVERS "" CACHE STRING
  "A command that installs other drivers, and runs pytest on test/drivers")
if(TOSAGPU_TEST_DRIVERS)
  tosagpu_test(drivers ${TOSAGPU_TEST_DRIVERS} -m "not long")
endif()

set(TOSAGPU_TEST_PYTHON "" CACHE STRING
  "A command that runs Python with the package and its importers installed")
if(TOSAGPU_BUILD_PYTHON AND TOSAGPU_TEST_PYTHON)
  tosagpu_test(python ${TOSAGPU_TEST_PYTHON} -m pytest --quiet -n auto
    ${CMAKE_CURRENT_SOURCE_DIR}/python)
endif()
