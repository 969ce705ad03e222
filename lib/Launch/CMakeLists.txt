tosagpu_layer(Launch
  Fusion.cpp Geometry.cpp PlanMaps.cpp PlanMatmul.cpp PlanReduce.cpp Planner.cpp
  Layout.cpp PlanAttention.cpp PlanConv.cpp Tilings.cpp
  PlanBlocks.cpp PlanFft.cpp PlanImages.cpp PlanRows.cpp
  Boxes.cpp Pipelines.cpp PlanWarpgroups.cpp
  USES Kernels Program)
target_precompile_headers(TosaGpuLaunch PRIVATE ${TOSAGPU_LLVM_HEADERS})
