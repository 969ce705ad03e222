//===- Tensor.cpp - Rules for matmuls, windows, FFTs and RESIZE -----------===//

#include "Import/Rules/Check.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::tosa;
using namespace tosagpu;

/// Bounds window attributes, padded extents and the cells of a window, so that
/// a sum of two coordinates fits a signed 32-bit integer.
constexpr int64_t kMaxCoordinate = (int64_t{1} << 30) - 1;

static bool checkCoordinates(Check &check, ArrayRef<int64_t> values,
                             StringRef role) {
  auto fits = [](int64_t value) {
    return value >= -kMaxCoordinate && value <= kMaxCoordinate;
  };
  return check.supported(llvm::all_of(values, fits), "has ", role, " ",
                         Listed{values}, ", past the limit of ",
                         kMaxCoordinate);
}

static bool isFloat8(Type type) { return type.isFloat() && widthOf(type) == 8; }

/// `sum` can hold sums of `input` values or of their products. This admits more
/// than TOSA's tables, as exporters do.
static bool checkAccumulatorType(Check &check, Type input, Type sum,
                                 StringRef role) {
  bool wider =
      sum.isFloat() == input.isFloat() && widthOf(sum) > widthOf(input);
  bool same = sum == input && widthOf(sum) >= (sum.isFloat() ? 16 : 32);
  return check.that(wider || same, "expects ", role, " to hold sums of ", input,
                    ", but got ", sum);
}

/// As in PyTorch, a result may also have the type of narrow integer operands.
static bool checkSums(Check &check, Type input, Type result) {
  return (result == input && (input.isInteger(8) || input.isInteger(16))) ||
         checkAccumulatorType(check, input, result, "the result");
}

static bool checkMatMul(Check &check, MatMulOp op) {
  ArrayRef<int64_t> a = shapeOf(op.getA());
  ArrayRef<int64_t> b = shapeOf(op.getB());
  Type element = elementOf(op.getA());
  bool bothFloat8 = isFloat8(element) && isFloat8(elementOf(op.getB()));
  return check.domain(op.getA(), "a", Domain::Number) &&
         (bothFloat8 || check.element(op.getB(), "b", element)) &&
         check.that(a[0] == b[0] && a[2] == b[1],
                    "expects shapes [N, H, C] and [N, C, W], but got ",
                    Listed{a}, " and ", Listed{b}) &&
         check.zeroPoint(op.getAZp(), "a_zp", op.getA()) &&
         check.zeroPoint(op.getBZp(), "b_zp", op.getB()) &&
         checkSums(check, element, elementOf(op.getOutput())) &&
         check.yields({a[0], a[1], b[2]});
}

//===----------------------------------------------------------------------===//
// Windows
//===----------------------------------------------------------------------===//

namespace {

/// One entry for each spatial axis, and two for each in `pad`.
struct Window {
  ArrayRef<int64_t> kernel, stride, dilation, pad;
};

} // namespace

/// The result has `channels` values for each position of `window` in `input`.
static bool yieldsWindows(Check &check, Value input, const Window &window,
                          int64_t channels) {
  if (!check.atLeast(window.kernel, "kernel", 1) ||
      !check.atLeast(window.stride, "stride", 1) ||
      !check.atLeast(window.dilation, "dilation", 1) ||
      !check.atLeast(window.pad, "pad", 0) ||
      !checkCoordinates(check, window.kernel, "kernel") ||
      !checkCoordinates(check, window.stride, "stride") ||
      !checkCoordinates(check, window.dilation, "dilation") ||
      !checkCoordinates(check, window.pad, "pad"))
    return false;

  Shape shape(shapeOf(input));
  for (auto [i, stride] : llvm::enumerate(window.stride)) {
    int64_t padded = shape[i + 1] + window.pad[2 * i] + window.pad[2 * i + 1];
    int64_t span = (window.kernel[i] - 1) * window.dilation[i] + 1;
    if (!check.that(span <= padded && (padded - span) % stride == 0,
                    "expects a window of ", span, " at stride ", stride,
                    " to end where axis ", i + 1,
                    " ends, but its padded extent is ", padded) ||
        !checkCoordinates(check, padded, "a padded extent of"))
      return false;
    shape[i + 1] = (padded - span) / stride + 1;
  }
  shape.back() = channels;
  return checkCoordinates(check, llvm::product_of(window.kernel),
                          "a window size of") &&
         check.yields(shape);
}

