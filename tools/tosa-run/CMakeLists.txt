tosagpu_executable(tosa-run
  Options.cpp
  Progress.cpp
  Trace.cpp
  tosa-run.cpp
  USES Report Tuning)
