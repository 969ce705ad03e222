//===- Nvfp4Matmul.h - Products with block-scaled weights -------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_BLOCKSCALED_NVFP4MATMUL_H
#define TOSAGPU_KERNELS_BLOCKSCALED_NVFP4MATMUL_H

#include "Kernels/BlockScaled/BlockFormat.h"
#include "Kernels/Matmul/Gemm.h"

namespace tosagpu {

enum class Nvfp4Variant : uint8_t { Portable, Subgroup, Cooperative };
constexpr auto enumNames(Nvfp4Variant) {
  return std::array{"portable", "subgroup", "cooperative"};
}

/// How threads share a product whose weights go from memory straight to the
/// one thread that uses them.
struct Streaming {
  static constexpr uint32_t kMaxRows = 8;

  /// Each team computes a block of the output, and splits k.
  uint32_t rows = 1, columns = 1, team = 1;
  uint32_t workgroup = 128;

  /// Whether packed elements are decoded through a table in shared memory.
  bool table = false;
  /// Along k.
  Boundary boundary = Boundary::Masked;
  /// Whether a trip loads the next one's weights.
  bool prefetch = false;

  void fields(auto &visit) {
    visit("rows", rows);
    visit("columns", columns);
    visit("team", team);
    visit("workgroup", workgroup);

    visit("table", table, false);
    visit("prefetch", prefetch, false);
    visit("boundary", boundary, Boundary::Unchecked);
  }
  bool operator==(const Streaming &) const = default;
};

/// An order of k for tiles of packed weights, which are bound by their loads.
/// Neighbouring threads load the runs of one row, so a whole cache line comes
/// at once, and each step then takes one group of eight from every run.
struct Stripe {
  uint32_t runs = 1, steps = 1;

  uint32_t length() const { return runs * steps * 8; }
  bool operator==(const Stripe &) const = default;
};

/// Weights are decoded in registers, and never lie expanded in memory.
///
/// The cooperative variant takes its input from HalfRowsKey, and leaves sums of
/// [batch, slices, m, n] to BlockSumsKey. Its fourth buffer is only there for
/// microscaled weights, and holds the largest scale of each of their rows.
/// One that works `alone` has a BlockProduct's buffers, like the other
/// variants.
struct Nvfp4MatmulKey {
  static constexpr llvm::StringLiteral kFamily = "nvfp4_matmul";

  Nvfp4Variant variant = Nvfp4Variant::Portable;
  BlockProduct product;
  /// Weights that a thread loads at once. It divides k.
  uint32_t run = 16;
  /// Whether the operands pass through shared memory.
  bool tiled = false;
  Streaming streaming;
  Tiling tiling;
  /// As in a Product.
  Boundary edges = Boundary::Masked, depth = Boundary::Masked;
  uint32_t alignmentN = 1;
  /// Whether k is walked in Stripes. A prefetch then counts those, and so do
  /// the constants.
  bool striped = false;
  /// Whether each tile scales its own rows of the input, and finishes its own
  /// sums. It then needs no other dispatch, and k is not cut.
  bool alone = false;

  void fields(auto &visit) {
    visit("variant", variant);
    product.fields(visit);
    visit("run", run);
    visit("tiled", tiled, isCooperative());
    if (!tiled)
      return streaming.fields(visit);
    tiling.fields(visit);
    visit("alignment_n", alignmentN, tiling.line);
    visit("edges", edges, Boundary::Unchecked);
    visit("depth", depth, Boundary::Unchecked);
    visit("striped", striped, false);
    visit("alone", alone, false);
  }

  template <typename T> struct Constants {
    BlockProduct::Constants<T> sizes;
    T stepsPerSlice{};

    void each(const Nvfp4MatmulKey &key, auto f) {
      sizes.each(f);
      if (key.tiled)
        f(stepsPerSlice);
    }
  };

  bool isCooperative() const { return variant == Nvfp4Variant::Cooperative; }
  /// What the tiles multiply, once the weights are decoded.
  Product stagedProduct() const;
  Stripe stripe() const {
    return striped ? Stripe{tiling.tileK / 8, run / 8} : Stripe();
  }

  uint32_t localSize() const {
    return tiled ? tiling.workgroup : streaming.workgroup;
  }
  ir::BufferCounts buffers() const {
    bool threeSuffice =
        isCooperative() && !alone && !product.weights.isMicroscaled();
    return {threeSuffice ? BlockProduct::OtherScales : BlockProduct::Count, 1};
  }
  const char *flaw(const Features &features) const;
  ElementType outputType() const { return ElementType::F32; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<Nvfp4MatmulKey> variants();
  bool operator==(const Nvfp4MatmulKey &) const = default;

private:
  void buildStriped(ir::Builder &k, const Constants<ir::Value> &c,
                    const Output &out) const;
};

/// Turns the input of a BlockProduct into f16, each row scaled by the power of
/// two that suits its largest element.
///
/// It writes the halves, and four words for each row: the exponent that undoes
/// the scaling, how much the elements that were too small for f16 have lost,
/// the sum of all magnitudes, and a spare.
struct HalfRowsKey {
  static constexpr llvm::StringLiteral kFamily = "half_rows";
  static constexpr uint32_t kWordsPerRow = 4;

  ElementType input = ElementType::F32;
  /// Zero for f32, which has no second buffer of scales.
  uint32_t block = 0;
  /// Threads that share a row.
  uint32_t team = 1;
  uint32_t workgroup = 128;
  /// Rows of halves are in this order, and padded with zeros to its length.
  Stripe stripe;

  void fields(auto &visit) {
    visit("input", input);
    visit("block", block, 0u);
    visit("team", team);
    visit("workgroup", workgroup);
    visit("stripe_runs", stripe.runs, 1u);
    visit("stripe_steps", stripe.steps, 1u);
  }

  template <typename T> struct Constants {
    T rows{}, k{};

    void each(const HalfRowsKey &, auto f) { f(rows, k); }
  };

  uint32_t localSize() const { return workgroup; }
  ir::BufferCounts buffers() const { return {block ? 2u : 1u, 2}; }
  const char *flaw(const Features &features) const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<HalfRowsKey> variants();
  bool operator==(const HalfRowsKey &) const = default;
};

/// Adds the slices of a cooperative product, and undoes its scaling. A sum that
/// is small beside what its operands lost in f16 is computed again, in f32.
///
/// After a BlockProduct's buffers it reads the sums and HalfRowsKey's words,
/// and for microscaled weights the largest and the least scale of each row.
struct BlockSumsKey {
  static constexpr llvm::StringLiteral kFamily = "block_sums";

  BlockProduct product;
  /// Its line divides n.
  Mapping mapping;

  void fields(auto &visit) {
    product.fields(visit);
    mapping.fields(visit);
  }

  template <typename T> struct Constants {
    BlockProduct::Constants<T> sizes;
    T slices{};

    void each(const BlockSumsKey &, auto f) {
      sizes.each(f);
      f(slices);
    }
  };

  uint32_t localSize() const { return mapping.workgroup; }
  ir::BufferCounts buffers() const {
    return {BlockProduct::Count + (product.weights.isMicroscaled() ? 4u : 2u),
            1};
  }
  const char *flaw() const;
  ElementType outputType() const { return ElementType::F32; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<BlockSumsKey> variants();
  bool operator==(const BlockSumsKey &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_BLOCKSCALED_NVFP4MATMUL_H
