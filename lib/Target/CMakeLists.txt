tosagpu_runtime_layer(Target Target.cpp USES Base)
