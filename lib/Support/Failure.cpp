//===- Failure.cpp - Errors that know whose fault they are ----------------===//

#include "Support/Failure.h"

#include "llvm/Support/WithColor.h"

using namespace tosagpu;

char Failure::ID;

llvm::Error tosagpu::atPlace(const llvm::Twine &place, llvm::Error error) {
  return llvm::handleErrors(std::move(error), [&](const Failure &failure) {
    return fail(failure.kind, "{0}: {1}", place, failure.text);
  });
}

FailureKind tosagpu::kindOf(const llvm::ErrorInfoBase &error) {
  return error.isA<Failure>() ? static_cast<const Failure &>(error).kind
                              : FailureKind::System;
}

int tosagpu::reportFailure(llvm::Error error) {
  if (!error)
    return 0;
  FailureKind kind = FailureKind::System;
  llvm::handleAllErrors(std::move(error), [&](const llvm::ErrorInfoBase &info) {
    kind = kindOf(info);
    llvm::WithColor::error() << info.message() << "\n";
  });
  return static_cast<int>(kind);
}
