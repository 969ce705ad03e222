# The Vulkan loader and CUDA's driver are opened at run time, so nothing links
# against them.
find_path(TOSAGPU_VOLK_DIR volk.c REQUIRED DOC "Holds volk.c and volk.h")

tosagpu_runtime_layer(Runtime
  CacheFile.cpp
  Cuda/Backend.cpp
  Cuda/Cards.cpp
  Cuda/Context.cpp
  Cuda/Driver.cpp
  Cuda/Graph.cpp
  Cuda/Launches.cpp
  Cuda/Recording.cpp
  Device.cpp
  Executable.cpp
  Guards.cpp
  Heap.cpp
  Instance.cpp
  Module.cpp
  Runner.cpp
  Setup.cpp
  Statistics.cpp
  Submissions.cpp
  Timing.cpp
  Vulkan/Adapter.cpp
  Vulkan/AdapterTarget.cpp
  Vulkan/Api.cpp
  Vulkan/Backend.cpp
  Vulkan/Block.cpp
  Vulkan/Context.cpp
  Vulkan/Instance.cpp
  Vulkan/MatrixProbe.cpp
  Vulkan/Probes.cpp
  Vulkan/Open.cpp
  Vulkan/Pipelines.cpp
  Vulkan/Queue.cpp
  Vulkan/Recording.cpp
  Vulkan/Staging.cpp
  Vulkan/Stopwatch.cpp
  ${TOSAGPU_VOLK_DIR}/volk.c
  USES Program)
target_include_directories(TosaGpuRuntime SYSTEM PUBLIC ${TOSAGPU_VOLK_DIR})
target_link_libraries(TosaGpuRuntime PRIVATE ${CMAKE_DL_LIBS})
