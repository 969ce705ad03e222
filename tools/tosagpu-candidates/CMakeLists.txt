# For fitting the cost model. It is not installed.
tosagpu_executable(tosagpu-candidates Measure.cpp tosagpu-candidates.cpp
  USES Compiler Runtime)
