//===- Context.h - A card's context, and a stream on it ---------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_CUDA_CONTEXT_H
#define TOSAGPU_RUNTIME_CUDA_CONTEXT_H

#include "Runtime/Backend.h"
#include "Runtime/Cuda/Driver.h"

namespace tosagpu::cuda {

/// The card's primary context, which a host application may use as well. It is
/// current only during each call, so any thread may make one, and the host
/// finds its own context as it left it.
class Context {
public:
  Context(const Driver &cu, CuDevice device);
  Context(const Context &) = delete;

  /// Returns the driver's answer, whatever it is.
  template <typename Entry, typename... Arguments>
  Result attempt(const Entry &entry, Arguments... arguments) const {
    cu.pushContext(primary.get());
    Result result = entry.raw(arguments...);
    pop();
    return result;
  }
  template <typename Entry, typename... Arguments>
  void call(const Entry &entry, Arguments... arguments) const {
    entry.check(attempt(entry, arguments...));
  }
  /// For destructors, which can neither report a failure nor allocate.
  template <typename T>
  void callUnchecked(const Driver::Entry<T> &entry, T argument) const {
    bool isPushed = cu.pushContext.raw(primary.get()) == Success;
    entry.raw(argument);
    if (isPushed)
      pop();
  }

  /// Calls one of the functions that return an object through their first
  /// parameter.
  template <typename T, typename Entry, typename... Arguments>
  Handle<T *> make(const Driver::Entry<T *> &destroy, const Entry &entry,
                   Arguments... arguments) const {
    T *object = nullptr;
    call(entry, &object, arguments...);
    return {object, [this, &destroy](T *it) { callUnchecked(destroy, it); }};
  }
  Handle<CuEvent> makeEvent(unsigned flags) const {
    return make(cu.destroyEvent, cu.createEvent, flags);
  }
  Microseconds timeBetween(CuEvent start, CuEvent end) const;

  /// Calls a function that queues work, passing the stream as its last
  /// parameter.
  template <typename Entry, typename... Arguments>
  void enqueue(const Entry &entry, Arguments... arguments) const {
    call(entry, arguments..., stream);
  }
  /// Waits for the stream and ignores errors. Destructors call it before they
  /// free what queued work may use.
  void waitIdle() const { callUnchecked(cu.synchronize, stream); }
  /// Later work goes to `next`, behind all earlier work.
  void setStream(CuStream next);

  const Driver &cu;

private:
  void pop() const {
    CuContext popped = nullptr;
    cu.popContext.raw(&popped);
  }

  Handle<CuContext> primary;
  Handle<CuStream> ownStream;
  CuStream stream = nullptr;
  /// Orders one stream after another.
  Handle<CuEvent> handover;
};

} // namespace tosagpu::cuda

#endif // TOSAGPU_RUNTIME_CUDA_CONTEXT_H
