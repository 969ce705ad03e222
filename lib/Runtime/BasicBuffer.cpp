//===- BasicBuffer.cpp - What every backend's buffers share ---------------===//

#include "Runtime/BasicBuffer.h"

#include "Support/Failure.h"

#include <atomic>

using namespace tosagpu;
using llvm::Error;

Error BasicBuffer::checkSize(uint64_t bytes, const Target &target) {
  if (bytes == 0)
    return fail(FailureKind::BadInput, "a buffer cannot be empty");
  if (uint64_t limit = std::min(kMaxTensorBytes, target.maxAllocationBytes);
      bytes > limit)
    return fail(FailureKind::Unsupported,
                "a buffer of {0} bytes is past the limit of {1}", bytes, limit);
  return Error::success();
}

void BasicBuffer::renewVersion() {
  static std::atomic<uint64_t> last;
  stamp = ++last;
}

Error BasicBuffer::checkRange(uint64_t offset, uint64_t bytes) const {
  if (offset <= byteCount && bytes <= byteCount - offset)
    return Error::success();
  return fail(FailureKind::BadInput,
              "{0} bytes from offset {1} end past a buffer of {2}", bytes,
              offset, byteCount);
}

Error BasicBuffer::write(uint64_t offset, llvm::ArrayRef<char> bytes) {
  if (Error error = checkRange(offset, bytes.size()); error || bytes.empty())
    return error;
  renewVersion();
  return upload(offset, bytes);
}

Error BasicBuffer::read(uint64_t offset, llvm::MutableArrayRef<char> bytes) {
  if (Error error = checkRange(offset, bytes.size()); error || bytes.empty())
    return error;
  return download(offset, bytes);
}
