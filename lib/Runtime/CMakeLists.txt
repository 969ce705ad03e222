# The Vulkan loader and CUDA's driver are opened at run time, so nothing links
# against them.
find_path(TOSAGPU_VOLK_DIR volk.c REQUIRED DOC "Holds volk.c and volk.h")

tosagpu_layer(Runtime
  BasicExecutable.cpp
  CacheFile.cpp
  Cuda/Backend.cpp
  Cuda/Context.cpp
  Cuda/Driver.cpp
  Cuda/Executable.cpp
  Cuda/Graph.cpp
  Cuda/Launches.cpp
  Device.cpp
  Guards.cpp
  Placement.cpp
  Submissions.cpp
  Timing.cpp
  Vulkan/Adapter.cpp
  Vulkan/AdapterTarget.cpp
  Vulkan/Api.cpp
  Vulkan/Backend.cpp
  Vulkan/Block.cpp
  Vulkan/Context.cpp
  Vulkan/Executable.cpp
  Vulkan/Instance.cpp
  Vulkan/Pipelines.cpp
  Vulkan/Staging.cpp
  Vulkan/Stopwatch.cpp
  ${TOSAGPU_VOLK_DIR}/volk.c
  USES Program Support Target)
tosagpu_allow_exceptions(TosaGpuRuntime)
target_include_directories(TosaGpuRuntime SYSTEM PUBLIC ${TOSAGPU_VOLK_DIR})
target_link_libraries(TosaGpuRuntime PRIVATE ${CMAKE_DL_LIBS})
