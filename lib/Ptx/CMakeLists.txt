tosagpu_layer(Ptx
  Arithmetic.cpp Async.cpp Fragments.cpp Lowering.cpp
  Memory.cpp Printer.cpp Warpgroups.cpp
  USES KernelIR)
