//===- Driver.h - The functions of libcuda.so.1 -----------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_CUDA_DRIVER_H
#define TOSAGPU_RUNTIME_CUDA_DRIVER_H

#include "Runtime/Cuda/Api.h"

#include <string>

namespace tosagpu::cuda {

class Driver {
  void *library;
  /// Why the driver cannot be used, or nothing.
  std::string whyUnusable;

public:
  /// Opens and starts the driver, which then stays for the life of the process.
  static const Driver &get();

  template <typename... Parameters> class Entry {
  public:
    Entry(Driver *driver, const char *symbol)
        : raw(reinterpret_cast<decltype(raw)>(driver->lookUp(symbol))),
          driver(driver), symbol(symbol) {}

    void operator()(Parameters... arguments) const { check(raw(arguments...)); }
    void check(Result result) const { driver->check(result, symbol); }

    Result (*raw)(Parameters...);

  private:
    const Driver *driver;
    const char *symbol;
  };

  Entry<unsigned> init{this, "cuInit"};
  Entry<int *> version{this, "cuDriverGetVersion"};
  Entry<Result, const char **> explain{this, "cuGetErrorString"};

  Entry<int *> countDevices{this, "cuDeviceGetCount"};
  Entry<CuDevice *, int> getDevice{this, "cuDeviceGet"};
  Entry<char *, int, CuDevice> getName{this, "cuDeviceGetName"};
  Entry<int *, DeviceAttribute, CuDevice> getAttribute{this,
                                                       "cuDeviceGetAttribute"};

  Entry<CuContext *, CuDevice> retainContext{this, "cuDevicePrimaryCtxRetain"};
  Entry<CuDevice> releaseContext{this, "cuDevicePrimaryCtxRelease_v2"};
  Entry<CuContext> pushContext{this, "cuCtxPushCurrent_v2"};
  Entry<CuContext *> popContext{this, "cuCtxPopCurrent_v2"};

  Entry<CuStream *, unsigned> createStream{this, "cuStreamCreate"};
  Entry<CuStream> destroyStream{this, "cuStreamDestroy_v2"};
  Entry<CuStream> synchronize{this, "cuStreamSynchronize"};

  Entry<CuEvent *, unsigned> createEvent{this, "cuEventCreate"};
  Entry<CuEvent> destroyEvent{this, "cuEventDestroy_v2"};
  Entry<CuEvent, CuStream> recordEvent{this, "cuEventRecord"};
  Entry<CuEvent> waitForEvent{this, "cuEventSynchronize"};
  Entry<CuStream, CuEvent, unsigned> followEvent{this, "cuStreamWaitEvent"};
  Entry<float *, CuEvent, CuEvent> elapsedMilliseconds{this,
                                                       "cuEventElapsedTime"};

  Entry<Address *, size_t> allocate{this, "cuMemAlloc_v2"};
  Entry<Address> free{this, "cuMemFree_v2"};
  Entry<void **, size_t, unsigned> allocatePinned{this, "cuMemHostAlloc"};
  Entry<void *> freePinned{this, "cuMemFreeHost"};
  Entry<Address *, size_t *, Address> findAllocation{this,
                                                     "cuMemGetAddressRange_v2"};
  Entry<void *, PointerAttribute, Address> describePointer{
      this, "cuPointerGetAttribute"};
  Entry<Address, const void *, size_t, CuStream> copyIn{this,
                                                        "cuMemcpyHtoDAsync_v2"};
  Entry<void *, Address, size_t, CuStream> copyOut{this,
                                                   "cuMemcpyDtoHAsync_v2"};
  Entry<Address, Address, size_t, CuStream> copy{this, "cuMemcpyDtoDAsync_v2"};
  Entry<Address, unsigned, size_t, CuStream> fillWords{this,
                                                       "cuMemsetD32Async"};

  Entry<CuModule *, const void *, unsigned, JitOption *, void **> loadModule{
      this, "cuModuleLoadDataEx"};
  Entry<CuModule> unloadModule{this, "cuModuleUnload"};
  Entry<CuFunction *, CuModule, const char *> getFunction{
      this, "cuModuleGetFunction"};
  Entry<CuFunction, FunctionAttribute, int> setFunctionAttribute{
      this, "cuFuncSetAttribute"};
  Entry<int *, CuFunction, int, size_t> workgroupsPerSm{
      this, "cuOccupancyMaxActiveBlocksPerMultiprocessor"};

  Entry<EncodedTensorMap *, MapType, uint32_t, Address, const uint64_t *,
        const uint64_t *, const uint32_t *, const uint32_t *, Interleave,
        Swizzle, L2Promotion, OutsideFill>
      encodeTiled{this, "cuTensorMapEncodeTiled"};
  Entry<EncodedTensorMap *, MapType, uint32_t, Address, const uint64_t *,
        const uint64_t *, const int *, const int *, uint32_t, uint32_t,
        const uint32_t *, Interleave, Swizzle, L2Promotion, OutsideFill>
      encodeIm2col{this, "cuTensorMapEncodeIm2col"};

  Entry<CuGraph *, unsigned> createGraph{this, "cuGraphCreate"};
  Entry<CuGraph> destroyGraph{this, "cuGraphDestroy"};
  Entry<CuNode *, CuGraph, const CuNode *, size_t, const KernelNodeParameters *>
      addKernelNode{this, "cuGraphAddKernelNode_v2"};
  Entry<CuNode *, CuGraph, const CuNode *, size_t> addEmptyNode{
      this, "cuGraphAddEmptyNode"};
  Entry<CuNode *, CuGraph, const CuNode *, size_t, CuEvent> addEventNode{
      this, "cuGraphAddEventRecordNode"};
  Entry<CuNode, NodeAttribute, const NodeAttributeValue *> setNodeAttribute{
      this, "cuGraphKernelNodeSetAttribute"};
  Entry<CuGraph, const CuNode *, const CuNode *, const EdgeData *, size_t>
      addEdges{this, "cuGraphAddDependencies_v2"};
  Entry<CuGraphExec *, CuGraph, unsigned long long> instantiate{
      this, "cuGraphInstantiateWithFlags"};
  Entry<CuGraphExec> destroyGraphExec{this, "cuGraphExecDestroy"};
  Entry<CuGraphExec, CuNode, const KernelNodeParameters *> patchKernelNode{
      this, "cuGraphExecKernelNodeSetParams_v2"};
  Entry<CuGraphExec, CuStream> launchGraph{this, "cuGraphLaunch"};

private:
  Driver();
  Driver(const Driver &) = delete;

  void *lookUp(const char *symbol);
  void check(Result result, std::string_view symbol) const;
};

} // namespace tosagpu::cuda

#endif // TOSAGPU_RUNTIME_CUDA_DRIVER_H
