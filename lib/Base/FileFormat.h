//===- FileFormat.h - Naming the files that users confuse -------*- C++ -*-===//

#ifndef TOSAGPU_BASE_FILEFORMAT_H
#define TOSAGPU_BASE_FILEFORMAT_H

#include <cstdint>
#include <optional>
#include <string>

namespace tosagpu {

/// What a file was given as.
enum class FileRole : uint8_t { Graph, Weights, Tensor, Program };

/// If `bytes` are of a known format that cannot serve in `role`, says what they
/// are and what to do. Text and safetensors have no magic number, so for those
/// this must precede the parser, whose complaint would mislead.
std::optional<std::string> whyMisused(std::string_view bytes, FileRole role);

} // namespace tosagpu

#endif // TOSAGPU_BASE_FILEFORMAT_H
