//===- Errors.cpp - Faults as values of the C interface -------------------===//

#include "Embedding/Handles.h"

using namespace tosagpu;

static_assert(TosaGpuBadInput == static_cast<int>(FailureKind::BadInput) &&
              TosaGpuUnsupported ==
                  static_cast<int>(FailureKind::Unsupported) &&
              TosaGpuSystemFailure == static_cast<int>(FailureKind::System));

static constexpr TosaGpuError kOutOfMemory{TosaGpuSystemFailure,
                                           "the host is out of memory"};

namespace {

struct OwnedError : TosaGpuError {
  OwnedError(FailureKind failure, const char *what)
      : TosaGpuError{static_cast<TosaGpuErrorKind>(failure)}, text(what) {
    message = text.c_str();
  }
  std::string text;
};

} // namespace

static const TosaGpuError *copyCurrentError() {
  try {
    throw;
  } catch (const std::bad_alloc &) {
    throw;
  } catch (const Fault &fault) {
    return new OwnedError(fault.kind, fault.what());
  } catch (const std::exception &other) {
    return new OwnedError(FailureKind::System, other.what());
  }
}

const TosaGpuError *tosagpu::currentError() noexcept {
  try {
    return copyCurrentError();
  } catch (const std::bad_alloc &) {
    return &kOutOfMemory;
  }
}

void tosaGpuErrorFree(const TosaGpuError *error) {
  if (error != &kOutOfMemory)
    delete static_cast<const OwnedError *>(error);
}
