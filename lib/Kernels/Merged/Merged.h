//===- Merged.h - Independent kernels in one dispatch -----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MERGED_MERGED_H
#define TOSAGPU_KERNELS_MERGED_MERGED_H

#include "Kernels/Family.h"
#include "Launch/Candidate.h"

namespace tosagpu {

struct KernelKey;

/// Horizontal fusion: each part gets a range of the workgroups. The parts have
/// workgroups of one size, and are such as an ir::Inliner takes.
struct MergedKey {
  static constexpr llvm::StringLiteral kFamily = "merged";
  using Parts = llvm::SmallVector<std::shared_ptr<const KernelKey>>;

  Parts parts;
  /// For each buffer of each part, which of this kernel's it is.
  Numbers operands;
  uint32_t reads = 0;

  void fields(auto &visit) {
    visit("parts", parts);
    visit("operands", operands);
    visit("reads", reads);
  }

  template <typename T> struct Constants {
    /// For each part, its number of workgroups and then its own constants.
    ConstantList<T> parts;

    void each(const MergedKey &key, auto f) {
      f(sized(parts, key.constantCount()));
    }
  };

  uint32_t constantCount() const;
  uint32_t localSize() const;
  ir::BufferCounts buffers() const {
    return {reads, *llvm::max_element(operands) + 1 - reads};
  }
  /// All that the parts use.
  Features features() const;
  const char *whyInvalid(const Features &given) const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  /// Its features follow from its parts', so it has no variants of its own.
  static std::vector<MergedKey> variants() { return {}; }

  static bool canHold(const KernelKey &part);
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MERGED_MERGED_H
