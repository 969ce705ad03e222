//===- RowShare.cpp - A thread's share of a row ---------------------------===//

#include "Kernels/Common/RowShare.h"

using namespace tosagpu;
using namespace tosagpu::ir;

RowShare::RowShare(Builder &k, ThreadGroup group, Line line, Value length,
                   Value origin, uint32_t count, uint32_t ragged)
    : k(k), group(group), line(line), length(length), whole(count - ragged) {
  for (uint32_t i = 0; i < count; ++i)
    columns.push_back(origin +
                      (i * group.size + group.member(k)) * line.length);
}

Values RowShare::firsts(Value row) const {
  Value last = (length - 1) / line.length * line.length;
  Values firsts;
  for (auto [i, column] : llvm::enumerate(columns))
    firsts.push_back(row * length + (i < whole ? column : min(column, last)));
  return firsts;
}

Values RowShare::masked(llvm::ArrayRef<Value> values, Value filler) const {
  Values kept(values);
  for (size_t i = size_t{whole} * line.length; i < kept.size(); ++i) {
    Value column = columns[i / line.length] +
                   (line.alignment < line.length ? i % line.length : 0);
    kept[i] = select(column < length, kept[i], filler);
  }
  return kept;
}

Values RowShare::absorb(const Monoid &monoid, Values state,
                        llvm::ArrayRef<Value> values) const {
  for (Value value : masked(values, monoid.identity(k)[0]))
    state = monoid.combine(state, value);
  return state;
}
