tosagpu_layer(Compiler Compiler.cpp Diagnostics.cpp Entries.cpp Export.cpp
  USES Tensors Transforms)
set_property(SOURCE Compiler.cpp APPEND PROPERTY COMPILE_OPTIONS -fexceptions)
# The plugin does not use this layer, so it may choose MLIR's static libraries.
target_link_libraries(TosaGpuCompiler PUBLIC ${TOSAGPU_STATIC_MLIR})
