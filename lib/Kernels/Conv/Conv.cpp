//===- Conv.cpp - Convolution as an implicit GEMM -------------------------===//

#include "Kernels/Conv/Conv.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Conv/ConvWarpgroup.h"
#include "Kernels/Conv/Depthwise.h"
#include "Kernels/Elementwise/Elementwise.h"
#include "Kernels/Matmul/Matmul.h"
#include "Kernels/Matmul/TiledGemm.h"
#include "Kernels/Move/Pad.h"
#include "Kernels/Planner.h"

#include <numeric>

using namespace tosagpu;
using namespace tosagpu::ir;

const char *ConvKey::whyInvalid(const Features &features) const {
  if (rank < 1 || rank > 3)
    return "a convolution has one to three spatial axes";
  return gemm.whyInvalid(features);
}

namespace {

/// The im2col matrix: rows are output pixels, and columns taps times channels.
class Im2colMatrix final : public MatrixSource {
public:
  Im2colMatrix(Builder &k, const ConvKey &key,
               const ConvKey::Constants<Value> &c, const TiledGemm &tiled)
      : k(k), axes(llvm::ArrayRef(c.axes).take_front(key.rank)),
        channels(c.channels), pitch(c.pitch),
        group(key.gemm.grouped ? tiled.batch : k.u32(0)),
        padding(tiled.operands.lhs.zeroWord()),
        bits(bitsType(key.gemm.types.lhs)), line(key.gemm.tiling.line),
        piece(key.gemm.alignmentK) {}

  /// Where the window starts on each axis, and then its image.
  Values openRow(Value row) const override {
    Values outputs;
    for (const ConvAxis<Value> &axis : axes)
      outputs.push_back(axis.output);
    Values at = unflatten(row, outputs);
    for (auto [start, axis] : llvm::zip(at, axes))
      start = start * axis.stride - axis.padBefore;
    return at;
  }

  uint32_t fetchedWords() const override { return line * byteSize(bits) / 4; }

  /// A line may cross from one tap to the next, but a piece of it cannot.
  Values fetch(llvm::ArrayRef<Value> row, Value column) const override {
    Input input(k, 0, bits);
    uint32_t pieceWords = piece * byteSize(bits) / 4;
    Values words, elements;
    for (uint32_t i = 0; i < line; i += piece) {
      auto [index, inside] = locate(row, column + i);
      if (pieceWords) {
        words.append(k.choose(
            inside, [&] { return input.loadWords(index, {piece}); },
            Values(pieceWords, padding)));
        continue;
      }
      // Unpacking waits for its load, so branches would serialize the loads.
      for (Value element : input.load(select(inside, index, 0), {piece}))
        elements.push_back(select(inside, element, padding.as(Type::I32)));
    }
    return pieceWords ? words : encode(bits, elements);
  }

  Place placeOf(llvm::ArrayRef<Value> row, Value column) const override {
    auto [index, inside] = locate(row, column);
    return {0, index / line, inside};
  }

private:
  std::pair<Value, Value> locate(llvm::ArrayRef<Value> row,
                                 Value column) const {
    Values extents{channels};
    for (const ConvAxis<Value> &axis : axes.drop_back())
      extents.push_back(axis.taps);
    Values at = unflatten(column, extents);

    Value pixel = row.back(), inside = k.number(Type::Bool, 1);
    for (size_t i = axes.size(); i-- > 0;) {
      const ConvAxis<Value> &axis = axes[i];
      Value position = row[i] + at[i + 1] * axis.dilation;
      inside = inside & (position <= (axis.input - 1) * axis.spread) &
               (position % axis.spread == 0);
      pixel = pixel * axis.input + position / axis.spread;
    }
    return {pixel * pitch + group * channels + at[0], inside};
  }

  Builder &k;
  llvm::ArrayRef<ConvAxis<Value>> axes;
  /// The channels are those of one group.
  Value channels, pitch, group, padding;
  ElementType bits;
  uint32_t line, piece;
};

} // namespace

void ConvKey::build(Builder &k, const Constants<Value> &c,
                    const Output &out) const {
  TiledGemm tiled(k, gemm, c.gemm, out);
  tiled.run(Im2colMatrix(k, *this, c, tiled), tiled.storedRhs());
}

std::vector<ConvKey> ConvKey::variants() {
  std::vector<ConvKey> keys;
  for (Gemm gemm : Gemm::variants()) {
    uint32_t rank =
        std::exchange(gemm.transposed, !gemm.tiling.rhsFragments) ? 3 : 2;
    keys.push_back({rank, gemm});
  }
  keys.push_back(keys.front());
  keys.back().gemm.grouped = true;
  return keys;
}

StoredRows tosagpu::pixelsOf(const GemmProblem &problem) {
  const std::optional<Layout> &starts = problem.lhsRows.starts;
  return starts && starts->offset == 0 && starts->walk().size() == 1 &&
                 starts->walk()[0].strides[0] > 0
             ? problem.lhsRows
             : StoredRows{problem.lhs};
}

uint32_t tosagpu::pitchOf(const GemmProblem &problem) {
  std::optional<Layout> starts = pixelsOf(problem).starts;
  return u32(starts ? starts->walk()[0].strides[0] : problem.lhs.shape.back());
}

ConvAxis<uint32_t> tosagpu::axisOf(const GemmProblem &problem, size_t axis,
                                   int64_t taps, const ConvSteps &steps) {
  return {u32(problem.lhs.shape[axis]),
          u32(problem.result.shape[axis]),
          u32(taps),
          u32(steps.stride),
          llvm::Lo_32(steps.dilation),
          llvm::Lo_32(steps.padBefore),
          u32(steps.spread)};
}