template <typename PoolOp> static bool checkPool(Check &check, PoolOp op) {
  ArrayRef<int64_t> kernel = op.getKernel();
  ArrayRef<int64_t> pad = op.getPad();
  return check.domain(op.getInput(), "the input", Domain::Number) &&
         check.element(op.getOutput(), "the result",
                       elementOf(op.getInput())) &&
         check.that(std::max(pad[0], pad[1]) < kernel[0] &&
                        std::max(pad[2], pad[3]) < kernel[1],
                    "expects pad to be smaller than the kernel ",
                    Listed{kernel}, ", but got ", Listed{pad}) &&
         yieldsWindows(check, op.getInput(),
                       {kernel, op.getStride(), {1, 1}, pad},
                       shapeOf(op.getInput()).back());
}

static bool checkAvgPool(Check &check, AvgPool2dOp op) {
  return checkPool(check, op) &&
         checkAccumulatorType(check, elementOf(op.getInput()), op.getAccType(),
                              "acc_type") &&
         check.zeroPoint(op.getInputZp(), "input_zp", op.getInput()) &&
         check.zeroPoint(op.getOutputZp(), "output_zp", op.getOutput());
}

template <typename ConvOp> static bool checkConvTypes(Check &check, ConvOp op) {
  Type input = elementOf(op.getInput());
  Type weight = elementOf(op.getWeight());
  Type output = elementOf(op.getOutput());
  if (!check.domain(op.getInput(), "the input", Domain::Number) ||
      !checkAccumulatorType(check, input, op.getAccType(), "acc_type") ||
      !checkSums(check, input, output) ||
      !check.element(op.getBias(), "the bias", output))
    return false;
  if (input.isFloat())
    return check.element(op.getWeight(), "the weight", input);
  // torch-mlir names TOSA's accumulator for i16, but keeps only its low bits.
  bool truncates =
      input.isInteger(16) && (output.isInteger(16) || output.isInteger(32));
  return check.domain(op.getWeight(), "the weight", Domain::Integer) &&
         check.that(widthOf(weight) <= widthOf(input),
                    "expects a weight no wider than ", input, ", but got ",
                    weight) &&
         (truncates ||
          check.element(op.getOutput(), "the result", op.getAccType())) &&
         (!weight.isInteger(4) ||
          check.constantWithin(op.getWeight(), "a 4-bit weight", -7, 7));
}

/// What all convolutions share. The channel counts are the weight's.
template <typename ConvOp>
static bool checkConvOperands(Check &check, ConvOp op, int64_t inputChannels,
                              int64_t outputChannels) {
  int64_t channels = shapeOf(op.getInput()).back();
  int64_t biases = shapeOf(op.getBias()).front();
  return checkConvTypes(check, op) &&
         check.zeroPoint(op.getInputZp(), "input_zp", op.getInput()) &&
         check.zeroPoint(op.getWeightZp(), "weight_zp", op.getWeight()) &&
         check.that(channels == inputChannels, "expects a weight for ",
                    channels, " input channels, but got one for ",
                    inputChannels) &&
         check.that(biases == outputChannels || biases == 1,
                    "expects a bias of 1 or ", outputChannels,
                    " elements, but got ", biases);
}

template <typename ConvOp> static bool checkConv(Check &check, ConvOp op) {
  ArrayRef<int64_t> weight = shapeOf(op.getWeight());
  return checkConvOperands(check, op, weight.back(), weight.front()) &&
         yieldsWindows(check, op.getInput(),
                       {weight.drop_front().drop_back(), op.getStride(),
                        op.getDilation(), op.getPad()},
                       weight.front());
}

static bool checkDepthwiseConv(Check &check, DepthwiseConv2DOp op) {
  ArrayRef<int64_t> weight = shapeOf(op.getWeight());
  int64_t channels = weight[2] * weight[3];
  return checkConvOperands(check, op, weight[2], channels) &&
         yieldsWindows(check, op.getInput(),
                       {weight.take_front(2), op.getStride(), op.getDilation(),
                        op.getPad()},
                       channels);
}

