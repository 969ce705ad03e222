//===- Nvfp4.h - The custom operator for NVFP4 weights ----------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_NVFP4_H
#define TOSAGPU_SUPPORT_NVFP4_H

#include "Base/EnumNames.h"

#include <cstdint>

namespace tosagpu {

inline constexpr llvm::StringLiteral kCustomDomain = "tosagpu",
                                     kNvfp4Operator = "nvfp4_matmul";
/// The number of consecutive weights that share a scale.
constexpr uint32_t kNvfp4Block = 16;

enum class Activation : uint8_t { None, Silu, Sigmoid };
/// Users write these names in their graphs.
constexpr auto enumNames(Activation) {
  return std::array{"none", "silu", "sigmoid"};
}

/// Reads the operator's `implementation_attrs`.
inline std::optional<Activation> parseActivation(llvm::StringRef attributes) {
  if (attributes.empty() || attributes == "activation=")
    return Activation::None;
  if (!attributes.consume_front("activation="))
    return std::nullopt;
  return parseEnum<Activation>(attributes);
}

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_NVFP4_H
