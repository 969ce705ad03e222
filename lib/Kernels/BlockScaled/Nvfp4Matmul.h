//===- Nvfp4Matmul.h - Matmul with block-scaled weights ---------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_BLOCKSCALED_NVFP4MATMUL_H
#define TOSAGPU_KERNELS_BLOCKSCALED_NVFP4MATMUL_H

#include "Kernels/BlockScaled/BlockFormat.h"
#include "Kernels/Matmul/GemmProblem.h"

namespace tosagpu {

enum class Nvfp4Kernel : uint8_t {
  /// For few rows: each weight goes straight to the one thread that uses it.
  Gemv,
  /// A TiledGemm whose rhs loader decodes the weights.
  Tiled,
  /// Tiled, for packed weights on matrix units, with k in Stripes.
  Striped,
  /// Striped, with the work of HalfRowsKey and BlockEpilogueKey done by each
  /// tile. That suits routed experts, but rules out split-K.
  Fused,
};

/// What a kernel needs of the device: nothing, shuffles, or matrix units.
enum class Nvfp4Variant : uint8_t { Portable, Subgroup, Cooperative };

/// How threads share a GEMV, whose weights go from memory straight to the one
/// thread that uses them.
struct GemvTiling {
  static constexpr uint32_t kMaxRows = 8;

  /// A thread group computes `rows` x `columns` results, and shares out k.
  uint32_t rows = 1, columns = 1, groupSize = 1;
  uint32_t workgroup = 128;

  /// Whether packed elements are decoded through a table in shared memory.
  bool table = false;
  /// Along k.
  Boundary boundary = Boundary::Masked;
  /// Whether an iteration loads the next one's weights.
  bool prefetch = false;

  void fields(auto &visit) {
    visit("rows", rows);
    visit("columns", columns);
    visit("group_size", groupSize);
    visit("workgroup", workgroup);

    visit("table", table, false);
    visit("prefetch", prefetch, false);
    visit("boundary", boundary, Boundary::Unchecked);
  }
};

/// An order of k for tiles of packed weights, which are bound by their loads.
/// Neighbouring threads load the runs of one row, so a whole cache line comes
/// at once, and each step then takes one group of eight from every run.
struct Stripe {
  uint32_t runs = 1, steps = 1;

  uint32_t length() const { return runs * steps * 8; }
};

/// A matmul with block-scaled weights, which are decoded in registers and never
/// lie expanded in memory. Its buffers are a BlockScaledGemm's.
///
/// Matrix units multiply f16. Unless the kernel is `Fused`, the cooperative
/// variant therefore reads its input from HalfRowsKey, and leaves [batch,
/// splits, m, n] to BlockEpilogueKey. It then has a fourth buffer only for
/// microscaled weights: the largest scale in each of their rows.
struct Nvfp4MatmulKey {
  static constexpr llvm::StringLiteral kFamily = "nvfp4_matmul";

  Nvfp4Variant variant = Nvfp4Variant::Portable;
  Nvfp4Kernel kernel = Nvfp4Kernel::Gemv;
  BlockScaledGemm gemm;
  /// Weights that a thread loads at once. It divides k.
  uint32_t run = 16;
  /// Only for the GEMV.
  GemvTiling gemv;
  /// Only for the other kernels, and as in a Gemm.
  Tiling tiling;
  Boundary edges = Boundary::Masked, boundaryK = Boundary::Masked;
  uint32_t alignmentN = 1;

  void fields(auto &visit) {
    visit("variant", variant);
    visit("kernel", kernel);
    gemm.fields(visit);
    visit("run", run);
    if (kernel == Nvfp4Kernel::Gemv)
      return gemv.fields(visit);
    tiling.fields(visit);
    visit("alignment_n", alignmentN, tiling.line);
    visit("edges", edges, Boundary::Unchecked);
    visit("boundary_k", boundaryK, Boundary::Unchecked);
  }

  template <typename T> struct Constants {
    Gemm::Constants<T> gemm;

    void each(const Nvfp4MatmulKey &, auto f) { gemm.each(f); }
  };

  bool isCooperative() const { return variant == Nvfp4Variant::Cooperative; }
  bool isStriped() const { return kernel >= Nvfp4Kernel::Striped; }
  Stripe stripe() const {
    return isStriped() ? Stripe{tiling.tileK / 8, run / 8} : Stripe();
  }
  /// What the tiles multiply, once the weights are decoded.
  Gemm stagedGemm() const;

  uint32_t localSize() const {
    return kernel == Nvfp4Kernel::Gemv ? gemv.workgroup : tiling.workgroup;
  }
  ir::BufferCounts buffers() const {
    bool threeSuffice = isCooperative() && kernel != Nvfp4Kernel::Fused &&
                        !gemm.weights.isMicroscaled();
    return {threeSuffice ? BlockScaledGemm::OtherScales
                         : BlockScaledGemm::Count,
            1};
  }
  const char *whyInvalid(const Features &features) const;
  ElementType outputType() const { return ElementType::F32; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<Nvfp4MatmulKey> variants();

private:
  void buildGemv(ir::Builder &k, const Gemm::Constants<ir::Value> &c,
                 const Output &out) const;
  void buildTiled(ir::Builder &k, const Gemm::Constants<ir::Value> &c,
                  Output out) const;
  void buildStriped(ir::Builder &k, const Gemm::Constants<ir::Value> &c,
                    Output out) const;
};

struct BlockScaledProblem {
  BlockScaledGemm gemm;
  GemmShape shape;
  /// As BlockScaledGemm lists them.
  Tensor input, weights, weightScales, otherScales;
  Tensor result;
};

Candidates nvfp4MatmulCandidates(Planner &planner,
                                 const BlockScaledProblem &problem);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_BLOCKSCALED_NVFP4MATMUL_H
