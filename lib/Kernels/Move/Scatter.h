//===- Scatter.h - Rows placed by indices -----------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MOVE_SCATTER_H
#define TOSAGPU_KERNELS_MOVE_SCATTER_H

#include "Kernels/Common/Map.h"

namespace tosagpu {

/// The winners of so many rows are found at once, which bounds their scratch
/// memory. The rows of all the batches count as one sequence.
constexpr uint32_t kScatterWindow = 1 << 26;

/// table[n, indices[n, w], :] = input[n, w, :], which leaves the other rows as
/// they are. A row whose index is outside the table is dropped.
struct ScatterKey {
  static constexpr llvm::StringLiteral kFamily = "scatter";

  /// An integer type, since only the size matters.
  ElementType type = ElementType::I32;
  ElementType index = ElementType::I32;
  /// Its line divides a row.
  Mapping mapping;
  /// Whether indices may repeat. A third buffer then holds what
  /// ScatterWinnersKey found, and only the winners in its window are stored.
  bool repeats = false;

  void fields(auto &visit) {
    visit("type", type);
    visit("index", index, ElementType::I32);
    mapping.fields(visit);
    visit("repeats", repeats, false);
  }

  template <typename T> struct Constants {
    /// The elements that move, the rows of one table, the indices into it, the
    /// length of a row, and the window's first row.
    T count{}, rows{}, picks{}, channels{}, window{};

    void each(const auto &key, auto f) {
      f(count, rows, picks, channels);
      if (key.repeats)
        f(window);
    }
  };

  ir::BufferCounts buffers() const { return {2u + repeats, 1}; }
  const char *whyInvalid() const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<ScatterKey> variants();
};

/// For each row of a window, the flat position of the last index that names it.
/// It touches no other row, so its cost does not grow with the table.
struct ScatterWinnersKey {
  static constexpr llvm::StringLiteral kFamily = "scatter_winners";

  ElementType index = ElementType::I32;
  /// Zeroes those rows instead, as a launch before must.
  bool clear = false;
  uint32_t workgroup = 128;

  void fields(auto &visit) {
    visit("index", index, ElementType::I32);
    visit("clear", clear, false);
    visit("workgroup", workgroup);
  }

  template <typename T> struct Constants {
    /// As ScatterKey's, but `count` is of indices.
    T count{}, rows{}, picks{}, window{};

    void each(const auto &, auto f) { f(count, rows, picks, window); }
  };

  ir::BufferCounts buffers() const { return {1, 1}; }
  const char *whyInvalid() const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<ScatterWinnersKey> variants();
};

/// Replaces some rows of `table`, in place. If an index `mayRepeat`,
/// the last of its rows wins.
Candidates scatterCandidates(Planner &planner, const Tensor &table,
                             const Tensor &indices, const Tensor &input,
                             bool mayRepeat);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MOVE_SCATTER_H
