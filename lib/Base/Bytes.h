//===- Bytes.h - Ranges of bytes, their sizes and checksums -----*- C++ -*-===//

#ifndef TOSAGPU_BASE_BYTES_H
#define TOSAGPU_BASE_BYTES_H

#include <bit>
#include <cstdint>
#include <span>

namespace tosagpu {

static_assert(std::endian::native == std::endian::little,
              "files and devices take numbers as they lie in memory");

using Bytes = std::span<const char>;

constexpr uint64_t alignUp(uint64_t value, uint64_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

/// For sizes from a file, which stop at the largest value and never wrap.
constexpr uint64_t saturatingAdd(uint64_t a, uint64_t b) {
  return __builtin_add_overflow(a, b, &a) ? UINT64_MAX : a;
}
constexpr uint64_t saturatingMultiply(uint64_t a, uint64_t b) {
  return __builtin_mul_overflow(a, b, &a) ? UINT64_MAX : a;
}

/// XXH3, of 64 bits and with seed 0.
uint64_t checksumOf(Bytes bytes);

/// The checksum of a list of numbers.
template <typename List> uint64_t digestOf(const List &numbers) {
  return checksumOf({reinterpret_cast<const char *>(numbers.data()),
                     numbers.size() * sizeof(numbers[0])});
}

} // namespace tosagpu

#endif // TOSAGPU_BASE_BYTES_H
