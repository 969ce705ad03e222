//===- KernelKey.h - The name of one kernel variant -------------*- C++ -*-===//
//
// Everything that changes a kernel's instructions is in its key. Everything
// that changes only numbers is a specialization constant.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_KERNELKEY_H
#define TOSAGPU_KERNELS_KERNELKEY_H

#include "Kernels/Attention/AttentionWarpgroup.h"
#include "Kernels/BlockScaled/BlockCast.h"
#include "Kernels/BlockScaled/Nvfp4Matmul.h"
#include "Kernels/Conv/Conv.h"
#include "Kernels/Elementwise/Cast.h"
#include "Kernels/Elementwise/Elementwise.h"
#include "Kernels/Fft/Fft.h"
#include "Kernels/Matmul/Bf16x3Split.h"
#include "Kernels/Matmul/Matmul.h"
#include "Kernels/Matmul/MatmulStream.h"
#include "Kernels/Matmul/WarpgroupGemm.h"
#include "Kernels/Move/Gather.h"
#include "Kernels/Move/Move.h"
#include "Kernels/Move/Pad.h"
#include "Kernels/Move/Scatter.h"
#include "Kernels/Pool/AvgPool.h"
#include "Kernels/Pool/MaxPool.h"
#include "Kernels/Pool/Resize.h"
#include "Kernels/Reduce/Reduce.h"

#include "llvm/ADT/Hashing.h"

#include <variant>

namespace tosagpu {

struct KernelKey {
  using Family =
      std::variant<ElementwiseKey, RowKey, CastKey, MoveKey, PadKey, GatherKey,
                   ScatterKey, ReduceKey, MaxPoolKey, AvgPoolKey, ResizeKey,
                   FftKey, MatmulKey, MatmulStreamKey, ConvKey, DepthwiseKey,
                   MatmulWarpgroupKey, ConvWarpgroupKey, TermsKey, AttentionKey,
                   AttentionWarpgroupKey, Nvfp4MatmulKey, HalfRowsKey,
                   BlockSumsKey, BlockCastKey>;

  Family family;
  /// Those that the kernel may use, and so those that it requires.
  Features features;
  /// Applied to the family's result before it is stored. Its buffers follow
  /// those that the family reads, and its constants the family's.
  Expression epilogue;

  /// Each family's variants: with no features, with all of Vulkan's, and for
  /// the oldest NVIDIA architecture that has them.
  static std::vector<KernelKey> everyVariant();

  /// The inverse of `str`. A key that it returns can be assembled.
  static llvm::Expected<KernelKey> parse(llvm::StringRef text);
  /// As in `cast<from = f32, to = f16, line = 8, workgroup = 128, half>`.
  std::string str() const;
  llvm::StringRef familyName() const;

  /// The type that an epilogue would be given, if the family takes one.
  std::optional<ElementType> epilogueSource() const;

  /// Those of the family, and the epilogue.
  std::vector<Expression> expressions() const;
  /// Why the key cannot be built, or null.
  const char *flaw() const;
  ir::Kernel build() const;
  /// SPIR-V takes its constants later, but PTX needs them now.
  KernelBinary assemble(llvm::ArrayRef<uint32_t> constants = {}) const;

  /// Their ids run from zero.
  uint32_t specConstantCount() const;
  uint32_t localSize() const;
  ir::BufferCounts buffers() const;

  bool operator==(const KernelKey &) const = default;
};

// NOLINTNEXTLINE(readability-identifier-naming): LLVM's hashing looks it up.
inline llvm::hash_code hash_value(const KernelKey &key) {
  return llvm::hash_value(key.str());
}

inline llvm::raw_ostream &operator<<(llvm::raw_ostream &os,
                                     const KernelKey &key) {
  return os << key.str();
}

/// Calls `action` on each of a family's constants, in the order of their ids.
template <typename Key, typename T>
void forEachConstant(const Key &key,
                     typename Key::template Constants<T> &constants,
                     llvm::function_ref<void(T &)> action) {
  auto one = llvm::makeVisitor(
      [&](T &scalar) { action(scalar); },
      [&](ConstantList<T> &list) { llvm::for_each(list, action); });
  constants.each(key, [&](auto &...fields) { (one(fields), ...); });
}

template <typename Key>
std::vector<uint32_t>
flattenConstants(const Key &key,
                 typename Key::template Constants<uint32_t> constants) {
  std::vector<uint32_t> words;
  forEachConstant<Key, uint32_t>(
      key, constants, [&](uint32_t &word) { words.push_back(word); });
  return words;
}

} // namespace tosagpu

template <> struct std::hash<tosagpu::KernelKey> {
  size_t operator()(const tosagpu::KernelKey &key) const {
    return hash_value(key);
  }
};

#endif // TOSAGPU_KERNELS_KERNELKEY_H
