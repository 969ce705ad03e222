//===- Elements.h - Single elements as numbers and as text ------*- C++ -*-===//

#ifndef TOSAGPU_TENSORS_ELEMENTS_H
#define TOSAGPU_TENSORS_ELEMENTS_H

#include "Base/ElementType.h"

#include "llvm/Support/Error.h"

namespace tosagpu {

int64_t loadInteger(ElementType type, const char *element);
/// Returns false, and stores nothing, if `value` does not fit.
bool storeInteger(ElementType type, int64_t value, char *element);

/// Whether `type` only stores integers of `bits`, as it does an i4 or an i48.
constexpr bool isNarrow(unsigned bits, ElementType type) {
  return bits > 1 && bits < 8 * byteSize(type);
}
/// Whether `type` stands for f64, whose elements have `bits`.
constexpr bool isDouble(unsigned bits, ElementType type) {
  return bits == 64 && type == ElementType::F32;
}
/// The name of `type`, or else that of the narrow integer with its range.
std::string describeRange(ElementType type, unsigned bits);

double loadFloat(ElementType type, const char *element);
/// Rounds as CAST does: ties to even, and overflow to infinity, or to NaN in a
/// format that has none. A format without either gets its largest number in
/// their place, and the result is then false.
bool storeFloat(ElementType type, double value, char *element);

/// Takes decimal numbers, `nan`, `inf`, `true` and `false`, as `type` allows.
llvm::Error parseElement(ElementType type, llvm::StringRef text, char *element);
/// Uses the fewest digits that parse back to the same value.
std::string formatElement(ElementType type, const char *element);

} // namespace tosagpu

#endif // TOSAGPU_TENSORS_ELEMENTS_H
