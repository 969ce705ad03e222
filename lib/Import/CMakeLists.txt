tosagpu_layer(Import
  Flatbuffer/Decode.cpp Flatbuffer/Flatbuffer.cpp
  Rules/Check.cpp Rules/Elementwise.cpp Rules/Layout.cpp Rules/Replacing.cpp
  Rules/BlockScaled.cpp Rules/Tensor.cpp
  Bounds.cpp Constants.cpp Findings.cpp Import.cpp Infer.cpp Inline.cpp
  Read.cpp Scanner.cpp UpgradeSyntax.cpp Versions.cpp Weights.cpp
  USES Support)
tosagpu_flatbuffer(Import Flatbuffer/Tosa.fbs)
target_precompile_headers(TosaGpuImport PRIVATE ${TOSAGPU_TOSA_HEADERS})
