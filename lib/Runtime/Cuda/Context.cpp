//===- Context.cpp - A card's context, and a stream on it -----------------===//

#include "Runtime/Cuda/Context.h"

using namespace tosagpu;
using namespace tosagpu::cuda;
using llvm::Error;

llvm::Expected<std::unique_ptr<Context>> Context::create(const Driver &cu,
                                                         CuDevice device) {
  std::unique_ptr<Context> context(new Context(cu));
  CuContext primary = nullptr;
  if (Error error = cu.retainContext(&primary, device))
    return error;
  context->primary = {
      primary, [&cu, device](CuContext) { cu.releaseContext.raw(device); }};
  if (Error error = context->make(context->stream, cu.destroyStream,
                                  cu.createStream, kNonBlockingStream))
    return error;
  return context;
}

Error Context::write(Address to, llvm::ArrayRef<char> bytes) const {
  if (Error error = enqueue(cu.copyIn, to, bytes.data(), bytes.size()))
    return error;
  return finish();
}

Error Context::read(Address from, llvm::MutableArrayRef<char> bytes) const {
  if (Error error = enqueue(cu.copyOut, bytes.data(), from, bytes.size()))
    return error;
  return finish();
}
