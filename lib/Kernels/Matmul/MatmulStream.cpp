//===- MatmulStream.cpp - Products with few rows --------------------------===//

#include "Kernels/Matmul/MatmulStream.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Common/ThreadGroup.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *MatmulStreamKey::flaw() const {
  if (!isFloat(rhs) || !isFloat(output))
    return "a streamed product takes floats";
  if (rows < 1 || rows > kMaxRows || !isPowerOfTwoUpTo(team, workgroup) ||
      team < line)
    return "rows must be 1 to 8, and the team a power of two between line and "
           "workgroup";
  if (const char *reason = flawInLines(depth, lhsAlignment, workgroup, 4))
    return reason;
  return flawInLines(line, alignment, workgroup, byteSize(rhs));
}

void MatmulStreamKey::build(Builder &k, const Constants<Value> &c,
                            const Output &out) const {
  Input left(k, 0, ElementType::F32), right(k, 1, rhs);
  Line columns{line, alignment};
  uint32_t width = columnsPerWorkgroup();
  Team threads{team, workgroup / team};
  Values at = unflatten(k.workgroupId(), {divideCeil(c.n, width), c.slices});
  Value origin = at[0] * width, slice = at[1], batch = min(at[2], c.batch - 1);
  Value offset = k.threadId() % threads.stride * line;
  Value column = min(origin + offset, (c.n - 1) / line * line);

  bool masked = boundary == Boundary::Masked;
  auto accumulate = [&](Value trip, Values sums) {
    Value first = ((slice * c.trips + trip) * team + threads.member(k)) * depth;
    // Past the end of k both factors become zero, as either could be a NaN.
    auto zeroOutside = [&](uint32_t d, Value value) {
      return masked ? select(first + d < c.k, value, 0) : value;
    };

    std::vector<Values> weights, inputs;
    for (uint32_t d = 0; d < depth; ++d) {
      Value step = masked ? min(first + d, c.k - 1) : first + d;
      weights.push_back(
          right.loadWords((batch * c.k + step) * c.n + column, columns));
    }
    Value step = masked ? min(first, (c.k - 1) / depth * depth) : first;
    for (uint32_t row = 0; row < rows; ++row)
      inputs.push_back(
          left.load((batch * rows + row) * c.k + step, {depth, lhsAlignment}));

    for (uint32_t d = 0; d < depth; ++d) {
      for (Value &word : weights[d])
        word = zeroOutside(d, word);
      Values decoded = decodeUnscaled(rhs, weights[d], line);
      for (uint32_t row = 0; row < rows; ++row) {
        Value input = zeroOutside(d, inputs[row][d]);
        for (uint32_t i = 0; i < line; ++i)
          sums[row * line + i] =
              mulAdd(input, decoded[i], sums[row * line + i]);
      }
    }
    return sums;
  };
  Values sums = k.fold(c.trips, Values(rows * line, k.f32(0)), accumulate);

  // A row at a time, the members lay their sums side by side, and one thread
  // per column adds them in order.
  Shared parts = k.shared(team * width);
  Value mine = k.threadId();
  for (uint32_t row = 0; row < rows; ++row) {
    if (row > 0)
      k.barrier();
    for (uint32_t i = 0; i < line; ++i)
      k.store(parts, threads.member(k) * width + offset + i,
              {sums[row * line + i].as(Type::U32)});
    k.barrier();

    k.when((mine < width) & (origin + mine < c.n) & (at[2] < c.batch), [&] {
      auto add = [&](Value member, Values total) {
        return Values{total[0] +
                      k.load(parts, member * width + mine)[0].as(Type::F32)};
      };
      Value total = k.fold(k.u32(team), {k.f32(0)}, add, Unroll::Yes)[0];
      out.store(((batch * c.slices + slice) * rows + row) * c.n + origin + mine,
                total * decodingScale(rhs, k.features()));
    });
  }
}

std::vector<MatmulStreamKey> MatmulStreamKey::variants() {
  using enum ElementType;
  std::vector<MatmulStreamKey> keys;
  for (ElementType rhs : {F32, F16, BF16, F8E4M3, F8E5M2}) {
    for (ElementType output : {F32, F16}) {
      keys.push_back({rhs, output, 1, 4, 1, 4, 1, 8, 128, Boundary::Masked});
      keys.push_back(
          {rhs, output, kMaxRows, 4, 4, 4, 4, 8, 128, Boundary::Unchecked});
    }
  }
  return keys;
}
