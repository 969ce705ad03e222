//===- Handle.h - Ownership of a driver's objects ---------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_HANDLE_H
#define TOSAGPU_RUNTIME_HANDLE_H

#include <functional>
#include <memory>

namespace tosagpu {

template <typename T>
using Handle =
    std::unique_ptr<std::remove_pointer_t<T>, std::function<void(T)>>;

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_HANDLE_H
