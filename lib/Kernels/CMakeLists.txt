tosagpu_layer(Kernels
  BlockScaled/Blocks.cpp BlockScaled/BlockCast.cpp BlockScaled/BlockFormat.cpp BlockScaled/BlockEpilogue.cpp BlockScaled/HalfRows.cpp
  BlockScaled/Nvfp4Matmul.cpp BlockScaled/Nvfp4Stripes.cpp
  Matmul/TiledGemm.cpp Common/Convert.cpp Common/Formats.cpp
  Common/Map.cpp Common/Math.cpp Common/Storage.cpp Common/ThreadGroup.cpp
  Matmul/GemmOperands.cpp Matmul/CooperativeEngine.cpp Matmul/SimtEngine.cpp
  Conv/Conv.cpp Conv/Depthwise.cpp Matmul/Gemm.cpp
  Elementwise/Cast.cpp Elementwise/Elementwise.cpp Move/Gather.cpp KernelKey.cpp KeySyntax.cpp LoopProbe.cpp
  Matmul/Matmul.cpp Matmul/MatmulStream.cpp Pool/MaxPool.cpp Move/Move.cpp Reduce/Reduce.cpp
  Common/Integers.cpp Pool/Pixels.cpp Move/Rows.cpp
  Pool/AvgPool.cpp Fft/Fft.cpp Move/Pad.cpp Pool/Resize.cpp Move/Scatter.cpp
  Common/Evaluator.cpp Common/Monoid.cpp Common/Expression.cpp Common/Operator.cpp Reduce/Row.cpp
  Attention/Attention.cpp Common/RowShare.cpp Matmul/TileLoader.cpp
  Attention/AttentionWarpgroup.cpp Attention/ScoreRows.cpp
  Matmul/WarpSpecializedLoop.cpp Matmul/WarpgroupEpilogue.cpp Matmul/Bf16x3Split.cpp Matmul/WarpgroupGemm.cpp
  USES Ptx Spirv)
target_precompile_headers(TosaGpuKernels PRIVATE ${TOSAGPU_LLVM_HEADERS})
