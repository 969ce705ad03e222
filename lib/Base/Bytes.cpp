//===- Bytes.cpp - Checksums, through xxHash ------------------------------===//

#include "Base/Bytes.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t tosagpu::checksumOf(Bytes bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}
