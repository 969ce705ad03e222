tosagpu_layer(Tuning Measure.cpp Tune.cpp USES Compiler Runtime)
tosagpu_allow_exceptions(TosaGpuTuning)
