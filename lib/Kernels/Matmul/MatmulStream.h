//===- MatmulStream.h - GEMV, for up to eight rows --------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_MATMULSTREAM_H
#define TOSAGPU_KERNELS_MATMUL_MATMULSTREAM_H

#include "Kernels/Matmul/GemmProblem.h"
#include "Kernels/Matmul/Weights.h"

namespace tosagpu {

/// With so few rows, time goes to reading the weights and to dispatches. So
/// each weight goes from memory straight to the one thread that uses it, and
/// the work before and after the product is done here too.
///
/// A *unit* is the results that depend on one another: one column, the gate's
/// and the up projection's, or the two that a rotary embedding turns together.
/// Each of its columns belongs to a *stream*. A thread group shares out k, for
/// a few units and all the rows.
///
/// The buffers are `prologue`'s, each matrix's, `combine`'s, and the output.
struct MatmulStreamKey {
  static constexpr llvm::StringLiteral kFamily = "matmul_stream";
  static constexpr uint32_t kMaxRows = 8, kMaxStreams = 4,
                            kMaxAccumulators = 64, kStagedLine = 8;

  /// Computes the lhs, [batch, rows, k]. Each group does that for itself,
  /// unless it is `staged`.
  Expression prologue;
  WeightFormat weights;
  /// Whether the matrices are [n, k]. A line of weights then runs along k, and
  /// otherwise along the units.
  bool transposed = false;
  /// For each stream, its matrix.
  Numbers streams{0};
  /// Computes a result from dot products, each of which is a Source.
  Expression combine;
  /// For each Source, and within that for each result of a unit, its stream.
  Numbers sources{0};

  uint32_t rows = 1, units = 1;
  /// In one iteration a thread takes `unroll` runs of `depth` along k.
  uint32_t depth = 1, unroll = 1;
  /// The first divides k, and the second the start of each line of [k, n].
  uint32_t alignmentK = 1, alignmentN = 1;
  uint32_t groupSize = 1, workgroup = 128;
  /// Whether `mma.sync` multiplies, straight from registers. Four threads of
  /// each warp then share out k, for one row of the lhs and every eighth unit.
  bool mma = false;
  /// Whether an iteration starts by fetching the next one's weights.
  bool prefetch = false;
  /// Along k.
  Boundary boundary = Boundary::Masked;
  /// Whether one iteration covers k, so that the lhs is loaded only once.
  bool whole = false;
  /// If not zero, the workgroup computes the lhs once, into shared memory, with
  /// so many lines of each row for a thread. That spares narrow weights, and
  /// many rows, the prologue's instructions.
  uint32_t staged = 0;
  /// Whether the first weights are fetched before earlier dispatches have
  /// ended.
  bool early = false;
  /// Of the walks in the constants.
  uint32_t rowRank = 1, unitRank = 1, columnRank = 1;

  void fields(auto &visit) {
    visit("prologue", prologue);
    weights.fields(visit,
                   prologue.empty() ? ElementType::F32 : prologue.resultType());
    visit("transposed", transposed, false);
    visit("streams", streams, Numbers{0});
    visit("combine", combine);
    visit("sources", sources, Numbers{0});
    visit("rows", rows);
    visit("units", units);
    visit("depth", depth);
    visit("unroll", unroll, 1u);
    visit("alignment_k", alignmentK, depth);
    visit("alignment_n", alignmentN, units);
    visit("group_size", groupSize);
    visit("workgroup", workgroup);
    visit("mma", mma, false);
    visit("prefetch", prefetch, false);
    visit("boundary", boundary, Boundary::Unchecked);
    visit("whole", whole, false);
    visit("staged", staged, 0u);
    visit("early", early, false);
    visit("row_rank", rowRank, 1u);
    visit("unit_rank", unitRank, 1u);
    visit("column_rank", columnRank, 1u);
  }

  template <typename T> struct Constants {
    T batch{}, k{}, units{};
    /// A result's flat index is the sum of a walk from its row, one from its
    /// unit, and its offset in the unit.
    ConstantList<T> rows, results, resultOffsets;
    /// A column is the sum of a walk from its unit, and its stream's offset.
    ConstantList<T> columns, streamOffsets;
    /// For each matrix: its n, and the constants of its dequantisation.
    ConstantList<T> widths, dequantize;
    ConstantList<T> prologue, combine;

    void each(const MatmulStreamKey &key, auto f) {
      f(batch, k, units, sized(rows, walkSize(key.rowRank)),
        sized(results, walkSize(key.unitRank)),
        sized(resultOffsets, key.resultsPerUnit()),
        sized(columns, walkSize(key.columnRank)),
        sized(streamOffsets, key.streams.size()), sized(widths, key.matrices()),
        sized(dequantize,
              key.matrices() * key.weights.dequantize.constantCount()),
        sized(prologue, key.prologue.constantCount()),
        sized(combine, key.combine.constantCount()));
    }
  };

  uint32_t matrices() const { return *llvm::max_element(streams) + 1; }
  uint32_t resultsPerUnit() const;
  /// With `mma`: the threads of a warp along k, and across the units.
  static constexpr uint32_t kQuad = 4, kAcross = 8;
  uint32_t unitsPerThread() const { return mma ? units / kAcross : units; }
  uint32_t accumulators() const {
    return (mma ? 2 : rows) * unitsPerThread() * streams.size();
  }
  /// How much of k a group takes in one iteration.
  uint32_t span() const {
    return groupSize / (mma ? kAcross : 1) * unroll * depth;
  }
  Line weightLine() const {
    return transposed ? Line{depth, alignmentK} : Line{units, alignmentN};
  }

  ir::BufferCounts buffers() const {
    return {prologue.bufferCount() + matrices() * weights.bufferCount() +
                combine.bufferCount(),
            1};
  }
  const char *whyInvalid(const Features &features) const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<MatmulStreamKey> variants();
};

/// One or more matmuls of the same lhs, and what is computed from them. See
/// MatmulStreamKey.
struct StreamProblem {
  int64_t batch = 1, m = 1, k = 1;
  Fusion prologue;
  struct Matrix {
    Weights weights;
    int64_t n;
  };
  llvm::SmallVector<Matrix, 2> matrices;
  Fusion combine;
  /// For each Source of `combine`: its matrix, and the layout from the flat
  /// indices of the result to row * kRowStride + column.
  llvm::SmallVector<std::pair<uint32_t, Layout>> sources;
  Tensor result;

  /// So far apart that no axis of a layout spans both rows and columns.
  static constexpr int64_t kRowStride = int64_t{1} << 36;
};

/// Empty if the result's elements do not fall into small units, or if the
/// columns are too few for the device without split-K.
Candidates matmulStreamCandidates(Planner &planner,
                                  const StreamProblem &problem);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_MATMULSTREAM_H
