tosagpu_layer(Transforms
  Assemble.cpp Rules/Compute.cpp Rules/Move.cpp Passes.cpp PlanMemory.cpp
  Rules/BlockScaled.cpp Rules/Conv.cpp Selector.cpp
  Rules/Control.cpp ElideCopies.cpp EraseUnused.cpp
  Rules/Elementwise.cpp Groups.cpp HoistConstants.cpp Operators.cpp Simplify.cpp
  FoldScales.cpp Rules/Matmul.cpp Schedule.cpp SinkTransposes.cpp Translator.cpp Views.cpp
  USES Dialect Import Launch)
tosagpu_tablegen(Transforms Passes.td
  Passes.h.inc "-gen-pass-decls -name=TosaGpu")
target_precompile_headers(TosaGpuTransforms PRIVATE ${TOSAGPU_TOSA_HEADERS})
