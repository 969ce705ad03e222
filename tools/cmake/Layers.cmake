# Layers are static libraries that name no LLVM library of their own. Whatever
# links them chooses: the plugin shares LLVM and MLIR with the mlir-opt that
# loads it, and the tools carry their own copies.

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "tosa-gpu needs MLIR 22, found ${LLVM_PACKAGE_VERSION}")
endif()

add_library(TosaGpuOptions INTERFACE)
target_include_directories(TosaGpuOptions SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_compile_options(TosaGpuOptions INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>)
target_link_libraries(TosaGpuOptions INTERFACE TosaGpuBaseOptions)
# GNU ld reads each archive once, so a binary's own copy of LLVM's support
# library has to follow every layer. The property is that binary's.
target_link_libraries(TosaGpuOptions INTERFACE
  $<$<BOOL:$<TARGET_PROPERTY:TOSAGPU_CARRIES_LLVM>>:LLVMSupport>)

function(tosagpu_layer name)
  cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
  add_library(TosaGpu${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  list(TRANSFORM ARG_USES PREPEND TosaGpu)
  target_link_libraries(TosaGpu${name} PUBLIC TosaGpuOptions ${ARG_USES})
endfunction()

# Headers take most of the time of a small file, in the compiler and in
# clang-tidy. These are ones that nearly every file of such a layer needs.
set(TOSAGPU_LLVM_HEADERS <functional> <map> <variant> <llvm/ADT/DenseMap.h>
  <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h> <llvm/Support/Error.h>
  <llvm/Support/JSON.h>)
set(TOSAGPU_TOSA_HEADERS <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/Tosa/IR/TosaOps.h> <mlir/IR/Matchers.h>)

# For code that calls the runtime, which throws.
function(tosagpu_allow_exceptions target)
  get_target_property(sources ${target} SOURCES)
  set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS -fexceptions)
endfunction()

# Takes pairs of a file to generate and mlir-tblgen's options for it.
function(tosagpu_tablegen layer source)
  while(ARGN)
    list(POP_FRONT ARGN output options)
    separate_arguments(options)
    add_custom_command(OUTPUT ${output} DEPENDS ${source}
      COMMAND ${LLVM_TOOLS_BINARY_DIR}/mlir-tblgen ${options} -I ${MLIR_INCLUDE_DIRS}
        ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${output})
    target_sources(TosaGpu${layer} PRIVATE ${output})
  endwhile()
endfunction()

# MLIR's static libraries ask for the shared LLVM. With the static parts in its
# place, an executable runs on machines that have no LLVM. A project that adds
# this one shares MLIR's targets, so the change is made in copies of them.
function(tosagpu_static_mlir result)
  set(copies)
  foreach(library IN LISTS ARGN)
    if(library STREQUAL "LLVM")
      list(APPEND copies LLVMCore LLVMRemarks LLVMSupport)
    elseif(NOT library MATCHES "^MLIR")
      list(APPEND copies ${library})
    else()
      set(copy TosaGpuStatic::${library})
      list(APPEND copies ${copy})
      if(NOT TARGET ${copy})
        add_library(${copy} STATIC IMPORTED GLOBAL)
        get_property(file TARGET ${library} PROPERTY LOCATION)
        get_property(needs TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
        tosagpu_static_mlir(needs ${needs})
        set_target_properties(${copy} PROPERTIES IMPORTED_LOCATION ${file}
          INTERFACE_LINK_LIBRARIES "${needs}")
      endif()
    endif()
  endforeach()
  set(${result} ${copies} PARENT_SCOPE)
endfunction()

tosagpu_static_mlir(TOSAGPU_STATIC_MLIR MLIRArithDialect MLIRFuncDialect
  MLIRMathDialect MLIRMLProgramDialect MLIRParser MLIRPass MLIRQuantDialect
  MLIRTensorDialect MLIRTosaDialect)

string(REGEX MATCH "-fsanitize=[^ ]*" TOSAGPU_SANITIZERS "${CMAKE_CXX_FLAGS}")

function(tosagpu_executable name)
  cmake_parse_arguments(ARG "" "" "USES;LINKS" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  list(TRANSFORM ARG_USES PREPEND TosaGpu)
  target_link_libraries(${name} PRIVATE ${ARG_USES} ${ARG_LINKS} TosaGpuOptions)
  tosagpu_allow_exceptions(${name})
  set_property(TARGET ${name} PROPERTY TOSAGPU_CARRIES_LLVM ON)
  target_link_options(${name} PRIVATE LINKER:--gc-sections LINKER:--as-needed)
endfunction()
