//===- Context.h - A card's context, and a stream on it ---------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_CUDA_CONTEXT_H
#define TOSAGPU_RUNTIME_CUDA_CONTEXT_H

#include "Runtime/Cuda/Driver.h"
#include "Runtime/Device.h"

#include "llvm/ADT/ArrayRef.h"

namespace tosagpu::cuda {

/// The card's primary context, which a host application may use as well. It is
/// current only during each call, so any thread may make one, and the host
/// finds its own context as it left it.
class Context {
public:
  static llvm::Expected<std::unique_ptr<Context>> create(const Driver &cu,
                                                         CuDevice device);

  template <typename Entry, typename... Arguments>
  llvm::Error call(const Entry &entry, Arguments... arguments) const {
    if (llvm::Error error = cu.pushContext(primary.get()))
      return error;
    Current current{cu};
    return entry(arguments...);
  }

  /// Calls one of the functions that return an object through their first
  /// parameter.
  template <typename T, typename Entry, typename... Arguments>
  llvm::Error make(Handle<T *> &handle, const Driver::Entry<T *> &destroy,
                   const Entry &entry, Arguments... arguments) const {
    T *object = nullptr;
    if (llvm::Error error = call(entry, &object, arguments...))
      return error;
    handle = {object, [this, &destroy](T *it) { callUnchecked(destroy, it); }};
    return llvm::Error::success();
  }

  /// Calls a function that queues work, passing the stream as its last
  /// parameter.
  template <typename Entry, typename... Arguments>
  llvm::Error enqueue(const Entry &entry, Arguments... arguments) const {
    return call(entry, arguments..., stream.get());
  }
  llvm::Error finish() const { return enqueue(cu.synchronize); }
  /// Waits for the stream and ignores errors. Destructors call it before they
  /// free what queued work may use.
  void waitIdle() const { callUnchecked(cu.synchronize, stream.get()); }

  /// These follow all queued work, and return when they are done.
  llvm::Error write(Address to, llvm::ArrayRef<char> bytes) const;
  llvm::Error read(Address from, llvm::MutableArrayRef<char> bytes) const;

  const Driver &cu;

private:
  explicit Context(const Driver &cu) : cu(cu) {}

  /// Pops the current context when it goes out of scope.
  struct Current {
    const Driver &cu;
    ~Current() {
      CuContext popped = nullptr;
      cu.popContext.raw(&popped);
    }
  };

  /// For destructors, which can neither report a failure nor allocate.
  template <typename T>
  void callUnchecked(const Driver::Entry<T> &entry, T argument) const {
    if (cu.pushContext.raw(primary.get()) != Success)
      return (void)entry.raw(argument);
    Current current{cu};
    entry.raw(argument);
  }

  Handle<CuContext> primary;
  Handle<CuStream> stream;
};

} // namespace tosagpu::cuda

#endif // TOSAGPU_RUNTIME_CUDA_CONTEXT_H
