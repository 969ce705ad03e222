//===- Boxes.cpp - Operands that TMA can deliver --------------------------===//

#include "Launch/Boxes.h"

#include "Launch/Plans.h"

using namespace tosagpu;

/// Of a tensor map's start, and of its strides.
static constexpr int64_t kBoxAlignment = 16;

static bool require(Planner &planner, bool holds, const char *what,
                    int64_t needed, int64_t offered) {
  if (!holds)
    planner.refusals.push_back({Refusal::Reason::Box,
                                static_cast<uint64_t>(std::abs(needed)),
                                static_cast<uint64_t>(offered), what});
  return holds;
}

static bool requireAligned(Planner &planner, const char *what, int64_t bytes) {
  bool holds = bytes % kBoxAlignment == 0;
  if (!holds)
    planner.refusals.push_back({Refusal::Reason::BoxAlignment,
                                static_cast<uint64_t>(bytes), kBoxAlignment,
                                what});
  return holds;
}

std::optional<Boxed> tosagpu::findBox(Planner &planner, const StoredRows &rows,
                                      MatrixShape shape) {
  Layout starts =
      rows.starts.value_or(Layout{{shape.batch * shape.rows}, {shape.columns}});
  auto parts = starts.split({shape.batch, shape.rows});
  // The rows take one axis, and the batch two.
  Walk axes = parts ? parts->back().walk() : starts.walk();
  if (!require(planner, parts && axes.size() == 1, "number of row axes",
               std::ssize(axes), 1))
    return std::nullopt;
  axes.append(parts->front().walk());
  // Matrices that are all the same, or that repeat in a cycle, need no axis.
  if (axes.back().strides[0] == 0 && axes.size() > 1)
    axes.pop_back();
  if (!require(planner, axes.size() <= 3, "number of batch axes",
               std::ssize(axes) - 1, 2))
    return std::nullopt;
  axes.resize(3, {1, {0}});

  int64_t size = byteSize(rows.tensor.type);
  std::array<uint32_t, 3> strides{};
  for (auto [axis, stride] : llvm::zip_equal(axes, strides)) {
    int64_t bytes = axis.extent == 1 ? static_cast<int64_t>(llvm::alignTo(
                                           shape.columns * size, kBoxAlignment))
                                     : axis.strides[0] * size;
    if (!require(planner, bytes > 0, "number of repeated or reversed axes", 1,
                 0) ||
        !requireAligned(planner, "stride", bytes))
      return std::nullopt;
    stride = u32(bytes);
  }
  int64_t offset = starts.offset * size;
  if (!requireAligned(planner, "offset", offset))
    return std::nullopt;
  return Boxed{rows.tensor,
               {u32(shape.columns), u32(shape.rows), strides[0], u32(offset),
                u32(axes[1].extent), strides[1], u32(axes[2].extent),
                strides[2]}};
}

/// New memory for `sets` of such matrices, with aligned rows.
static std::optional<Boxed> allocateBox(Planner &planner, ElementType type,
                                        MatrixShape shape, int64_t sets) {
  int64_t size = byteSize(type),
          pitch = ceilDiv(shape.columns * size, kBoxAlignment) * kBoxAlignment;
  Tensor tensor =
      planner.add({{sets * shape.batch, shape.rows, pitch / size}, type});
  if (!require(planner, tensor.bytes() <= kMaxTensorBytes, "size in bytes",
               static_cast<int64_t>(tensor.bytes()), kMaxTensorBytes))
    return std::nullopt;
  return Boxed{tensor,
               {u32(shape.columns), u32(shape.rows), u32(pitch), 0,
                u32(shape.batch), u32(shape.rows * pitch), u32(sets),
                u32(shape.batch * shape.rows * pitch)}};
}

std::optional<Boxed> tosagpu::copyToBox(Planner &planner, const Tensor &dense,
                                        MatrixShape shape, bool turned) {
  std::optional<Boxed> copy = allocateBox(planner, dense.type, shape, 1);
  auto [batch, rows, columns] = shape;
  StridedView from{dense,
                   {rows * columns, turned ? 1 : columns, turned ? rows : 1}};
  return copy && planMove(planner, {batch, rows, columns}, from, {copy->tensor})
             ? copy
             : std::nullopt;
}

std::optional<Boxed> tosagpu::splitToBox(Planner &planner, const Tensor &dense,
                                         MatrixShape shape) {
  std::optional<Boxed> terms =
      allocateBox(planner, ElementType::BF16, shape, TermsKey::kTerms);
  if (!terms)
    return std::nullopt;
  TermsKey key{alignmentOf(shape.columns, TermsKey::kLine),
               planner.workgroupSize()};
  int64_t rows = shape.batch * shape.rows, pitch = terms->tensor.shape.back();
  return planner.launch(
             key, {u32(rows), u32(shape.columns), u32(pitch)},
             ceilDiv(rows * pitch, int64_t{TermsKey::kLine} * key.workgroup),
             {dense, terms->tensor})
             ? terms
             : std::nullopt;
}

bool tosagpu::canGather(Planner &planner,
                        llvm::ArrayRef<ConvAxis<uint32_t>> axes) {
  // The axes share sixteen bits for each corner, and for a tap's offset.
  constexpr int64_t kLongestStride = 8;
  unsigned bits = 16 / axes.size();
  return llvm::all_of(axes, [&](const ConvAxis<uint32_t> &axis) {
    int64_t dilation = static_cast<int32_t>(axis.dilation),
            lower = -int64_t{static_cast<int32_t>(axis.padBefore)},
            upper = lower + (axis.output - int64_t{1}) * axis.stride -
                    (axis.input - 1),
            reach = (axis.taps - 1) * dilation;
    auto isCorner = [&](int64_t corner) {
      return require(planner, llvm::isIntN(bits, corner), "padding", corner,
                     llvm::maxIntN(bits));
    };
    return require(planner, axis.spread == 1, "spread", axis.spread, 1) &&
           require(planner, axis.stride <= kLongestStride, "stride",
                   axis.stride, kLongestStride) &&
           require(planner, llvm::isUIntN(bits, reach), "window", reach,
                   (int64_t{1} << bits) - 1) &&
           isCorner(lower) && isCorner(upper);
  });
}

bool tosagpu::canStoreBoxes(int64_t columns, ElementType type) {
  return columns * byteSize(type) % kBoxAlignment == 0;
}
