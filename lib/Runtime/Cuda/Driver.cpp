//===- Driver.cpp - The functions of libcuda.so.1 -------------------------===//

#include "Runtime/Cuda/Driver.h"

#include "Base/Fault.h"

#include <dlfcn.h>

using namespace tosagpu;
using namespace tosagpu::cuda;

Driver::Driver()
    : library(dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL)),
      whyUnusable(library ? ""
                          : formatted("no CUDA driver was found ({}); install "
                                      "NVIDIA's, or run through Vulkan",
                                      std::string_view(dlerror()))) {}

void *Driver::lookUp(const char *symbol) {
  if (!whyUnusable.empty())
    return nullptr;
  void *function = dlsym(library, symbol);
  if (!function)
    whyUnusable = formatted("the CUDA driver is too old: it lacks {}; install "
                            "one for CUDA 12.3 or later, or run through Vulkan",
                            symbol);
  return function;
}

const Driver &Driver::get() {
  // Never destroyed, since a host may free handles while it exits.
  static const Driver &driver = *new Driver;
  if (!driver.whyUnusable.empty())
    throw systemFailure("{}", driver.whyUnusable);
  within("the CUDA driver cannot start", [] { driver.init(0); });
  return driver;
}

void Driver::check(Result result, std::string_view symbol) const {
  if (result == Success)
    return;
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
  throw Fault(kind, formatted("{} failed with CUresult {}: {}{}",
                              symbol.substr(0, symbol.find("_v2")),
                              static_cast<int>(result), reason, advice));
}
