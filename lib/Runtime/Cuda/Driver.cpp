//===- Driver.cpp - The functions of libcuda.so.1 -------------------------===//

#include "Runtime/Cuda/Driver.h"

#include "Support/Failure.h"

#include <dlfcn.h>

using namespace tosagpu;
using namespace tosagpu::cuda;
using llvm::Error;

Driver::Driver()
    : library(dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL)),
      whyUnusable(library
                      ? ""
                      : llvm::formatv("no CUDA driver was found ({0}); "
                                      "install NVIDIA's, or run through Vulkan",
                                      llvm::StringRef(dlerror()))
                            .str()) {}

void *Driver::lookUp(const char *symbol) {
  if (!whyUnusable.empty())
    return nullptr;
  void *function = dlsym(library, symbol);
  if (!function)
    whyUnusable =
        llvm::formatv("the CUDA driver is too old: it lacks {0}; install "
                      "one for CUDA 12.3 or later, or run through Vulkan",
                      symbol);
  return function;
}

llvm::Expected<const Driver &> Driver::get() {
  // Never destroyed, since a host may free handles while it exits.
  static const Driver &driver = *new Driver;
  if (!driver.whyUnusable.empty())
    return fail(FailureKind::System, "{0}", driver.whyUnusable);
  if (Error error = driver.init(0))
    return atPlace("the CUDA driver cannot start", std::move(error));
  return driver;
}

Error Driver::check(Result result, llvm::StringRef symbol) const {
  if (result == Success)
    return Error::success();
  const char *reason = nullptr, *advice = "";
  if (explain.raw(result, &reason) != Success || !reason)
    reason = "the driver gave no reason";
  FailureKind kind = FailureKind::System;
  if (result == UnsupportedPtxVersion) {
    kind = FailureKind::Unsupported;
    advice = "; install a newer driver";
  } else if (result == CooperativeLaunchTooLarge) {
    kind = FailureKind::Unsupported;
    advice = "; compile the TOSA graph for 'sm_80' or 'sm_90a'";
  }
  symbol.consume_back("_v2");
  return fail(kind, "{0} failed with CUresult {1}: {2}{3}", symbol,
              static_cast<int>(result), reason, advice);
}
