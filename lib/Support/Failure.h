//===- Failure.h - Errors that know whose fault they are --------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_FAILURE_H
#define TOSAGPU_SUPPORT_FAILURE_H

#include "Base/FailureKind.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

#include <string>

namespace tosagpu {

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
