tosagpu_layer(Tensors
  Checkpoint.cpp
  Elements.cpp
  Npy.cpp
  Safetensors.cpp
  Tensor.cpp
  Values.cpp
  USES Support)
