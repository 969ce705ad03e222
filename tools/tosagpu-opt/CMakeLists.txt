tosagpu_static_mlir(driver MLIROptLib)
tosagpu_executable(tosagpu-opt tosagpu-opt.cpp USES Compiler LINKS ${driver})
