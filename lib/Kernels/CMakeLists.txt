tosagpu_layer(Kernels
  Library/Blocks.cpp BlockCast.cpp BlockFormat.cpp BlockSums.cpp HalfRows.cpp
  Nvfp4Matmul.cpp Nvfp4Stripes.cpp
  Library/Contraction.cpp Library/Convert.cpp Library/Formats.cpp
  Library/Map.cpp Library/Math.cpp Library/Storage.cpp Library/Team.cpp
  Library/Dot.cpp Library/MatrixEngine.cpp Library/RegisterEngine.cpp
  Conv.cpp Depthwise.cpp Product.cpp
  Cast.cpp Elementwise.cpp Gather.cpp KernelKey.cpp KeySyntax.cpp LoopProbe.cpp
  Matmul.cpp MatmulStream.cpp MaxPool.cpp Move.cpp Reduce.cpp
  Library/Integers.cpp Library/Pixels.cpp Library/Rows.cpp
  AvgPool.cpp Fft.cpp Pad.cpp Resize.cpp Scatter.cpp
  Library/Evaluator.cpp Library/Monoid.cpp Expression.cpp Operator.cpp Row.cpp
  Attention.cpp Library/RowShare.cpp Library/Stager.cpp
  AttentionWarpgroup.cpp Library/ScoreRows.cpp
  Library/Ring.cpp Library/SumWriter.cpp Terms.cpp Warpgroup.cpp
  USES Ptx Spirv)
target_precompile_headers(TosaGpuKernels PRIVATE ${TOSAGPU_LLVM_HEADERS})
