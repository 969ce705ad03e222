tosagpu_runtime_layer(Program
  Alternatives.cpp Identity.cpp Limits.cpp ModulePlan.cpp Program.cpp ReadProgram.cpp Verify.cpp
  WriteProgram.cpp
  USES Base Target)
tosagpu_flatbuffer(Program ProgramFile.fbs)
