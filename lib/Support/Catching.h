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

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_CATCHING_H
