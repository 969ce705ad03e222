//===- AttentionWarpgroup.h - Attention on wgmma and TMA --------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ATTENTION_ATTENTIONWARPGROUP_H
#define TOSAGPU_KERNELS_ATTENTION_ATTENTIONWARPGROUP_H

#include "Kernels/Attention/AttentionCore.h"

namespace tosagpu {

/// Attention on Hopper, after FlashAttention-3. AttentionCore.h has the
/// algorithm.
///
/// A warpgroup keeps 64 rows of Q, S, P and O in registers, and TMA brings K
/// and V. While it takes the softmax of one tile, tensor cores multiply the P V
/// of the tile before. Several warpgroups take turns at the tensor cores
/// (ping-pong), so that one's softmax also hides behind another's products.
struct AttentionWarpgroupKey {
  static constexpr llvm::StringLiteral kFamily = "attention_warpgroup";
  /// The k of one wgmma, and the elements in a row of a swizzled tile.
  static constexpr uint32_t kStep = 16, kBlock = 64;

  AttentionCore core;
  uint32_t warpgroups = 1;
  /// The keys of a step. One tile covers k.
  uint32_t tileN = 64, tileK = kBlock;
  uint32_t stages = 2;
  /// Workgroups per SM, for which the registers are rationed.
  uint32_t occupancy = 1;

  void fields(auto &visit) {
    core.fields(visit);
    visit("warpgroups", warpgroups);
    visit("tile_n", tileN);
    visit("tile_k", tileK);
    visit("stages", stages);
    visit("occupancy", occupancy);
  }

  template <typename T> using Constants = AttentionCore::Constants<T>;

  uint32_t tileM() const { return warpgroups * ir::kWgmmaRows; }
  uint32_t sharedBytes() const;
  uint32_t registersPerThread(const Features &features) const;
  /// Those that hold Q, S, P and O.
  uint32_t operandRegisters() const {
    return tileK / 4 + tileN / 2 + tileN / 4 + core.tileWidth / 2;
  }

  uint32_t localSize() const { return warpgroups * ir::kWarpgroup; }
  ir::BufferCounts buffers() const { return core.buffers(); }
  const char *whyInvalid(const Features &features) const;
  ElementType outputType() const { return core.output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<AttentionWarpgroupKey> variants();
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ATTENTION_ATTENTIONWARPGROUP_H
