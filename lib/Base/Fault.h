//===- Fault.h - How the runtime fails --------------------------*- C++ -*-===//
//
// The runtime has no LLVM, and must unwind on std::bad_alloc anyway, since it
// lives in other people's processes. So it throws. The C interface turns a
// Fault into a value, and Support/Catching.h into the compiler's llvm::Error.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_BASE_FAULT_H
#define TOSAGPU_BASE_FAULT_H

#include "Base/FailureKind.h"
#include "Base/Format.h"

#include <stdexcept>

namespace tosagpu {

class Fault : public std::runtime_error {
public:
  Fault(FailureKind kind, const std::string &text)
      : std::runtime_error(text), kind(kind) {}

  /// The same, with `place` in front of its message.
  Fault at(std::string_view place) const {
    Fault placed(kind, formatted("{}: {}", place, what()));
    placed.isRefusal = isRefusal;
    return placed;
  }

  FailureKind kind;
  /// Whether a driver has turned one request down, and is otherwise well.
  bool isRefusal = false;
};

template <typename... Args>
Fault badInput(fmt::format_string<const Args &...> text, const Args &...args) {
  return {FailureKind::BadInput, formatted(text, args...)};
}

template <typename... Args>
Fault unsupported(fmt::format_string<const Args &...> text,
                  const Args &...args) {
  return {FailureKind::Unsupported, formatted(text, args...)};
}

template <typename... Args>
Fault systemFailure(fmt::format_string<const Args &...> text,
                    const Args &...args) {
  return {FailureKind::System, formatted(text, args...)};
}

/// Returns what `work` does, and names `place` in any Fault of it.
template <typename Work> auto within(std::string_view place, Work work) {
  try {
    return work();
  } catch (const Fault &fault) {
    throw fault.at(place);
  }
}

} // namespace tosagpu

#endif // TOSAGPU_BASE_FAULT_H