/// For the operands as they are.
static Candidates gemmCandidates(Planner &planner, GemmProblem problem,
                                 llvm::ArrayRef<ConvSteps> axes) {
  int64_t channels = problem.rhs.shape.back(),
          groups = problem.lhs.shape.back() / channels,
          filters = problem.result.shape.back();
  GemmShape shape{groups,           problem.result.elements() / filters,
                  filters / groups, problem.rhs.elements() / filters,
                  channels,         groups > 1};
  problem.rhsRows = {.tensor = problem.rhs, .transposed = true};

  ConvKey::Constants<uint32_t> constants{.channels = u32(channels),
                                         .pitch = pitchOf(problem)};
  bool pointwise = !shape.grouped;
  for (auto [i, steps] : llvm::enumerate(axes)) {
    ConvAxis<uint32_t> &axis = constants.axes[axes.size() - 1 - i];
    axis = axisOf(problem, i + 1, problem.rhs.shape[i + 1], steps);
    pointwise &= axis.taps == 1 && axis.input == axis.output &&
                 axis.padBefore == 0 && axis.stride * axis.spread == 1;
  }

  // The im2col matrix of a pointwise convolution is the input itself.
  if (pointwise)
    return matmulCandidates(planner, problem, shape);

  problem.lhsRows = pixelsOf(problem);
  Candidates candidates;
  if (!shape.grouped)
    candidates = convWarpgroupCandidates(
        planner, problem, shape,
        llvm::ArrayRef(constants.axes).take_front(axes.size()));
  auto launch = [&](const Gemm &gemm, const auto &sizes, uint64_t workgroups,
                    llvm::ArrayRef<Tensor> buffers, LaunchOptions options) {
    // Each load of the lhs first finds its tap and its pixel.
    constexpr int64_t kInstructionsPerAxis = 10;
    options.work.instructions += kInstructionsPerAxis * std::ssize(axes) *
                                 gemm.tiling.tileM * gemm.tiling.tileK /
                                 gemm.alignmentK;
    constants.gemm = sizes;
    return planner.launch(ConvKey{u32(axes.size()), gemm}, constants,
                          workgroups, buffers, options);
  };
  llvm::append_range(candidates,
                     tiledGemmCandidates(planner, problem, shape, launch));
  return candidates;
}

/// Pixels that are always in the same windows, as in a ViT's patches, are one
/// pixel with more channels. That moves nothing, and allows wider loads.
static void mergePixels(GemmProblem &problem, ConvSteps &innermost) {
  int64_t &width = problem.lhs.shape.end()[-2],
          &taps = problem.rhs.shape.end()[-2],
          together = std::gcd(std::gcd(width, taps),
                              std::gcd(innermost.stride, innermost.padBefore));
  if (innermost.dilation != 1 || innermost.spread != 1 || together == 1)
    return;
  for (int64_t *inPixels :
       {&width, &taps, &innermost.stride, &innermost.padBefore})
    *inPixels /= together;
  problem.lhs.shape.back() *= together;
  problem.rhs.shape.back() *= together;
  problem.lhsRows = {problem.lhs};
}

Candidate tosagpu::padChannels(Planner &planner, Tensor &operand,
                               std::optional<Tensor> zeroPoint,
                               int64_t channels) {
  Candidate zeroing;
  if (!zeroPoint) {
    // Kernels store whole words.
    zeroPoint = planner.add({{4}, operand.type});
    zeroing = planner.best(zeroFillCandidates(planner, *zeroPoint));
  }
  // A zero point is nearly always a constant. Constant weights are then padded
  // on loading, which the estimate must know.
  zeroPoint->origin = Tensor::Origin::Constant;
  TensorSpec spec = operand;
  spec.shape.back() = channels;
  Tensor narrow = std::exchange(operand, planner.add(spec));
  if (narrow.origin == Tensor::Origin::Constant)
    operand.origin = narrow.origin;
  return zeroing +
         planner.best(padCandidates(planner, narrow, *zeroPoint, operand,
                                    Shape(spec.shape.size())));
}

Candidates tosagpu::convCandidates(Planner &planner, GemmProblem problem,
                                   llvm::ArrayRef<ConvSteps> axes) {
  bool isGrouped = problem.lhs.shape.back() != problem.rhs.shape.back();
  if (isGrouped) {
    Candidates candidates = gemmCandidates(planner, problem, axes);
    llvm::append_range(candidates,
                       smallGroupCandidates(planner, problem, axes));
    return candidates;
  }
  llvm::SmallVector<ConvSteps> steps(axes);
  mergePixels(problem, steps.back());
  Candidates candidates = gemmCandidates(planner, problem, steps);

  // An image's three channels are loaded one by one, for each tap again. In a
  // padded copy a pixel takes one load.
  int64_t channels = problem.lhs.shape.back(),
          line = 16 / byteSize(problem.lhs.type);
  for (int64_t padded = llvm::PowerOf2Ceil(channels);
       padded > channels && padded <= std::min(line, 3 * channels) &&
       problem.lhs.bytes() / channels * padded <= kMaxTensorBytes;
       padded *= 2) {
    GemmProblem wider = problem;
    Candidate copies =
        padChannels(planner, wider.rhs, wider.rhsZeroPoint, padded);
    copies =
        copies + padChannels(planner, wider.lhs, wider.lhsZeroPoint, padded);
    wider.lhsRows = {wider.lhs};
    for (Candidate &candidate : gemmCandidates(planner, wider, steps)) {
      for (Launch &launch : candidate.launches)
        launch.flops = launch.flops / padded * channels;
      candidates.push_back(copies + candidate);
    }
  }
  return candidates;
}
