//===- ElementType.h - How tensor elements are stored -----------*- C++ -*-===//

#ifndef TOSAGPU_BASE_ELEMENTTYPE_H
#define TOSAGPU_BASE_ELEMENTTYPE_H

#include "Base/EnumNames.h"

#include <bit>
#include <cstdint>

namespace tosagpu {

/// The storage format of a tensor's elements. Bool is a byte holding 0 or 1.
enum class ElementType : uint8_t {
  Bool,
  I8,
  I16,
  I32,
  I64,
  U8,
  U16,
  F8E4M3,
  F8E5M2,
  F16,
  BF16,
  F32,
  // The formats that occur only in block-scaled tensors. Each takes a byte, and
  // ignores the bits above its own.
  F4E2M1,
  F6E2M3,
  F6E3M2,
  /// A signed byte with an implicit scale of 1/64.
  MxInt8,
  F8E8M0,
};

/// The names are MLIR's.
constexpr auto enumNames(ElementType) {
  return std::array{"i1",     "i8",       "i16",      "i32",      "i64",
                    "ui8",    "ui16",     "f8E4M3FN", "f8E5M2",   "f16",
                    "bf16",   "f32",      "f4E2M1FN", "f6E2M3FN", "f6E3M2FN",
                    "mxint8", "f8E8M0FNU"};
}

constexpr bool isFloat(ElementType type) { return type >= ElementType::F8E4M3; }

constexpr bool servesOnlyInBlocks(ElementType type) {
  return type > ElementType::F32;
}

/// The types that TOSA's other operators compute on.
constexpr auto everyPlainType() {
  std::array<ElementType, static_cast<size_t>(ElementType::F32) + 1> types;
  for (size_t i = 0; i < types.size(); ++i)
    types[i] = static_cast<ElementType>(i);
  return types;
}

constexpr bool isUnsigned(ElementType type) {
  return type == ElementType::U8 || type == ElementType::U16;
}

constexpr bool isFloat8(ElementType type) {
  return type == ElementType::F8E4M3 || type == ElementType::F8E5M2;
}

constexpr uint32_t byteSize(ElementType type) {
  switch (type) {
  case ElementType::I64:
    return 8;
  case ElementType::I32:
  case ElementType::F32:
    return 4;
  case ElementType::I16:
  case ElementType::U16:
  case ElementType::F16:
  case ElementType::BF16:
    return 2;
  default:
    return 1;
  }
}

/// The type in which kernels compute on `type`, and so accumulate it.
constexpr ElementType wideType(ElementType type) {
  if (type == ElementType::Bool || type == ElementType::I64)
    return type;
  return isFloat(type) ? ElementType::F32 : ElementType::I32;
}

/// The integer type of the same size. Its round trip keeps every bit.
constexpr ElementType bitsType(ElementType type) {
  using enum ElementType;
  return std::array{I8, I16, I32, I64}[std::countr_zero(byteSize(type))];
}

} // namespace tosagpu

#endif // TOSAGPU_BASE_ELEMENTTYPE_H
