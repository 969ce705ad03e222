//===- Map.cpp - Kernels that compute each line by itself -----------------===//

#include "Kernels/Common/Map.h"

using namespace tosagpu;
using namespace tosagpu::ir;

void tosagpu::mapLines(
    Builder &k, const Mapping &mapping, Value count,
    llvm::function_ref<Values(Value)> compute,
    llvm::function_ref<void(Value, llvm::ArrayRef<Value>)> store) {
  Value lines = divideCeil(count, mapping.line);
  Value start =
      k.workgroupId() * (mapping.workgroup * mapping.unroll) + k.threadId();

  // Every load comes before the first store, and none is behind a branch, so
  // that they are all in flight together. Spare threads repeat the last line.
  std::vector<Values> results;
  results.reserve(mapping.unroll);
  for (uint32_t i = 0; i < mapping.unroll; ++i)
    results.push_back(
        compute(min(start + i * mapping.workgroup, lines - 1) * mapping.line));

  for (uint32_t i = 0; i < mapping.unroll; ++i) {
    Value line = start + i * mapping.workgroup;
    k.when(line < lines, [&] { store(line * mapping.line, results[i]); });
  }
}

void tosagpu::mapLines(Builder &k, const Mapping &mapping, Value count,
                       const Output &output,
                       llvm::function_ref<Values(Value)> compute) {
  mapLines(k, mapping, count, compute,
           [&](Value first, llvm::ArrayRef<Value> words) {
             if (mapping.tail == Boundary::Masked)
               output.storeClipped(first, {mapping.line}, words, count - first);
             else
               output.storeWords(first, {mapping.line}, words);
           });
}

Values tosagpu::unflatten(Value index, llvm::ArrayRef<Value> extents) {
  Values coordinates;
  for (Value extent : extents) {
    Value rest = index / extent;
    coordinates.push_back(index - rest * extent);
    index = rest;
  }
  coordinates.push_back(index);
  return coordinates;
}

std::pair<Value, Value> tosagpu::inBands(Value index, Value rows, Value columns,
                                         uint32_t bandRows) {
  Values inBand = unflatten(index, {columns * bandRows});
  Value first = inBand[1] * bandRows;
  Values tile = unflatten(inBand[0], {min(rows - first, bandRows)});
  return {first + tile[0], tile[1]};
}

Value tosagpu::offsetOf(llvm::ArrayRef<Value> coordinates,
                        llvm::ArrayRef<Value> strides) {
  Value offset = coordinates[0].builder().u32(0);
  for (auto [coordinate, stride] : llvm::zip_equal(coordinates, strides))
    offset = offset + coordinate * stride;
  return offset;
}

Value tosagpu::follow(llvm::ArrayRef<Value> walk, Value index) {
  size_t rank = walk.size() / 2;
  return walk.back() + offsetOf(unflatten(index, walk.take_front(rank - 1)),
                                walk.slice(rank - 1, rank));
}
