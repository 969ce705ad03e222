# The layers of libtosagpu_runtime, which see no header of LLVM's in any build.

add_library(TosaGpuBaseOptions INTERFACE)
target_include_directories(TosaGpuBaseOptions INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(TosaGpuBaseOptions SYSTEM INTERFACE
  ${TOSAGPU_KHRONOS_INCLUDE_DIR} ${PROJECT_BINARY_DIR}/lib)
target_compile_options(TosaGpuBaseOptions INTERFACE
  -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
  -ffunction-sections -fdata-sections)

function(tosagpu_runtime_layer name)
  cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
  add_library(TosaGpu${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  list(TRANSFORM ARG_USES PREPEND TosaGpu)
  target_link_libraries(TosaGpu${name} PUBLIC TosaGpuBaseOptions ${ARG_USES})
endfunction()

# Generates the header for a schema. Its users need only FlatBuffers' headers.
find_program(TOSAGPU_FLATC flatc REQUIRED)
find_path(TOSAGPU_FLATBUFFERS_DIR flatbuffers/flatbuffers.h REQUIRED)
function(tosagpu_flatbuffer layer schema)
  string(REPLACE .fbs _generated.h header ${schema})
  cmake_path(GET schema PARENT_PATH folder)
  add_custom_command(OUTPUT ${header} DEPENDS ${schema}
    COMMAND ${TOSAGPU_FLATC} --cpp --scoped-enums --reflect-names --no-warnings
      -o ./${folder} ${CMAKE_CURRENT_SOURCE_DIR}/${schema})
  target_sources(TosaGpu${layer} PRIVATE ${header})
  target_include_directories(TosaGpu${layer} SYSTEM PRIVATE
    ${TOSAGPU_FLATBUFFERS_DIR})
endfunction()
