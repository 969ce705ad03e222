//===- Executable.h - Programs and buffers on a CUDA device -----*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_CUDA_EXECUTABLE_H
#define TOSAGPU_RUNTIME_CUDA_EXECUTABLE_H

#include "Runtime/Cuda/Context.h"

namespace tosagpu::cuda {

class CudaBuffer final : public DeviceBuffer {
public:
  CudaBuffer(const Context &context, Handle<Address> memory, uint64_t bytes)
      : DeviceBuffer(bytes), context(context), memory(std::move(memory)) {}
  ~CudaBuffer() override { context.waitIdle(); }

  Address start() const { return memory.get(); }

private:
  llvm::Error upload(uint64_t offset, llvm::ArrayRef<char> bytes) override {
    return context.write(start() + offset, bytes);
  }
  llvm::Error download(uint64_t offset,
                       llvm::MutableArrayRef<char> bytes) override {
    return context.read(start() + offset, bytes);
  }

  const Context &context;
  Handle<Address> memory;
};

/// Compiles, allocates, uploads the constants, and makes each segment a graph.
llvm::Expected<std::unique_ptr<Executable>>
createExecutable(const Context &context, const Program &program,
                 const Target &target, const DeviceOptions &options);

} // namespace tosagpu::cuda

#endif // TOSAGPU_RUNTIME_CUDA_EXECUTABLE_H
