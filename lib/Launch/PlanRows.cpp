//===- PlanRows.cpp - Launching pad, gather and scatter -------------------===//

#include "Launch/Plans.h"

using namespace tosagpu;

/// The most rows that an aligned line touches.
static uint32_t piecesOf(uint32_t line, int64_t columns) {
  int64_t latestStart = columns - alignmentOf(columns, line);
  return ceilDiv(latestStart + line, columns);
}

/// Each row that a line touches costs a load, so short rows get short lines. A
/// thread still writes a whole word.
static uint32_t splicedLine(ElementType type, int64_t columns) {
  uint32_t line = Vectorization().within(16, type).length();
  while (line * byteSize(type) > 4 && piecesOf(line, columns) > 2)
    line /= 2;
  return line;
}

bool tosagpu::planPad(Planner &planner, const Tensor &input,
                      const Tensor &filler, const Tensor &result,
                      llvm::ArrayRef<int64_t> before) {
  // An axis without padding merges into the next one outside it.
  auto count = u32(result.elements());
  PadKey::Constants<uint32_t> constants{count, {1}, {1}, {0}};
  for (size_t axis = input.shape.size(); axis-- > 0;) {
    if (constants.input.back() != constants.output.back()) {
      constants.input.push_back(1);
      constants.output.push_back(1);
      constants.before.push_back(0);
    }
    constants.before.back() = before[axis] * constants.input.back();
    constants.input.back() *= input.shape[axis];
    constants.output.back() *= result.shape[axis];
  }

  PadKey key{input.asBits().type,
             static_cast<uint32_t>(constants.input.size())};
  uint32_t columns = constants.output[0], line = splicedLine(key.type, columns);
  Vectorization alignment = Vectorization().atMost(line).dividing(columns);
  alignment.dividing(constants.input[0]).dividing(constants.before[0]);
  key.splice = {piecesOf(line, columns), alignment.length()};
  key.mapping =
      mappingFor(count, line, byteSize(key.type), planner.workgroupSize());
  return planner.launch(
      key, constants, workgroupsFor(count, key.mapping),
      {input.asBits(), filler.asBits(), planner.resultAsBits(result)});
}

bool tosagpu::planGather(Planner &planner, const Tensor &table,
                         const Tensor &indices, const Tensor &result) {
  auto count = u32(result.elements());
  auto rows = u32(table.shape[1]), picks = u32(indices.shape[1]);
  auto channels = u32(table.shape[2]);

  GatherKey key{table.asBits().type, indices.asBits().type};
  uint32_t line = splicedLine(key.type, channels);
  key.splice = {piecesOf(line, channels), alignmentOf(channels, line)};
  key.mapping =
      mappingFor(count, line, byteSize(key.type), planner.workgroupSize());
  // A row waits for its index, so a thread keeps twice as much in flight once
  // there are threads to spare.
  if (ceilDiv(count, line * key.mapping.depth) > 4 * planner.busyThreads())
    key.mapping.depth *= 2;
  return planner.launch(key, {count, rows, picks, channels},
                        workgroupsFor(count, key.mapping),
                        {table.asBits(), indices, planner.resultAsBits(result)},
                        {.bytesMoved = 2 * result.bytes() + indices.bytes()});
}

bool tosagpu::planScatter(Planner &planner, const Tensor &table,
                          const Tensor &indices, const Tensor &input,
                          const Tensor &result) {
  auto count = u32(input.elements());
  auto rows = u32(table.shape[1]), picks = u32(indices.shape[1]);
  auto channels = u32(table.shape[2]);

  ScatterKey key{table.asBits().type, indices.asBits().type};
  uint32_t line =
      Vectorization().within(16, key.type).dividing(channels).length();
  key.mapping =
      mappingFor(count, line, byteSize(key.type), planner.workgroupSize());
  // The second launch is not `partial`: it overwrites some of what the first
  // wrote, and so must wait for it.
  return planMove(planner, table.shape, {table}, {result}) &&
         planner.launch(key, {count, rows, picks, channels},
                        workgroupsFor(count, key.mapping),
                        {input.asBits(), indices, result.asBits()},
                        {.bytesMoved = 2 * input.bytes() + indices.bytes()});
}
