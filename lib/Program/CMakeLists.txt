tosagpu_layer(Program
  Arena.cpp Limits.cpp Program.cpp ReadProgram.cpp Verify.cpp WriteProgram.cpp
  USES Support Target)
tosagpu_flatbuffer(Program ProgramFile.fbs)
tosagpu_allow_exceptions(TosaGpuProgram)
