//===- Tilings.h - Choosing the tiles of a product --------------*- C++ -*-===//

#ifndef TOSAGPU_LAUNCH_TILINGS_H
#define TOSAGPU_LAUNCH_TILINGS_H

#include "Launch/Products.h"

namespace tosagpu {

struct ProductShape {
  int64_t batch = 1, m = 1, n = 1, k = 1;
  /// Lines of the lhs stay aligned if they divide this.
  int64_t run = k;
  /// Whether the rhs is stored as [n, k].
  bool transposed = false;

  uint64_t flops() const { return uint64_t{2} * batch * m * n * k; }
};

int64_t tilesOf(const ProductShape &shape, const Tiling &tiling);
/// Whether there are tiles for most cores, and they are mostly inside.
bool fills(const ProductShape &shape, const Tiling &tiling,
           const Target &target);

/// Those that take the operands, from large to small.
std::vector<MatrixUnit> matrixUnitsFor(const DotTypes &types,
                                       const Target &target);
bool usesMatrixUnit(const ProductShape &shape, const DotTypes &types,
                    const Target &target);

/// Makes a family's launch around the product that was chosen.
using ProductLauncher = llvm::function_ref<bool(
    const Product &, const Product::Constants<uint32_t> &, uint64_t workgroups,
    llvm::ArrayRef<Tensor> buffers, const LaunchOptions &)>;

/// Tries tilings from the best down, and splits k where there are too few
/// tiles.
[[nodiscard]] bool planProduct(Planner &planner, const DotProblem &problem,
                               const ProductShape &shape,
                               ProductLauncher launch);

/// On sm_90a, fed by TMA. These return false also where that would not pay.
[[nodiscard]] bool planWarpgroupMatmul(Planner &planner,
                                       const DotProblem &problem,
                                       const ProductShape &shape);
[[nodiscard]] bool planWarpgroupConv(Planner &planner,
                                     const DotProblem &problem,
                                     const ProductShape &shape,
                                     llvm::ArrayRef<ConvAxis<uint32_t>> axes);

/// For what the slices of a split k count or add in.
[[nodiscard]] bool planZeros(Planner &planner, const Tensor &tensor);

} // namespace tosagpu

#endif // TOSAGPU_LAUNCH_TILINGS_H
