//===- Weights.cpp - Weights that a matmul widens as it reads -------------===//

#include "Kernels/Matmul/Weights.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using llvm::ArrayRef;
using enum ElementType;

static constexpr uint32_t kNibblesPerWord = 8;

const char *WeightFormat::whyInvalid(uint32_t line, uint32_t alignment) const {
  if (!isPowerOfTwoUpTo(line, kMaxGroup) ||
      !isPowerOfTwoUpTo(alignment, line) || line * bits() > 8 * kReadSlack)
    return "a line of weights and its alignment must be small powers of two";
  if (nibbles != Nibbles::None && ((stored != I8 && stored != U8) ||
                                   alignment < std::max(line, kNibblesPerWord)))
    return "nibbles hold bytes, in aligned lines of whole words";
  if (!dequantize.empty()) {
    if (const char *reason = dequantize.whyInvalid(ExpressionUse::Modifier))
      return reason;
    const Step &first = dequantize.steps.front();
    auto isSource = [](const Step &step) {
      return step.kind == Step::Kind::Source;
    };
    if (!isSource(first) || llvm::count_if(dequantize.steps, isSource) > 1 ||
        dequantize.widestBytes() > 4 ||
        (first.type != stored &&
         !(llvm::is_contained({I8, U8, F8E4M3, F8E5M2}, stored) &&
           llvm::is_contained({F16, BF16, F32}, first.type))))
      return "dequantisation starts from the weight, or from a float that "
             "holds it";
  }
  return isFloat(operandType()) ? nullptr : "weights must become floats";
}

std::vector<WeightFormat> WeightFormat::variants() {
  Expression scaled = *Expression::parse(
      "source f16; load i8 splat 32 rank 2; cast f16 %1; sub f16 %0 %2; "
      "load f16 run 4 rank 2; mul f16 %3 %4");
  return {{I8, Nibbles::Signed, scaled},
          {U8, Nibbles::None, scaled},
          {F8E4M3, Nibbles::None, scaled},
          {I8, Nibbles::Unsigned,
           *Expression::parse("source i8; cast f32 %0; load f32 splat 16 rank "
                              "2; mul f32 %1 %2; cast f16 %3")}};
}

static llvm::SmallVector<uint32_t> packedStepsOf(const WeightFormat &format,
                                                 const Builder &k, Line line) {
  using enum ElementwiseOp;
  ArrayRef<Step> steps = format.dequantize.steps;
  if (steps.empty() || steps[0].type != F16 || byteSize(format.stored) != 1 ||
      !k.features().half || line.length < 4)
    return {};
  llvm::SmallVector<uint32_t> chain{0};
  for (auto [index, step] : llvm::enumerate(steps)) {
    if (llvm::none_of(step.operands, [&](uint32_t operand) {
          return llvm::is_contained(chain, operand);
        }))
      continue;
    if (!llvm::is_contained({Add, Sub, Mul}, step.op))
      return {};
    chain.push_back(index);
  }
  return chain.back() + 1 == steps.size() ? chain
                                          : llvm::SmallVector<uint32_t>();
}

Dequantizer::Dequantizer(Builder &k, const WeightFormat &format,
                         ArrayRef<Value> constants, uint32_t buffer, Line line)
    : k(k), format(format),
      evaluator{k, format.dequantize, constants, buffer + 1},
      input(k, buffer, format.nibbles == Nibbles::None ? format.stored : I32),
      line(line), storedLine(format.nibbles == Nibbles::None
                                 ? line
                                 : Line{line.length / kNibblesPerWord}),
      packedSteps(packedStepsOf(format, k, line)) {}

uint32_t Dequantizer::fetchedWords() const {
  return input.fetchedWords(storedLine) + evaluator.fetchedWords(line);
}

Values Dequantizer::fetch(Value first) const {
  Values fetched = input.fetch(storedIndex(first), storedLine);
  fetched.append(evaluator.fetch({first, line}));
  return fetched;
}

Values Dequantizer::storedWords(ArrayRef<Value> fetched, Value first) const {
  return input.align(fetched.take_front(input.fetchedWords(storedLine)),
                     storedIndex(first), storedLine);
}

/// What is added to a stored integer to make it unsigned.
static int biasOf(const WeightFormat &format) {
  if (format.nibbles != Nibbles::None)
    return format.nibbles == Nibbles::Signed ? 8 : 0;
  return format.stored == I8 ? 128 : 0;
}

