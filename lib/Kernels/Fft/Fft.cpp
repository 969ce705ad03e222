//===- Fft.cpp - One pass of a Fourier transform --------------------------===//

#include "Kernels/Fft/Fft.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Common/Math.h"
#include "Kernels/Planner.h"

#include <numbers>

using namespace tosagpu;
using namespace tosagpu::ir;

const char *FftKey::whyInvalid() const {
  if (!isPowerOfTwoUpTo(radix, kMaxRadix) ||
      !isPowerOfTwoUpTo(workgroup, kMaxWorkgroup))
    return "radix and workgroup must be small powers of two";
  return nullptr;
}

namespace {

struct Complex {
  Value re, im;

  Complex operator+(Complex z) const { return {re + z.re, im + z.im}; }
  Complex operator-(Complex z) const { return {re - z.re, im - z.im}; }
  Complex twiddled(Operand cosine, Operand sine) const {
    return {mulAdd(re, cosine, im * sine), mulAdd(im, cosine, -re * sine)};
  }
};

} // namespace

/// z * e^(-2 pi i * step / steps), for less than half a turn.
static Complex twiddle(Complex z, size_t step, size_t steps) {
  if (step == 0)
    return z;
  if (step * 4 == steps)
    return {z.im, -z.re};
  double angle = 2 * std::numbers::pi * static_cast<double>(step) /
                 static_cast<double>(steps);
  return z.twiddled(std::cos(angle), std::sin(angle));
}

static std::vector<Complex> butterfly(const std::vector<Complex> &points) {
  if (points.size() == 1)
    return points;
  std::array<std::vector<Complex>, 2> byParity;
  for (auto [i, point] : llvm::enumerate(points))
    byParity[i % 2].push_back(point);
  std::vector<Complex> even = butterfly(byParity[0]);
  std::vector<Complex> odd = butterfly(byParity[1]);

  std::vector<Complex> spectrum(points.size());
  for (size_t i = 0; i < even.size(); ++i) {
    Complex twiddled = twiddle(odd[i], i, points.size());
    spectrum[i] = even[i] + twiddled;
    spectrum[i + even.size()] = even[i] - twiddled;
  }
  return spectrum;
}

void FftKey::build(Builder &k, const Constants<Value> &c) const {
  constexpr ElementType kType = ElementType::F32;
  Value butterflies = c.length / radix;
  Values at = unflatten(k.workgroupId() * workgroup + k.threadId(),
                        {c.inner, butterflies});
  Value lane = at[0], mine = at[1], batch = at[2];
  Value frequency = mine % c.span;

  auto load = [&](uint32_t i) {
    Value index = (batch * c.length + mine + i * butterflies) * c.inner + lane;
    Complex point{Input(k, 0, kType).load(index), k.f32(0)};
    if (input != FftInput::Real)
      point.im = Input(k, 1, kType).load(index);
    if (input != FftInput::Spectra || i == 0)
      return point;
    // Each angle comes from an exact integer, so errors do not add up.
    Value step = (1u << 31) / (c.span * (radix / 2));
    auto [cosine, sine] = math::unitCircle(frequency * step * i);
    return point.twiddled(cosine, sine);
  };
  auto store = [&](uint32_t i, Complex point) {
    Value place = (mine - frequency) * radix + i * c.span + frequency;
    Value index = (batch * c.kept + place) * c.inner + lane;
    k.when(place < c.kept, [&] {
      Output(k, buffers().reads, kType).store(index, point.re);
      Output(k, buffers().reads + 1, kType).store(index, point.im);
    });
  };

  k.when(batch < c.outer, [&] {
    std::vector<Complex> points(radix);
    for (uint32_t i = 0; i < radix; ++i)
      points[i] = load(i);
    points = butterfly(points);
    for (uint32_t i = 0; i < radix; ++i)
      store(i, points[i]);
  });
}

std::vector<FftKey> FftKey::variants() {
  std::vector<FftKey> keys;
  for (FftInput input : everyValue<FftInput>())
    for (uint32_t radix = 1; radix <= kMaxRadix; radix *= 2)
      keys.push_back({input, radix});
  return keys;
}

namespace {
struct Pass {
  uint32_t radix;
  FftKey::Constants<uint32_t> constants;
};
} // namespace

/// Appends the fewest passes that transform the middle axis of [outer, length,
/// inner], with radices as even as they can be.
static void addPasses(std::vector<Pass> &passes, uint32_t outer,
                      uint32_t length, uint32_t inner, uint32_t kept) {
  for (uint32_t span = 1; span < length;) {
    int64_t bits = llvm::Log2_32(length / span);
    int64_t passesLeft = ceilDiv(bits, llvm::Log2_32(FftKey::kMaxRadix));
    uint32_t radix = 1u << ceilDiv(bits, passesLeft);
    passes.push_back(
        {radix, {outer, length, inner, span, passesLeft == 1 ? kept : length}});
    span *= radix;
  }
}

Candidates tosagpu::fftCandidates(Planner &planner, const ComplexTensor &input,
                                  const ComplexTensor &result) {
  auto batch = u32(input.real.shape[0]), height = u32(input.real.shape[1]);
  auto width = u32(input.real.shape[2]), columns = u32(result.real.shape[2]);
  std::vector<Pass> passes;
  addPasses(passes, batch * height, width, 1, columns);
  addPasses(passes, batch, height, columns, height);
  // The transform of one sample is a copy.
  if (passes.empty())
    passes.push_back({1, {batch, 1, 1, 1, 1}});

  Candidate all;
  ComplexTensor from = input;
  for (const Pass &pass : passes) {
    const auto &[radix, c] = pass;
    ComplexTensor to = result;
    if (&pass != &passes.back()) {
      TensorSpec scratch{{c.outer, c.kept, c.inner}, ElementType::F32};
      to = {planner.add(scratch), planner.add(scratch)};
    }

    FftKey key{FftInput::Real, radix, planner.workgroupSize()};
    llvm::SmallVector<Tensor> operands{from.real};
    if (from.imaginary) {
      key.input = c.span == 1 ? FftInput::Complex : FftInput::Spectra;
      operands.push_back(*from.imaginary);
    }
    operands.append({to.real, *to.imaginary});
    int64_t points = from.real.elements();
    all = all + planner.launch(
                    key, c, ceilDiv(points / radix, key.workgroup), operands,
                    {.flops = uint64_t{5} * points * llvm::Log2_32(radix)});
    from = to;
  }
  return {all};
}
