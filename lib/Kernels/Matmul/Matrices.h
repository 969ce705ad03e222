//===- Matrices.h - A Box, as a kernel sees it ------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_MATRICES_H
#define TOSAGPU_KERNELS_MATMUL_MATRICES_H

#include "KernelIR/Async.h"
#include "Kernels/Matmul/WarpgroupGemm.h"

namespace tosagpu {

/// Its tiles have `tileRows` rows of 128 bytes.
struct Matrices {
  Matrices(ir::Builder &k, uint32_t buffer, ElementType type,
           const Box<ir::Value> &box, uint32_t tileRows)
      : box(box), map(k,
                      {buffer,
                       byteSize(type),
                       4,
                       {ir::kTileRowBytes / byteSize(type), tileRows, 1, 1}},
                      {box.offset,
                       {box.columns, box.rows, box.inner, box.outer},
                       {box.pitch, box.innerStride, box.outerStride}}) {}

  ir::Values coordinates(ir::Value matrix, ir::Value row,
                         ir::Value column) const {
    return {column, row, matrix % box.inner, matrix / box.inner % box.outer};
  }

  Box<ir::Value> box;
  ir::BoxMap map;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_MATRICES_H
