tosagpu_layer(Report Report.cpp USES Runtime)
target_include_directories(TosaGpuReport PUBLIC .)
