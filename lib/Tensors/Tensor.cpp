//===- Tensor.cpp - A tensor in the host's memory -------------------------===//

#include "Tensors/Tensor.h"

#include "Support/Failure.h"
#include "Tensors/Elements.h"

#include <cmath>

using namespace tosagpu;
using llvm::Expected;
using llvm::MemoryBuffer;

Expected<HostTensor> HostTensor::create(const TensorSpec &spec, Filler fill) {
  auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(spec.bytes());
  if (!buffer)
    return fail(FailureKind::System, "the host has no memory for a {0}",
                spec.str());
  if (llvm::Error error = fill(buffer->getBuffer()))
    return error;
  return HostTensor(spec, std::move(buffer), 0);
}

Expected<HostTensor> HostTensor::adopt(const TensorSpec &spec,
                                       std::unique_ptr<MemoryBuffer> buffer,
                                       size_t offset) {
  assert(offset + spec.bytes() <= buffer->getBufferSize() && "too few bytes");
  HostTensor tensor(spec, std::move(buffer), offset);
  if (spec.type != ElementType::Bool ||
      llvm::all_of(tensor.bytes(), [](uint8_t byte) { return byte <= 1; }))
    return tensor;
  return create(spec, [&](llvm::MutableArrayRef<char> bytes) {
    llvm::transform(tensor.bytes(), bytes.begin(),
                    [](char byte) { return byte != 0; });
    return llvm::Error::success();
  });
}

std::string tosagpu::coordinatesOf(int64_t index,
                                   llvm::ArrayRef<int64_t> shape) {
  Shape coordinates(shape.size());
  for (size_t axis = shape.size(); axis-- > 0; index /= shape[axis])
    coordinates[axis] = index % shape[axis];
  return llvm::formatv(
      "[{0}]", llvm::make_range(coordinates.begin(), coordinates.end()));
}

Tolerance Tolerance::defaultFor(ElementType type) {
  switch (type) {
  case ElementType::F32:
    return {1e-4, 1e-4};
  case ElementType::F16:
    return {1e-3, 1e-3};
  case ElementType::BF16:
    return {1e-2, 1e-2};
  default:
    return {};
  }
}

/// How far `actual` lies outside the tolerance: positive for a mismatch.
static double excess(ElementType type, const char *actual, const char *expected,
                     Tolerance tolerance) {
  if (!isFloat(type)) {
    int64_t a = loadInteger(type, actual), b = loadInteger(type, expected);
    // Subtracting first keeps apart what a double could not.
    return static_cast<double>(static_cast<uint64_t>(std::max(a, b)) -
                               static_cast<uint64_t>(std::min(a, b)));
  }
  double a = loadFloat(type, actual), b = loadFloat(type, expected);
  if (std::isfinite(a) && std::isfinite(b))
    return std::abs(a - b) -
           (tolerance.absolute + tolerance.relative * std::abs(b));
  return a == b || (std::isnan(a) && std::isnan(b)) ? 0 : INFINITY;
}

llvm::Error tosagpu::compare(const HostTensor &actual,
                             const HostTensor &expected, Tolerance tolerance) {
  const TensorSpec &spec = actual.spec();
  assert(spec == expected.spec() && "comparing unlike tensors");
  if (actual.bytes() == expected.bytes())
    return llvm::Error::success();

  int64_t mismatches = 0, first = 0, worst = 0;
  double worstExcess = 0;
  for (int64_t index = 0, count = spec.elements(); index < count; ++index) {
    double amount = excess(spec.type, actual.element(index),
                           expected.element(index), tolerance);
    if (amount > 0 && mismatches++ == 0)
      first = index;
    if (amount > worstExcess)
      std::tie(worst, worstExcess) = std::pair(index, amount);
  }
  if (!mismatches)
    return llvm::Error::success();

  auto describe = [&](int64_t index) -> std::string {
    return llvm::formatv("at {0}: got {1}, expected {2}",
                         coordinatesOf(index, spec.shape),
                         formatElement(spec.type, actual.element(index)),
                         formatElement(spec.type, expected.element(index)));
  };
  std::string bound;
  if (isFloat(spec.type))
    bound = llvm::formatv(" by more than {0} + {1} * |expected|",
                          llvm::format("%g", tolerance.absolute),
                          llvm::format("%g", tolerance.relative));
  return fail(FailureKind::Mismatch,
              "{0} of {1} elements differ{2}\n  first {3}\n  worst {4}",
              mismatches, spec.elements(), bound, describe(first),
              describe(worst));
}
