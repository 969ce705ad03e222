# For fitting the cost model. It is not installed.
tosagpu_executable(tosagpu-candidates tosagpu-candidates.cpp USES Tuning)
