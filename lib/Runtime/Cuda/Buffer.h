//===- Buffer.h - Device memory that no program owns ------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_CUDA_BUFFER_H
#define TOSAGPU_RUNTIME_CUDA_BUFFER_H

#include "Runtime/BasicBuffer.h"
#include "Runtime/Cuda/Context.h"

namespace tosagpu::cuda {

class CudaBuffer final : public BasicBuffer {
public:
  CudaBuffer(const Context &context, Handle<Address> memory, uint64_t bytes)
      : BasicBuffer(bytes), context(context), memory(std::move(memory)) {}
  ~CudaBuffer() override { context.drain(); }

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

} // namespace tosagpu::cuda

#endif // TOSAGPU_RUNTIME_CUDA_BUFFER_H
