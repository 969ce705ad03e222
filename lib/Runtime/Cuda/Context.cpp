//===- Context.cpp - A card's context, and a stream on it -----------------===//

#include "Runtime/Cuda/Context.h"

using namespace tosagpu;
using namespace tosagpu::cuda;

Context::Context(const Driver &cu, CuDevice device) : cu(cu) {
  CuContext retained = nullptr;
  cu.retainContext(&retained, device);
  primary = {retained,
             [&cu, device](CuContext) { cu.releaseContext.raw(device); }};
  ownStream = make(cu.destroyStream, cu.createStream, kNonBlockingStream);
  stream = ownStream.get();
}

Microseconds Context::timeBetween(CuEvent start, CuEvent end) const {
  float milliseconds = 0;
  call(cu.elapsedMilliseconds, &milliseconds, start, end);
  return std::chrono::duration<double, std::milli>(milliseconds);
}

void Context::setStream(CuStream next) {
  if (next == stream)
    return;
  if (!handover)
    handover = makeEvent(kUntimedEvent);
  enqueue(cu.recordEvent, handover.get());
  call(cu.followEvent, next, handover.get(), 0);
  stream = next;
}
