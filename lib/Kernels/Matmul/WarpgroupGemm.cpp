//===- WarpgroupGemm.cpp - Products on sm_90a's tensor cores --------------===//

#include "Kernels/Matmul/WarpgroupGemm.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Matmul/Bf16x3Split.h"
#include "Kernels/Matmul/WarpSpecializedLoop.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using enum ElementType;

/// Registers move only between whole warpgroups, which one consumer can do
/// without.
uint32_t PipelineTiling::threads() const {
  return consumers() * kWarpgroup + (consumers() == 1 ? kWarp : kWarpgroup);
}

uint32_t PipelineTiling::sumsPerThread() const {
  return tileM * tileN / groups / kWarpgroup;
}

uint32_t PipelineTiling::registers() const {
  return consumers() <= 2 ? 232 : consumers() == 3 ? 160 : 112;
}

uint32_t PipelineTiling::stageBytes() const {
  return (tileM + tileN) * kTileRowBytes;
}

uint32_t Pipeline::step() const { return kTileRowBytes / byteSize(types.lhs); }

uint32_t Pipeline::stripColumns() const {
  if (destination == SumDestination::Boxes)
    return kTileRowBytes / byteSize(types.output);
  // An epilogue of four lines at once takes about so many.
  constexpr uint32_t kSpareRegisters = 80;
  return tiling.tileN % 64 == 0 &&
                 tiling.sumsPerThread() + kSpareRegisters <= tiling.registers()
             ? 64
             : 32;
}

/// TMA reads one half while the warp fills the other.
uint32_t Pipeline::stripBytes() const {
  return kWarpRows * (destination == SumDestination::Boxes
                          ? 2 * kTileRowBytes
                          : stripColumns() * 4);
}

uint32_t Pipeline::mostStages(uint32_t sharedBytes) const {
  constexpr uint32_t kSignalBytes = 256;
  uint32_t rest =
      tiling.consumers() * (kWarpgroup / kWarp) * stripBytes() + kSignalBytes;
  return (sharedBytes - std::min(rest, sharedBytes)) / tiling.stageBytes();
}

static const char *flawInTypes(const Pipeline &pipeline) {
  const DotTypes &types = pipeline.types;
  if (const char *reason = types.flaw())
    return reason;
  if (!llvm::is_contained({F16, BF16, F8E4M3, F8E5M2, I8}, types.lhs) ||
      types.rhs != types.lhs || types.lhsZeroPoint || types.rhsZeroPoint)
    return "warpgroups take two f16, bf16, fp8 or i8, without zero points";
  if (!llvm::is_contained({F16, BF16, F32, I32}, types.output))
    return "warpgroups give f16, bf16, f32 or i32";
  if ((pipeline.drain && types.lhs == I8) ||
      (pipeline.terms && !(pipeline.drain && types.lhs == BF16)))
    return "only floats drain, and terms are bf16 that does";
  if (!pipeline.transposed && byteSize(types.rhs) == 1)
    return "a rhs of bytes must be transposed";
  return nullptr;
}

const char *Pipeline::flaw(const Features &features) const {
  const PipelineTiling &t = tiling;
  if (features.sm != kHopper || features.subgroupSize != kWarp)
    return "warpgroups need sm = 90 and subgroups of 32";
  if (const char *reason = flawInTypes(*this))
    return reason;
  auto within = [](uint32_t value, uint32_t least, uint32_t most) {
    return least <= value && value <= most;
  };
  if (!within(t.groups, 1, 4) || !within(t.teams, 1, 4 / t.groups) ||
      !within(t.stages, 2, 12) ||
      !within(t.cluster, 1, relay || keepsRhs ? 1 : 2) ||
      !isPowerOfTwoUpTo(alignment, kLine))
    return "the groups, teams, stages, cluster or alignment are out of range";
  if (!within(t.tileM, 1, 256) || t.tileM % (t.groups * kGroupRows) ||
      !within(t.tileN, 1, 256) ||
      t.tileN % (transposed ? stripColumns() : step()))
    return "a tile has up to 256 rows and columns, in whole blocks";
  constexpr uint32_t kOtherRegisters = 48;
  if (t.sumsPerThread() * (drain ? 2 : 1) >
      std::min(t.registers() - kOtherRegisters, 128u))
    return "the sums must fit the registers";
  if (destination == SumDestination::Boxes && types.bias != Bias::None)
    return "boxes are stored without a bias";
  return nullptr;
}

