//===- Cast.h - Conversions between element types ---------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ELEMENTWISE_CAST_H
#define TOSAGPU_KERNELS_ELEMENTWISE_CAST_H

#include "Kernels/Family.h"

namespace tosagpu {

struct CastKey {
  static constexpr llvm::StringLiteral kFamily = "cast";

  ElementType from = ElementType::F32;
  ElementType to = ElementType::F16;
  Mapping mapping;

  void fields(auto &visit) {
    visit("from", from);
    visit("to", to);
    mapping.fields(visit);
  }

  template <typename T> struct Constants {
    T count{};

    void each(const CastKey &, auto f) { f(count); }
  };

  ir::BufferCounts buffers() const { return {1, 1}; }
  const char *whyInvalid() const {
    return mapping.whyInvalid(std::max(byteSize(from), byteSize(to)));
  }
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<CastKey> variants();
};

Candidates castCandidates(Planner &planner, const Tensor &input,
                          const Tensor &result);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ELEMENTWISE_CAST_H
