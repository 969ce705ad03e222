//===- Tma.cpp - Operands that TMA can deliver ----------------------------===//

#include "Kernels/Matmul/Tma.h"

#include "Kernels/Matmul/Bf16x3Split.h"
#include "Kernels/Move/Move.h"
#include "Kernels/Planner.h"

using namespace tosagpu;

static MatrixShape storedShape(MatrixShape shape, bool transposed) {
  return transposed ? MatrixShape{shape.batch, shape.columns, shape.rows}
                    : shape;
}

static int64_t pitchFor(int64_t columns, ElementType type) {
  return ceilDiv(columns * byteSize(type), kTmaAlignment) * kTmaAlignment;
}

/// Describes the operand where it lies, if a tensor map can.
static std::optional<TmaOperand> inPlace(const StoredRows &rows,
                                         MatrixShape shape) {
  Layout starts =
      rows.starts.value_or(Layout{{shape.batch * shape.rows}, {shape.columns}});
  auto parts = starts.split({shape.batch, shape.rows});
  // Of the map's axes, the rows take one and the batch two.
  if (!parts || parts->back().walk().size() != 1)
    return std::nullopt;
  Walk axes = parts->back().walk();
  axes.append(parts->front().walk());
  // Matrices that are all the same, or that repeat in a cycle, need no axis.
  if (axes.back().strides[0] == 0)
    axes.pop_back();
  int64_t size = byteSize(rows.tensor.type), offset = starts.offset * size;
  if (axes.size() > 3 || rows.tensor.start % kTmaAlignment ||
      offset % kTmaAlignment)
    return std::nullopt;
  axes.resize(3, {1, {0}});

  std::array<uint32_t, 3> strides{};
  for (auto [axis, stride] : llvm::zip_equal(axes, strides)) {
    int64_t bytes = axis.extent == 1 ? pitchFor(shape.columns, rows.tensor.type)
                                     : axis.strides[0] * size;
    if (bytes <= 0 || bytes % kTmaAlignment)
      return std::nullopt;
    stride = u32(bytes);
  }
  return TmaOperand{rows.tensor,
                    {u32(shape.columns), u32(shape.rows), strides[0],
                     u32(offset), u32(axes[1].extent), strides[1],
                     u32(axes[2].extent), strides[2]},
                    rows.transposed};
}

/// A copy with aligned rows. That of a bf16x3 split has three sets of matrices.
static TmaOperand alignedCopy(Planner &planner, const StoredRows &dense,
                              MatrixShape shape, TmaForm form) {
  bool splits = form == TmaForm::Bf16x3,
       transposed = dense.transposed || form == TmaForm::Transposed;
  ElementType type = splits ? ElementType::BF16 : dense.tensor.type;
  auto [batch, rows, columns] = storedShape(shape, transposed);
  int64_t sets = splits ? Bf16x3SplitKey::kTerms : 1,
          pitch = pitchFor(columns, type), padded = pitch / byteSize(type);
  Tensor copy = planner.add({{sets * batch, rows, padded}, type});
  if (copy.bytes() > kMaxTensorBytes)
    return {copy,
            {},
            transposed,
            Candidate::refused({Refusal::Reason::Allocation, copy.bytes(),
                                kMaxTensorBytes, copy.str()})};

  TmaOperand operand{copy,
                     {u32(columns), u32(rows), u32(pitch), 0, u32(batch),
                      u32(rows * pitch), u32(sets), u32(batch * rows * pitch)},
                     transposed};
  if (splits) {
    Bf16x3SplitKey key{alignmentOf(columns, Bf16x3SplitKey::kLine),
                       planner.workgroupSize()};
    operand.preparation =
        planner.launch(key, {u32(batch * rows), u32(columns), u32(padded)},
                       ceilDiv(batch * rows * padded,
                               int64_t{Bf16x3SplitKey::kLine} * key.workgroup),
                       {dense.tensor, copy});
  } else {
    Shape strides = transposed == dense.transposed
                        ? Shape{rows * columns, columns, 1}
                        : Shape{rows * columns, 1, rows};
    operand.preparation = planner.best(moveCandidates(
        planner, {batch, rows, columns}, {dense.tensor, strides}, {copy}));
  }
  return operand;
}

TmaOperand tosagpu::tmaOperand(Planner &planner, const StoredRows &stored,
                               const StoredRows &dense, MatrixShape shape,
                               TmaForm form) {
  // A view that is only a transpose is dense too, and costs no dispatch.
  bool isWhole =
      !stored.starts && stored.tensor.elements() == dense.tensor.elements();
  const StoredRows &plain = isWhole ? stored : dense;
  for (const StoredRows *rows : {&stored, &plain})
    if (form == TmaForm::Any ||
        (form == TmaForm::Transposed && rows->transposed))
      if (auto found = inPlace(*rows, storedShape(shape, rows->transposed)))
        return *found;
  return alignedCopy(planner, plain, shape, form);
}
