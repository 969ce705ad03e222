tosagpu_layer(Compiler Compiler.cpp Export.cpp
  USES Tensors Transforms)
# Only tools use this layer, so it may choose MLIR's static libraries.
target_link_libraries(TosaGpuCompiler PUBLIC ${TOSAGPU_STATIC_MLIR})
