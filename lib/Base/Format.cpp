//===- Format.cpp - Messages, through fmt ---------------------------------===//

#define FMT_HEADER_ONLY
#include "Base/Format.h"

std::string tosagpu::formatArguments(fmt::string_view text,
                                     fmt::format_args arguments) {
  return fmt::vformat(text, arguments);
}
