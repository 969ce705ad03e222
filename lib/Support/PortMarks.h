//===- PortMarks.h - What a graph's ports were ------------------*- C++ -*-===//
//
// Import sets these attributes, and a lowered module keeps them, so that the
// tools still show the signature that the user wrote.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_SUPPORT_PORTMARKS_H
#define TOSAGPU_SUPPORT_PORTMARKS_H

#include "llvm/ADT/StringRef.h"

#include <array>

namespace tosagpu {

/// On an argument or a result of f32, says that the graph had it as f64.
constexpr llvm::StringLiteral kDoubleAttribute = "tosagpu.f64";

/// On an argument, says that it continues the one before, along this axis. The
/// graph had them as one, which was too large for a buffer.
constexpr llvm::StringLiteral kPieceAttribute = "tosagpu.continues";

/// On an argument or a result, its name. On a function, the name of the one
/// that it is a shape of, since symbols must differ.
constexpr llvm::StringLiteral kNameAttribute = "tosagpu.name";

/// On a quantised argument or result: arrays of f64 and of i64, and an integer
/// where there are several of each.
constexpr llvm::StringLiteral kScalesAttribute = "tosagpu.scales",
                              kZeroPointsAttribute = "tosagpu.zero_points",
                              kAxisAttribute = "tosagpu.quantized_axis";

constexpr std::array kPortMarks{kDoubleAttribute,     kPieceAttribute,
                                kNameAttribute,       kScalesAttribute,
                                kZeroPointsAttribute, kAxisAttribute};

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_PORTMARKS_H
