//===- KernelKey.h - The name of one kernel variant -------------*- C++ -*-===//
//
// Everything that changes a kernel's instructions is in its key. Everything
// that changes only numbers is a specialization constant.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_KERNELKEY_H
#define TOSAGPU_KERNELS_KERNELKEY_H

#include "Kernels/Attention/Attention.h"
#include "Kernels/Attention/AttentionCombine.h"
#include "Kernels/Attention/AttentionWarpgroup.h"
#include "Kernels/Attention/MaskSummary.h"
#include "Kernels/BlockScaled/BlockCast.h"
#include "Kernels/BlockScaled/BlockEpilogue.h"
#include "Kernels/BlockScaled/HalfRows.h"
#include "Kernels/BlockScaled/Nvfp4Matmul.h"
#include "Kernels/BlockScaled/Nvfp4Warpgroup.h"
#include "Kernels/Conv/Conv.h"
#include "Kernels/Conv/ConvWarpgroup.h"
#include "Kernels/Conv/Depthwise.h"
#include "Kernels/Conv/Stem.h"
#include "Kernels/Elementwise/Cast.h"
#include "Kernels/Elementwise/Elementwise.h"
#include "Kernels/Fft/Fft.h"
#include "Kernels/Matmul/Bf16x3Split.h"
#include "Kernels/Matmul/Matmul.h"
#include "Kernels/Matmul/MatmulStream.h"
#include "Kernels/Matmul/MatmulWarpgroup.h"
#include "Kernels/Matmul/PackFragments.h"
#include "Kernels/Matmul/PackNibbles.h"
#include "Kernels/Merged/Merged.h"
#include "Kernels/Move/Gather.h"
#include "Kernels/Move/Move.h"
#include "Kernels/Move/Pad.h"
#include "Kernels/Move/Scatter.h"
#include "Kernels/Pool/AvgPool.h"
#include "Kernels/Pool/MaxPool.h"
#include "Kernels/Pool/Resize.h"
#include "Kernels/Reduce/Reduce.h"
#include "Kernels/Reduce/Row.h"

#include <variant>

namespace tosagpu {

struct KernelKey final : Variant {
  using Family = std::variant<
      ElementwiseKey, RowKey, CastKey, MoveKey, PadKey, GatherKey, ScatterKey,
      ScatterWinnersKey, ReduceKey, MaxPoolKey, AvgPoolKey, ResizeKey, FftKey,
      MatmulKey, MatmulStreamKey, ConvKey, DepthwiseKey, StemKey,
      MatmulWarpgroupKey, ConvWarpgroupKey, Bf16x3SplitKey, AttentionKey,
      AttentionWarpgroupKey, AttentionCombineKey, MaskSummaryKey,
      Nvfp4MatmulKey, Nvfp4WarpgroupKey, HalfRowsKey, BlockEpilogueKey,
      BlockCastKey, PackNibblesKey, PackFragmentsKey, MergedKey>;

  KernelKey() = default;
  KernelKey(Family family, Features features = {})
      : family(std::move(family)), features(features) {}

  Family family;
  /// The features that the kernel may use, and so requires.
  Features features;
  /// Applied to the family's result before it is stored. Its buffers follow
  /// those that the family reads, and its constants the family's.
  Expression epilogue;

  /// The inverse of `str`. A key that it returns can be assembled.
  static llvm::Expected<KernelKey> parse(llvm::StringRef text);
  /// As in `cast<from = f32, to = f16, line = 8, workgroup = 128, half>`.
  std::string str() const override;
  llvm::StringRef familyName() const;

  /// The type that an epilogue would be given, if the family takes one.
  std::optional<ElementType> epilogueSource() const;

  /// The family's expressions, and the epilogue.
  std::vector<Expression> expressions() const;
  const char *whyInvalid() const override;
  ir::Kernel build() const override;
  /// SPIR-V takes its constants later, but PTX needs them now.
  KernelBinary assemble(llvm::ArrayRef<uint32_t> constants = {}) const;

  /// The ids of the specialization constants run from zero.
  uint32_t specConstantCount() const;
  uint32_t localSize() const;
  ir::BufferCounts buffers() const override;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_KERNELKEY_H
