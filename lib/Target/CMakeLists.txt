tosagpu_runtime_layer(Target NamedTargets.cpp Target.cpp USES Base)
