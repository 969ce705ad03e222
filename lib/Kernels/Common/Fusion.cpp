//===- Fusion.cpp - Building an expression over tensors -------------------===//

#include "Kernels/Common/Fusion.h"

using namespace tosagpu;
using Kind = Step::Kind;

uint32_t FusionBuilder::add(const Step &step) {
  fusion.expression.steps.push_back(step);
  return fusion.expression.steps.size() - 1;
}

static Step loadStep(ElementType type, const Layout &layout, uint32_t group) {
  Walk walk = layout.walk();
  while (group > 1 && accessFor(walk, 0, layout.offset, group) == Access::Each)
    group /= 2;
  Step step{.kind = Kind::Load,
            .type = type,
            .access = accessFor(walk, 0, layout.offset, group)};
  if (step.access != Access::Linear) {
    step.group = group;
    step.rank = walk.size();
  }
  return step;
}

uint32_t FusionBuilder::load(Tensor tensor, Layout layout, bool perRow) {
  tensor.start += layout.takeStart(tensor.type);
  Step step = loadStep(tensor.type, layout, kMaxLine);
  step.perRow = perRow;
  if (step.access != Access::Linear) {
    tensor.start += layout.takeStart(
        tensor.type, step.access == Access::Run ? step.group : 1);
    fusion.constants.append(layout.constants());
  }
  fusion.inputs.push_back(std::move(tensor));
  return add(step);
}

uint32_t FusionBuilder::loadWhole(Tensor tensor, const Layout &layout,
                                  uint32_t widest) {
  Step step = loadStep(tensor.type, layout, widest);
  if (step.access != Access::Linear)
    fusion.constants.append(layout.constants());
  fusion.inputs.push_back(std::move(tensor));
  return add(step);
}

uint32_t FusionBuilder::store(Layout layout) {
  ElementType type = fusion.expression.resultType();
  fusion.resultStart = layout.takeStart(type);
  uint32_t group = layout.run();
  fusion.resultStart += layout.takeStart(type, group);
  fusion.constants.append(layout.constants());
  return add({.kind = Kind::Store,
              .type = type,
              .operands = {u32(fusion.expression.steps.size() - 1)},
              .access = Access::Run,
              .group = group,
              .rank = u32(layout.walk().size())});
}

uint32_t FusionBuilder::scatter(const Layout &layout, const Tensor &indices,
                                const TensorSpec &table) {
  uint32_t last = store(layout);
  assert(fusion.resultStart == 0);
  Step &step = fusion.expression.steps[last];
  step.scatters = true;
  step.group = alignmentOf(table.shape[2], step.group);
  fusion.constants.append(
      {u32(table.shape[2]), u32(indices.shape[1]), u32(table.shape[1])});
  fusion.inputs.push_back(indices);
  return last;
}

uint32_t FusionBuilder::loadRows(Tensor tensor, Layout rows, Access access) {
  tensor.start += rows.takeStart(tensor.type);
  Vectorization alignment = Vectorization().dividing(rows.offset);
  for (const WalkAxis &axis : rows.walk())
    alignment.dividing(axis.extent > 1 ? axis.strides[0] : 0);
  fusion.constants.append(rows.constants());
  fusion.inputs.push_back(tensor);
  return add({.kind = Kind::Load,
              .type = tensor.type,
              .access = access,
              .group = access == Access::Run ? alignment.length() : 1,
              .rank = u32(rows.walk().size())});
}

uint32_t FusionBuilder::table(const Tensor &tensor) {
  fusion.inputs.push_back(tensor);
  return add({Kind::Table, tensor.type});
}

uint32_t FusionBuilder::number(ElementType type, uint64_t bits) {
  fusion.constants.push_back(llvm::Lo_32(bits));
  if (byteSize(type) == 8)
    fusion.constants.push_back(llvm::Hi_32(bits));
  return add({Kind::Number, type});
}

uint32_t FusionBuilder::as(ElementType type, uint32_t step) {
  if (fusion.expression.steps[step].type == type)
    return step;
  return add({Kind::Apply, type, {step}, ElementwiseOp::Cast});
}

llvm::SmallVector<Tensor> tosagpu::operandsOf(const Fusion &fusion,
                                              const Tensor &result) {
  llvm::SmallVector<Tensor> operands = fusion.inputs;
  operands.push_back(result);
  return operands;
}

uint32_t tosagpu::lineOf(const Fusion &fusion, const Tensor &result) {
  llvm::SmallVector<ElementType> streamed{result.type};
  for (const Tensor &input : fusion.inputs)
    if (input.elements() >= fusion.constants[0])
      streamed.push_back(input.type);
  return std::min(lineFor(streamed), 32 / fusion.expression.widestBytes());
}

LaunchOptions tosagpu::optionsFor(const Fusion &fusion) {
  auto computes = [](const Step &step) { return !step.operands.empty(); };
  return {.flops = uint64_t{fusion.constants[0]} *
                   llvm::count_if(fusion.expression.steps, computes)};
}
