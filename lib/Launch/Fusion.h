//===- Fusion.h - Building an expression over tensors -----------*- C++ -*-===//

#ifndef TOSAGPU_LAUNCH_FUSION_H
#define TOSAGPU_LAUNCH_FUSION_H

#include "Launch/Planner.h"

namespace tosagpu {

/// Whether the rows are innermost, and fit the registers of any target's
/// workgroup.
inline bool areShort(const RowShape &rows) {
  return rows.inner == 1 &&
         rows.length <= int64_t{128} * RowKey::kMostPerThread;
}

/// Whether `planRows` serves them. A row stays with one workgroup, so a few
/// huge ones are better off with reductions that spread over the device.
bool suitOneDispatch(const RowShape &rows, const Target &target);

/// Each function appends a step and returns its number.
class FusionBuilder {
public:
  /// For a result of `count` elements, or for rows with so many in all.
  explicit FusionBuilder(int64_t count) { fusion.constants = {u32(count)}; }

  uint32_t load(const Tensor &tensor, const Layout &layout,
                bool perRow = false);
  /// Places the last step's values.
  uint32_t store(const Layout &layout);
  uint32_t table(const Tensor &tensor);
  uint32_t number(ElementType type, uint64_t bits);
  uint32_t add(const Step &step);
  /// The same bits as another integer type of that size.
  uint32_t as(ElementType type, uint32_t step);

  Fusion fusion;
};

[[nodiscard]] bool planElementwise(Planner &planner, const Fusion &fusion,
                                   const Tensor &result);
[[nodiscard]] bool planRows(Planner &planner, const Fusion &fusion,
                            const RowShape &rows, const Tensor &result);

} // namespace tosagpu

#endif // TOSAGPU_LAUNCH_FUSION_H
