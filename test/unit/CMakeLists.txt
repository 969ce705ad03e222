find_package(GTest REQUIRED)

function(tosagpu_unit_test name)
  tosagpu_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  tosagpu_test(${name} ${name} --gtest_brief=1)
endfunction()

tosagpu_unit_test(TargetTests TargetTest.cpp USES Program Support)
tosagpu_unit_test(TensorTests ElementsTest.cpp TensorsTest.cpp USES Tensors)
tosagpu_unit_test(RuntimeTests AdapterTest.cpp FilesTest.cpp ModuleTest.cpp
  ProbesTest.cpp ProgressTest.cpp RuntimeTest.cpp SubmissionsTest.cpp
  ../../tools/tosa-run/Progress.cpp USES Runtime Spirv)
target_compile_definitions(RuntimeTests PRIVATE
  TOSAGPU_PROBES="${PROJECT_SOURCE_DIR}/lib/Runtime/Vulkan/")
tosagpu_unit_test(EmbeddingTests AdoptionTest.cpp EmbeddingTest.cpp
  ProgramFileTest.cpp USES Runtime Spirv LINKS tosagpu_runtime)
tosagpu_unit_test(KernelTests ArenaTest.cpp CandidatesTest.cpp
  KernelIRTest.cpp KernelKeyTest.cpp
  KernelPrinterTest.cpp LaunchTest.cpp LayoutTest.cpp StagingTest.cpp
  ../../lib/Transforms/Arena.cpp USES Kernels)
target_compile_definitions(KernelTests PRIVATE TOSAGPU_SPIRV_VAL="${TOSAGPU_SPIRV_VAL}")
tosagpu_static_mlir(writer MLIRBytecodeWriter)
tosagpu_unit_test(CompilerTests CompilerTest.cpp USES Compiler LINKS ${writer})
tosagpu_unit_test(PtxTests PtxTest.cpp USES Kernels Ptx)
target_compile_definitions(PtxTests PRIVATE TOSAGPU_PTXAS="${TOSAGPU_PTXAS}")

# A test that links it finds it under the driver's name.
add_library(MockCuda SHARED MockCuda.cpp)
target_link_libraries(MockCuda PRIVATE TosaGpuOptions)
# Like the driver, it has its own types for the handles that it is called with.
target_compile_options(MockCuda PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
set_target_properties(MockCuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/mock-cuda)
tosagpu_unit_test(CudaTests CudaTest.cpp USES Runtime Spirv
  LINKS MockCuda tosagpu_runtime)

tosagpu_executable(WriteVariants WriteVariants.cpp USES Kernels)
set_target_properties(WriteVariants PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