std::vector<Pipeline> Pipeline::variants() {
  constexpr DotTypes kBiased{
      .lhs = F16, .rhs = F16, .output = F16, .bias = Bias::PerColumn};
  constexpr PipelineTiling kSquare{128, 128, 2, 1, 5};
  return {{.types = kBiased,
           .tiling = {64, 64, 1, 3, 4},
           .transposed = true,
           .keepsRhs = true},
          {.types = kBiased,
           .tiling = {64, 32, 1, 1, 4},
           .transposed = true,
           .relay = true,
           .alignment = 1},
          {.types = {F16, F16, F16},
           .tiling = {128, 256, 2, 1, 4, 2},
           .destination = SumDestination::Boxes},
          {.types = {BF16, BF16, F32},
           .tiling = kSquare,
           .transposed = true,
           .drain = true,
           .terms = true},
          {.types = {F8E4M3, F8E4M3, F16},
           .tiling = kSquare,
           .transposed = true,
           .drain = true},
          {.types = {F8E5M2, F8E5M2, F16},
           .tiling = {64, 64},
           .transposed = true,
           .drain = true},
          {.types = {I8, I8, I32},
           .tiling = {128, 128, 1, 2, 4, 2},
           .transposed = true,
           .destination = SumDestination::Boxes}};
}

void MatmulWarpgroupKey::build(Builder &k, const Constants<Value> &c,
                               const Output &out) const {
  Matrices lhs(k, 0, pipeline.types.lhs, c.lhs, pipeline.tiling.tileM);
  auto locate = [&](const Ring::Request &at) {
    return lhs.coordinates(at.term * c.product.batch + at.batch, at.row,
                           at.depth);
  };
  Ring(k, pipeline, c.product).run(lhs.map, locate, out);
}

std::vector<MatmulWarpgroupKey> MatmulWarpgroupKey::variants() {
  std::vector<MatmulWarpgroupKey> keys;
  for (const Pipeline &pipeline : Pipeline::variants())
    keys.push_back({pipeline});
  return keys;
}

const char *ConvWarpgroupKey::flaw(const Features &features) const {
  if (rank < 1 || rank > 3 || !pipeline.transposed)
    return "a convolution has one to three spatial axes, and a transposed rhs";
  return pipeline.flaw(features);
}

void ConvWarpgroupKey::build(Builder &k, const Constants<Value> &c,
                             const Output &out) const {
  llvm::ArrayRef<ConvAxis<Value>> axes(c.axes.data(), rank);
  BoxMap::Numbers numbers{k.u32(0), {c.product.depth}, {c.pitch}};
  Values outputs, taps;
  for (const ConvAxis<Value> &axis : axes) {
    numbers.extents.push_back(axis.input);
    numbers.strides.push_back(numbers.strides.back() * axis.input);
    numbers.steps.push_back(axis.stride);
    numbers.lowerCorner.push_back(0 - axis.padBefore);
    numbers.upperCorner.push_back((axis.output - 1) * axis.stride -
                                  axis.padBefore - (axis.input - 1));
    outputs.push_back(axis.output);
    taps.push_back(axis.taps);
  }
  numbers.extents.push_back(c.images * (pipeline.terms ? TermsKey::kTerms : 1));
  BoxMap pixels(k,
                {0,
                 byteSize(pipeline.types.lhs),
                 rank + 2,
                 {pipeline.step(), pipeline.tiling.tileM},
                 /*gathers=*/true},
                numbers);

  auto locate = [&](const Ring::Request &at) {
    Values pixel = unflatten(at.row, outputs), tap = unflatten(at.tap, taps),
           all{at.depth};
    for (auto [axis, position] : llvm::zip(axes, pixel))
      all.push_back(position * axis.stride - axis.padBefore);
    all.push_back(at.term * c.images + pixel.back());
    for (auto [axis, position] : llvm::zip(axes, tap))
      all.push_back(position * axis.dilation);
    return all;
  };
  Ring(k, pipeline, c.product).run(pixels, locate, out);
}

std::vector<ConvWarpgroupKey> ConvWarpgroupKey::variants() {
  std::vector<ConvWarpgroupKey> keys;
  for (const Pipeline &pipeline : Pipeline::variants())
    keys.push_back({pipeline.relay ? 3u : 2u, pipeline});
  return keys;
}
