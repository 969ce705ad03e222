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

  uint32_t localSize() const { return mapping.workgroup; }
  ir::BufferCounts buffers() const { return {1, 1}; }
  const char *flaw() const {
    return mapping.flaw(std::max(byteSize(from), byteSize(to)));
  }
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<CastKey> variants();
  bool operator==(const CastKey &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ELEMENTWISE_CAST_H
