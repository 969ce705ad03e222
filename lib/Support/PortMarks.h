//===- PortMarks.h - What a graph's ports were ------------------*- C++ -*-===//
//
// Import sets these attributes, and a lowered module keeps them, so that the
// tools still show the signature that the user wrote.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_SUPPORT_PORTMARKS_H
#define TOSAGPU_SUPPORT_PORTMARKS_H

#include "llvm/ADT/StringRef.h"

namespace tosagpu {

/// On an argument or a result of f32, says that the graph had it as f64.
constexpr llvm::StringLiteral kDoubleAttribute = "tosagpu.f64";

/// On an argument, says that it continues the one before, along this axis. The
/// graph had them as one, which was too large for a buffer.
constexpr llvm::StringLiteral kPieceAttribute = "tosagpu.continues";

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_PORTMARKS_H
