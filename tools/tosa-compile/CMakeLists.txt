tosagpu_executable(tosa-compile tosa-compile.cpp USES Compiler Report)
