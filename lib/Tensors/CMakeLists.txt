tosagpu_layer(Tensors
  Elements.cpp
  Npy.cpp
  Safetensors.cpp
  Tensor.cpp
  Values.cpp
  USES Support)
