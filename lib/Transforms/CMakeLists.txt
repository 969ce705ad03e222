tosagpu_layer(Transforms
  Arena.cpp Assemble.cpp DistinctIndices.cpp ElideCopies.cpp EraseUnused.cpp
  FoldScales.cpp FormAttention.cpp Groups.cpp MergeDispatches.cpp
  MergeProjections.cpp ScatterRows.cpp ScoreRegion.cpp SelectHalves.cpp Softmax.cpp
  HoistConstants.cpp JoinGroups.cpp Operators.cpp Passes.cpp PlanMemory.cpp Schedule.cpp
  Selector.cpp Simplify.cpp SinkTransposes.cpp Translator.cpp Views.cpp
  GroupNorm.cpp Recompute.cpp WidenLate.cpp
  Rules/Attention.cpp Rules/BlockScaled.cpp Rules/Control.cpp Rules/Conv.cpp
  Rules/Elementwise.cpp Rules/Fft.cpp Rules/Margins.cpp Rules/Matmul.cpp Rules/Move.cpp
  Rules/Pool.cpp Rules/Reduce.cpp Rules/Stream.cpp Rules/Weights.cpp
  USES Dialect Import)
tosagpu_tablegen(Transforms Passes.td
  Passes.h.inc "-gen-pass-decls -name=TosaGpu")
target_precompile_headers(TosaGpuTransforms PRIVATE ${TOSAGPU_TOSA_HEADERS})
