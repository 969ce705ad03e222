//===- BasicBuffer.h - What every backend's buffers share -------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_BASICBUFFER_H
#define TOSAGPU_RUNTIME_BASICBUFFER_H

#include "Runtime/Device.h"

namespace tosagpu {

class BasicBuffer : public DeviceBuffer {
public:
  /// Fails unless a device with `target` can make a buffer of that size.
  static llvm::Error checkSize(uint64_t bytes, const Target &target);

  uint64_t size() const final { return byteCount; }
  llvm::Error write(uint64_t offset, llvm::ArrayRef<char> bytes) final;
  llvm::Error read(uint64_t offset, llvm::MutableArrayRef<char> bytes) final;

  /// Stands for the present contents. No other buffer ever has it, nor is it 0.
  uint64_t version() const { return stamp; }
  /// Must precede every change of the contents.
  void renewVersion();

protected:
  explicit BasicBuffer(uint64_t bytes) : byteCount(bytes) { renewVersion(); }

private:
  /// These get ranges that lie in the buffer, and return when they are done.
  virtual llvm::Error upload(uint64_t offset, llvm::ArrayRef<char> bytes) = 0;
  virtual llvm::Error download(uint64_t offset,
                               llvm::MutableArrayRef<char> bytes) = 0;

  llvm::Error checkRange(uint64_t offset, uint64_t bytes) const;

  uint64_t byteCount, stamp = 0;
};

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_BASICBUFFER_H
