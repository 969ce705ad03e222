//===- Pad.h - A tensor within a border -------------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MOVE_PAD_H
#define TOSAGPU_KERNELS_MOVE_PAD_H

#include "Kernels/Move/Splice.h"

namespace tosagpu {

/// Reads the tensor, and then the one element that fills the border.
struct PadKey {
  static constexpr llvm::StringLiteral kFamily = "pad";

  /// An integer type, since only the size matters.
  ElementType type = ElementType::I32;
  uint32_t rank = 1;
  Splice splice;
  Mapping mapping;

  void fields(auto &visit) {
    visit("type", type);
    visit("rank", rank);
    mapping.fields(visit);
    splice.fields(visit, mapping);
  }

  template <typename T> struct Constants {
    T count{};
    /// The extents of both tensors and the padding in front, innermost first.
    ConstantList<T> input, output, before;

    void each(const PadKey &key, auto f) {
      f(count, sized(input, key.rank), sized(output, key.rank),
        sized(before, key.rank));
    }
  };

  ir::BufferCounts buffers() const { return {2, 1}; }
  const char *whyInvalid() const;
  ElementType outputType() const { return type; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<PadKey> variants();
};

/// `before` is the padding in front of each axis.
Candidates padCandidates(Planner &planner, const Tensor &input,
                         const Tensor &filler, const Tensor &result,
                         llvm::ArrayRef<int64_t> before);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MOVE_PAD_H