static bool checkTransposeConv(Check &check, TransposeConv2DOp op) {
  ArrayRef<int64_t> weight = shapeOf(op.getWeight());
  if (!checkConvOperands(check, op, weight.back(), weight.front()) ||
      !check.atLeast(op.getStride(), "stride", 1) ||
      !checkCoordinates(check, op.getStride(), "stride") ||
      !checkCoordinates(check, op.getOutPad(), "out_pad"))
    return false;

  Shape shape(shapeOf(op.getInput()));
  for (auto [i, stride] : llvm::enumerate(op.getStride())) {
    ArrayRef<int64_t> pad = op.getOutPad().slice(2 * i, 2);
    int64_t kernel = weight[i + 1];
    int64_t full = (shape[i + 1] - 1) * stride + kernel;
    shape[i + 1] = full + pad[0] + pad[1];
    if (!check.atLeast(pad, "out_pad", 1 - kernel) ||
        !checkCoordinates(check, full + std::abs(pad[0]) + std::abs(pad[1]),
                          "a padded extent of"))
      return false;
  }
  shape.back() = weight.front();
  return check.atLeast({shape[1], shape[2]}, "the result's height and width",
                       1) &&
         check.yields(shape);
}

//===----------------------------------------------------------------------===//
// FFTs and RESIZE
//===----------------------------------------------------------------------===//

static bool checkFft(Check &check, Operation *op) {
  Value input = op->getOperand(0);
  Shape shape(shapeOf(input));
  if (!check.domain(input, "the input", Domain::Float) ||
      !check.that(llvm::isPowerOf2_64(shape[1]) &&
                      llvm::isPowerOf2_64(shape[2]),
                  "expects height and width to be powers of two, but got ",
                  shape[1], " and ", shape[2]))
    return false;
  if (isa<RFFT2dOp>(op))
    shape[2] = shape[2] / 2 + 1;
  else if (!check.inferLike(op->getOperand(1), "input_imag", input.getType()))
    return false;
  auto type = RankedTensorType::get(shape, elementOf(input));
  return check.inferLike(op->getResult(0), "output_real", type) &&
         check.inferLike(op->getResult(1), "output_imag", type);
}

static bool checkResizeTypes(Check &check, ResizeOp op) {
  Type input = elementOf(op.getInput());
  Type output = elementOf(op.getOutput());
  if (op.getMode() != ResizeMode::BILINEAR || input.isFloat())
    return check.element(op.getOutput(), "the result", input);
  // The result stays scaled by both numerators, of up to 11 bits each.
  unsigned width = widthOf(input) + 22;
  return check.domain(op.getInput(), "the input", Domain::Integer) &&
         check.that(output.isInteger() && widthOf(output) >= width,
                    "expects the result to hold integers of at least ", width,
                    " bits, but got ", output);
}

static bool checkResize(Check &check, ResizeOp op) {
  constexpr int64_t kMaxExtent = 16383;
  constexpr int64_t kMaxNumerator = 2048;
  auto within = [&](int64_t value, StringRef role, int64_t least,
                    int64_t most) {
    return check.that(value >= least && value <= most, "expects ", role,
                      " to lie from ", least, " to ", most, ", but got ",
                      value);
  };

  Shape shape(shapeOf(op.getInput()));
  Shape scale = extentsOf(op.getScale());
  for (size_t i : {0, 1}) {
    int64_t &extent = shape[i + 1];
    int64_t n = scale[2 * i];
    int64_t d = scale[2 * i + 1];
    int64_t offset = extentsOf(op.getOffset())[i];
    int64_t border = extentsOf(op.getBorder())[i];
    if (!within(extent, "the input's height and width", 1, kMaxExtent) ||
        !within(n, "the scale's numerator", 1, kMaxNumerator) ||
        !within(d, "the scale's denominator", 1, 16 * n - 1) ||
        !within(offset, "the offset", -n, 16 * n - 1) ||
        !within(border, "the border", -16 * n, n - 1))
      return false;
    int64_t scaled = (extent - 1) * n - offset + border;
    if (!check.that(scaled % d == 0, "expects the scaled extent of axis ",
                    i + 1, " to be a multiple of ", d, ", but got ", scaled))
      return false;
    extent = scaled / d + 1;
    if (!within(extent, "the result's height and width", 1, kMaxExtent))
      return false;
  }
  return checkResizeTypes(check, op) && check.yields(shape);
}

void tosagpu::populateTensorRules(RuleSet &rules) {
  rules.add<MatMulOp>(checkMatMul);
  rules.add<MaxPool2dOp>(checkPool<MaxPool2dOp>);
  rules.add<AvgPool2dOp>(checkAvgPool);
  rules.add<Conv2DOp>(checkConv<Conv2DOp>);
  rules.add<Conv3DOp>(checkConv<Conv3DOp>);
  rules.add<DepthwiseConv2DOp>(checkDepthwiseConv);
  rules.add<TransposeConv2DOp>(checkTransposeConv);
  rules.add<FFT2dOp, RFFT2dOp>(checkFft);
  rules.add<ResizeOp>(checkResize);
}
