tosagpu_layer(Kernels
  KernelKey.cpp KeySyntax.cpp Planner.cpp
  Attention/Attention.cpp Attention/AttentionCandidates.cpp
  Attention/AttentionCombine.cpp Attention/AttentionCore.cpp
  Attention/AttentionMma.cpp Attention/AttentionSimt.cpp
  Attention/AttentionTile.cpp Attention/AttentionWarpgroup.cpp
  Attention/FragmentRows.cpp Attention/MaskSummary.cpp
  Attention/OnlineSoftmax.cpp Attention/ScoreExpression.cpp
  BlockScaled/BlockCast.cpp BlockScaled/BlockEpilogue.cpp
  BlockScaled/BlockFormat.cpp BlockScaled/Blocks.cpp BlockScaled/HalfRows.cpp
  BlockScaled/Nvfp4Candidates.cpp BlockScaled/Nvfp4Gemv.cpp
  BlockScaled/Nvfp4Matmul.cpp BlockScaled/Nvfp4Stripes.cpp
  BlockScaled/Nvfp4Warpgroup.cpp
  Common/Evaluator.cpp Common/Expression.cpp
  Common/Formats.cpp Common/Fusion.cpp Common/Integers.cpp Common/Map.cpp
  Common/Math.cpp Common/Monoid.cpp Common/Operator.cpp Common/RowShare.cpp
  Common/Storage.cpp Common/ThreadGroup.cpp
  Conv/Conv.cpp Conv/ConvWarpgroup.cpp Conv/Depthwise.cpp
  Conv/DepthwiseCandidates.cpp Conv/Stem.cpp
  Elementwise/Cast.cpp Elementwise/Elementwise.cpp
  Fft/Fft.cpp
  Matmul/Bf16x3Split.cpp Matmul/CooperativeEngine.cpp Matmul/Gemm.cpp
  Matmul/GemmOperands.cpp Matmul/GemmProblem.cpp Matmul/MainLoop.cpp
  Matmul/Matmul.cpp Matmul/MatmulStream.cpp Matmul/MatmulWarpgroup.cpp
  Matmul/DequantizedMatrix.cpp Matmul/PackNibbles.cpp Matmul/PackedEngine.cpp
  Matmul/FragmentCandidates.cpp Matmul/FragmentGemm.cpp
  Matmul/PackFragments.cpp Matmul/TileScheduler.cpp
  Matmul/StreamCandidates.cpp Matmul/Weights.cpp
  Matmul/SimtEngine.cpp Matmul/TileLoader.cpp Matmul/TiledCandidates.cpp
  Matmul/TiledGemm.cpp Matmul/Tma.cpp Matmul/WarpSpecializedLoop.cpp
  Matmul/WarpgroupCandidates.cpp Matmul/WarpgroupEpilogue.cpp
  Matmul/WarpgroupGemm.cpp
  Merged/Merged.cpp
  Move/Gather.cpp Move/Move.cpp Move/Pad.cpp Move/Scatter.cpp Move/Splice.cpp
  Pool/AvgPool.cpp Pool/MaxPool.cpp Pool/Pixels.cpp Pool/Resize.cpp
  Reduce/Reduce.cpp Reduce/Row.cpp
  USES Launch Ptx Spirv)
target_precompile_headers(TosaGpuKernels PRIVATE ${TOSAGPU_LLVM_HEADERS})
