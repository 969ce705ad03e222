//===- Catching.h - The runtime's faults as LLVM's errors -------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_CATCHING_H
#define TOSAGPU_SUPPORT_CATCHING_H

#include "Base/Fault.h"
#include "Support/Failure.h"

namespace tosagpu {

/// Returns an Expected of what `work` returns, or else an Error. The caller
/// must be compiled with exceptions.
template <typename Work> auto catching(Work work) {
  using Value = decltype(work());
  using Result = std::conditional_t<std::is_void_v<Value>, llvm::Error,
                                    llvm::Expected<Value>>;
  try {
    if constexpr (std::is_void_v<Value>) {
      work();
      return Result(llvm::Error::success());
    } else {
      return Result(work());
    }
  } catch (const Fault &fault) {
    return Result(llvm::make_error<Failure>(fault.kind, fault.what()));
  }
}

/// The reverse of `catching`.
inline void orThrow(llvm::Error error) {
  if (!error)
    return;
  FailureKind kind = FailureKind::System;
  std::string text;
  llvm::handleAllErrors(std::move(error), [&](const llvm::ErrorInfoBase &it) {
    kind = kindOf(it);
    text += (text.empty() ? "" : "\n") + it.message();
  });
  throw Fault(kind, text);
}

template <typename T> T orThrow(llvm::Expected<T> expected) {
  orThrow(expected.takeError());
  return std::move(*expected);
}

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_CATCHING_H
