tosagpu_layer(Compiler Compiler.cpp Diagnostics.cpp Export.cpp
  USES Tensors Transforms)
# The plugin does not use this layer, so it may choose MLIR's static libraries.
target_link_libraries(TosaGpuCompiler PUBLIC ${TOSAGPU_STATIC_MLIR})
