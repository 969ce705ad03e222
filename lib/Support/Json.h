//===- Json.h - Parsing the JSON that users bring ---------------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_JSON_H
#define TOSAGPU_SUPPORT_JSON_H

#include "llvm/Support/JSON.h"

namespace tosagpu {

/// Refuses deep nesting, and a key that one object has twice. Messages call the
/// text `what`.
llvm::Expected<llvm::json::Object> parseJsonObject(llvm::StringRef text,
                                                   llvm::StringRef what);

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_JSON_H
