//===- Failure.h - Errors that know whose fault they are --------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_FAILURE_H
#define TOSAGPU_SUPPORT_FAILURE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

#include <string>

namespace tosagpu {

/// The values are the tools' exit codes.
enum class FailureKind : uint8_t {
  Mismatch = 1,    ///< A result differs from the expected one.
  BadInput = 2,    ///< The graph, an input or the command line is wrong.
  Unsupported = 3, ///< Valid, but unsupported or past a limit.
  System = 4,      ///< The device or the system failed.
};

class Failure : public llvm::ErrorInfo<Failure> {
public:
  static char ID; // NOLINT(readability-identifier-naming): LLVM looks it up.

  Failure(FailureKind kind, std::string text)
      : kind(kind), text(std::move(text)) {}

  void log(llvm::raw_ostream &os) const override { os << text; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  FailureKind kind;
  std::string text;
};

template <typename... Args>
llvm::Error fail(FailureKind kind, const char *format, Args &&...args) {
  return llvm::make_error<Failure>(
      kind, llvm::formatv(format, std::forward<Args>(args)...).str());
}

/// Puts `place` in front of the message of `error`, keeping its kind.
llvm::Error atPlace(const llvm::Twine &place, llvm::Error error);

/// Errors from LLVM, which have no kind, are the system's.
FailureKind kindOf(const llvm::ErrorInfoBase &error);

/// Prints `error` for the user of a tool and returns the tool's exit code.
int reportFailure(llvm::Error error);

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_FAILURE_H
