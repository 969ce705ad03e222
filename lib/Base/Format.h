//===- Format.h - Messages, through fmt -------------------------*- C++ -*-===//

#ifndef TOSAGPU_BASE_FORMAT_H
#define TOSAGPU_BASE_FORMAT_H

#include <cassert>
#include <string>

// fmt's own would need its library, on which the runtime must not depend.
#define FMT_ASSERT(condition, message) assert(condition)
#include <fmt/core.h>

namespace tosagpu {

/// fmt::vformat, out of line, since it takes seconds to compile.
std::string formatArguments(fmt::string_view text, fmt::format_args arguments);

template <typename... Args>
std::string formatted(fmt::format_string<const Args &...> text,
                      const Args &...args) {
  return formatArguments(text, fmt::make_format_args(args...));
}

} // namespace tosagpu

#endif // TOSAGPU_BASE_FORMAT_H
