# The target `fuzzers` compiles the readers a second time, with coverage,
# assertions and sanitizers, and links them ahead of the ordinary layers.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_custom_target(fuzzers)

function(tosagpu_instrumented name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/lib/)
  add_library(Fuzzed${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  add_dependencies(Fuzzed${name} TosaGpu${name})
  target_link_libraries(Fuzzed${name} PUBLIC TosaGpu${name})
  target_compile_options(Fuzzed${name}
    PUBLIC ${sanitizers} PRIVATE -fsanitize=fuzzer-no-link -UNDEBUG)
  set_target_properties(Fuzzed${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

function(tosagpu_fuzzer name source readers)
  tosagpu_executable(fuzz-${name} ${source} LINKS Fuzzed${readers} ${ARGN})
  target_link_options(fuzz-${name} PRIVATE ${sanitizers} -fsanitize=fuzzer)
  set_target_properties(fuzz-${name} PROPERTIES EXCLUDE_FROM_ALL ON
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(fuzzers fuzz-${name})
endfunction()

tosagpu_instrumented(Tensors Base/FileFormat.cpp Tensors/Checkpoint.cpp
  Tensors/Elements.cpp Support/Json.cpp Tensors/Npy.cpp Tensors/Safetensors.cpp
  Tensors/Tensor.cpp Tensors/Values.cpp)
tosagpu_instrumented(Program Program/Identity.cpp Program/Limits.cpp
  Program/ModulePlan.cpp Program/Program.cpp Program/ReadProgram.cpp Program/Verify.cpp
  Program/WriteProgram.cpp)
tosagpu_instrumented(Import Import/Flatbuffer/Decode.cpp
  Import/Flatbuffer/Flatbuffer.cpp)

tosagpu_fuzzer(npy Npy.cpp Tensors)
tosagpu_fuzzer(values Values.cpp Tensors)
tosagpu_fuzzer(safetensors Safetensors.cpp Tensors)
tosagpu_fuzzer(tgp Tgp.cpp Program TosaGpuRuntime TosaGpuSupport)
tosagpu_fuzzer(tosa Tosa.cpp Import ${TOSAGPU_STATIC_MLIR})
