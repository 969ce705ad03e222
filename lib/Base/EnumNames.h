//===- EnumNames.h - Printing and parsing of enumerations -------*- C++ -*-===//
//
// The name of `E::PerColumn` is "per_column". An enumeration must count from
// zero. For other names, it declares in its own namespace an `enumNames(E)`
// that returns them in order.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_BASE_ENUMNAMES_H
#define TOSAGPU_BASE_ENUMNAMES_H

#include <array>
#include <optional>
#include <string_view>

namespace tosagpu {

template <typename E>
concept NamedEnum = std::is_enum_v<E>;

/// Compilers end this function's name with `E::PerColumn]`, or with `(E)7]` for
/// a value that no enumerator has.
template <auto Value> constexpr auto enumeratorName() {
  std::string_view text = __PRETTY_FUNCTION__;
  std::array<char, 32> name{};
  char *next = name.data();
  for (size_t i = text.find_last_of(":)") + 1; text[i] != ']'; ++i) {
    bool upper = text[i] >= 'A' && text[i] <= 'Z';
    if (upper && text[i - 1] >= 'a')
      *next++ = '_';
    *next++ = static_cast<char>(upper ? text[i] - 'A' + 'a' : text[i]);
  }
  return name;
}
template <auto Value>
inline constexpr auto kEnumeratorName = enumeratorName<Value>();

/// Collects `Known` values until it meets one without a name.
template <NamedEnum E, E... Known> constexpr auto enumNames(E) {
  constexpr auto kNext = static_cast<E>(sizeof...(Known));
  if constexpr (kEnumeratorName<kNext>[0] >= 'a')
    return enumNames<E, Known..., kNext>(E());
  else
    return std::array{kEnumeratorName<Known>.data()...};
}

template <NamedEnum E> std::string_view nameOf(E value) {
  static constexpr auto kNames = enumNames(E());
  return kNames[static_cast<size_t>(value)];
}

template <NamedEnum E> constexpr auto everyValue() {
  std::array<E, enumNames(E{}).size()> values;
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = static_cast<E>(i);
  return values;
}

template <NamedEnum E> std::optional<E> parseEnum(std::string_view name) {
  for (E value : everyValue<E>())
    if (nameOf(value) == name)
      return value;
  return std::nullopt;
}

} // namespace tosagpu

#endif // TOSAGPU_BASE_ENUMNAMES_H
