tosagpu_layer(Import
  Flatbuffer/Decode.cpp Flatbuffer/Flatbuffer.cpp
  Rewrites/Arithmetic.cpp Rewrites/Axes.cpp Rewrites/Doubles.cpp
  Rewrites/Empty.cpp Rewrites/Functions.cpp Rewrites/Globals.cpp
  Rewrites/LargeWeights.cpp Rewrites/Slices.cpp Rewrites/Term.cpp
  Rewrites/Types.cpp
  Rules/Check.cpp Rules/Elementwise.cpp Rules/Layout.cpp Rules/Replacing.cpp
  Rules/BlockScaled.cpp Rules/Tensor.cpp
  Bounds.cpp Constants.cpp Findings.cpp Import.cpp Infer.cpp Inline.cpp
  Ports.cpp Read.cpp Scanner.cpp UpgradeSyntax.cpp Versions.cpp Weights.cpp
  USES Support)
tosagpu_flatbuffer(Import Flatbuffer/Tosa.fbs)
target_precompile_headers(TosaGpuImport PRIVATE ${TOSAGPU_TOSA_HEADERS})