Values Dequantizer::source(ArrayRef<Value> words) const {
  bool isPacked = format.nibbles != Nibbles::None,
       widens = isFloat(*format.dequantize.sourceType());
  if (isFloat(format.stored) || (!isPacked && !widens))
    return decode(format.stored, words, line.length);
  int bias = biasOf(format);
  Values numbers;
  for (uint32_t i = 0; i < line.length; ++i) {
    Value bits =
        isPacked ? (words[i / 8] >> (i % 8 / 2 * 4 + i % 2 * 16)) & 0xf
                 : ((words[i / 4] ^ bias * 0x01010101u) >> (i % 4 * 8)) & 0xff;
    // Below 2^23's exponent, bits count units. A conversion would be slower.
    numbers.push_back(widens ? (bits | 0x4b000000).as(Type::F32) -
                                   (0x1p23f + static_cast<float>(bias))
                             : bits.as(Type::I32) - bias);
  }
  return numbers;
}

Values Dequantizer::sourceHalves(ArrayRef<Value> words) const {
  Values pairs;
  if (isFloat(format.stored)) {
    pairs = stagedHalves(format.stored, words, /*inOrder=*/true);
    for (Value &pair : pairs)
      if (int exponent = std::ilogb(stagingScale(format.stored, k.features())))
        pair = scaleHalves(pair, exponent);
    return pairs;
  }
  // In an f16 from 1024 on, bit 0 counts units, and from 64 on bit 4 does.
  constexpr uint32_t kBoth = 0x10001, kSign = 0x8000;
  uint32_t bias = biasOf(format);
  auto add = [&](Value bits, uint32_t shift) {
    uint32_t power = shift ? 0x5400 : 0x6400;
    pairs.push_back(addHalves(bits | power * kBoth,
                              k.u32((kSign | power | bias << shift) * kBoth)));
  };
  for (Value word : words) {
    if (format.nibbles != Nibbles::None) {
      for (Value part : {word, word >> 8})
        for (uint32_t shift : {0, 4})
          add(part & (0xf << shift) * kBoth, shift);
      continue;
    }
    Value bytes = word ^ bias * 0x01010101u;
    for (Value part : {bytes, bytes >> 16})
      add((part & 0xff) | ((part & 0xff00) << 8), 0);
  }
  return pairs;
}

Values Dequantizer::evaluate(ArrayRef<Value> fetched, Value first,
                             size_t last) const {
  Portion portion{.firsts = first, .line = line, .exact = true};
  Values numbers = source(storedWords(fetched, first)),
         loaded = evaluator.decodeFetched(
             portion, fetched.drop_front(input.fetchedWords(storedLine)));
  portion.source = numbers;
  portion.loaded = loaded;
  Expression prefix{
      ArrayRef(format.dequantize.steps).take_front(last + 1).vec()};
  return Evaluator{k, prefix, evaluator.constants, evaluator.firstBuffer}
      .evaluate(portion);
}

Values Dequantizer::words(ArrayRef<Value> fetched, Value first) const {
  ArrayRef<Step> steps = format.dequantize.steps;
  if (steps.empty())
    return storedWords(fetched, first);
  if (packedSteps.empty())
    return encode(format.operandType(),
                  evaluate(fetched, first, steps.size() - 1));

  std::vector<Values> results(steps.size());
  results[0] = sourceHalves(storedWords(fetched, first));
  for (uint32_t index : llvm::drop_begin(packedSteps)) {
    const Step &step = steps[index];
    for (uint32_t operand : step.operands)
      if (results[operand].empty())
        results[operand] = encode(F16, evaluate(fetched, first, operand));
    for (auto [a, b] :
         llvm::zip_equal(results[step.operands[0]], results[step.operands[1]]))
      results[index].push_back(step.op == ElementwiseOp::Mul
                                   ? mulHalves(a, b)
                                   : addHalves(a, step.op == ElementwiseOp::Sub
                                                      ? b ^ 0x80008000
                                                      : b));
  }
  return results.back();
}

Values Dequantizer::values(ArrayRef<Value> fetched, Value first) const {
  return decodeUnscaled(format.operandType(), words(fetched, first),
                        line.length);
}

float Dequantizer::scale() const {
  return decodingScale(format.operandType(), k.features());
}
