//===- Weights.h - Weights that a matmul widens as it reads -----*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_WEIGHTS_H
#define TOSAGPU_KERNELS_MATMUL_WEIGHTS_H

#include "Kernels/Common/Evaluator.h"
#include "Kernels/Common/Fusion.h"

namespace tosagpu {

/// Whether bytes are packed to four bits, and what those hold. Element 2i of a
/// word is at bit 4i, and element 2i + 1 at bit 16 + 4i, so that one mask gives
/// a pair of f16. Signed numbers are stored plus 8.
enum class Nibbles : uint8_t { None, Signed, Unsigned };

/// How the rhs of a matmul is stored, and dequantised.
struct WeightFormat {
  ElementType stored = ElementType::F32;
  Nibbles nibbles = Nibbles::None;
  /// From a stored weight to the matmul's operand; empty if it is that already.
  /// The source may be a float that holds each stored byte exactly. Loads, as
  /// of scales, are addressed by the weight's flat index.
  Expression dequantize;

  void fields(auto &visit, ElementType usual) {
    visit("stored", stored, usual);
    visit("nibbles", nibbles, Nibbles::None);
    visit("dequantize", dequantize, Expression());
  }

  ElementType operandType() const {
    return dequantize.empty() ? stored : dequantize.resultType();
  }
  uint32_t bits() const {
    return nibbles == Nibbles::None ? 8 * byteSize(stored) : 4;
  }
  /// The weights come first.
  uint32_t bufferCount() const { return 1 + dequantize.bufferCount(); }
  /// For a kernel that reads lines of this length and alignment.
  const char *whyInvalid(uint32_t line, uint32_t alignment) const;
  /// Those that are not plain.
  static std::vector<WeightFormat> variants();

  bool operator==(const WeightFormat &) const = default;
};

/// The dense matrices of a matmul's rhs, as a kernel will find them.
struct Weights {
  WeightFormat format;
  /// Whether they are [n, k].
  bool transposed = false;
  ConstantList<uint32_t> constants;
  llvm::SmallVector<Tensor> inputs;
  /// The launches that pack them, which run on loading.
  Candidate preparation;
};

/// Reads lines of weights. Each step of the dequantisation rounds as it would
/// in a kernel of its own.
class Dequantizer {
public:
  Dequantizer(ir::Builder &k, const WeightFormat &format,
              llvm::ArrayRef<ir::Value> constants, uint32_t buffer, Line line);

  /// As Input's functions of the same names.
  uint32_t fetchedWords() const;
  ir::Values fetch(ir::Value first) const;

  /// The line as words of the operand's type.
  ir::Values words(llvm::ArrayRef<ir::Value> fetched, ir::Value first) const;
  /// The line as F32, too small by `scale`.
  ir::Values values(llvm::ArrayRef<ir::Value> fetched, ir::Value first) const;
  float scale() const;

private:
  ir::Value storedIndex(ir::Value first) const {
    return first / (line.length / storedLine.length);
  }
  ir::Values storedWords(llvm::ArrayRef<ir::Value> fetched,
                         ir::Value first) const;
  /// The stored numbers as the source of the expression, and as pairs of f16.
  ir::Values source(llvm::ArrayRef<ir::Value> words) const;
  ir::Values sourceHalves(llvm::ArrayRef<ir::Value> words) const;
  /// The value of the expression's step number `last`, not yet rounded.
  ir::Values evaluate(llvm::ArrayRef<ir::Value> fetched, ir::Value first,
                      size_t last) const;

  ir::Builder &k;
  const WeightFormat &format;
  Evaluator evaluator;
  Input input;
  Line line, storedLine;
  /// The steps that depend on the weight, if each is arithmetic on f16. They
  /// then work on pairs, which takes a third of the instructions.
  llvm::SmallVector<uint32_t> packedSteps;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_WEIGHTS_H
