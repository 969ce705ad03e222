//===- TargetFile.h - Device descriptions as JSON ---------------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_TARGETFILE_H
#define TOSAGPU_SUPPORT_TARGETFILE_H

#include "Target/Target.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

namespace tosagpu {

/// For the help of an option.
constexpr llvm::StringLiteral kTargetHelp =
    "baseline, sm_80, sm_90a, rdna2, rdna3, intel-xe, adreno-740,\n"
    "mali-g610, or a file saved from tosa-run --list-devices";

/// Returns a named target, or the device description in the file
/// `nameOrPath`.
llvm::Expected<Target> loadTarget(llvm::StringRef nameOrPath);

llvm::json::Value toJSON(const Target &target);

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_TARGETFILE_H
