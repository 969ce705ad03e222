//===- Family.h - What the keys of all families share -----------*- C++ -*-===//
//
// A family is a key struct, and a `...Candidates` function that lists ways to
// launch it, with estimates. The key holds all that changes instructions:
//
//   kFamily       its printed name
//   fields(v)     calls v(name, field) for each field, or v(name, field, usual)
//                 for one that is printed only when it differs from `usual`
//   Constants<T>  the specialization constants. Selection fills them as numbers
//                 and the kernel sees them as Values, so ids cannot drift.
//                 each(key, f) passes them to f in order
//   buffers()     how many it reads and writes
//   localSize()   unless the key, or its `mapping`, has a `workgroup`
//   whyInvalid()  why a key that came from text cannot be built, or null
//   build(k, c)   the kernel
//   outputType()  only if it takes an epilogue; `build` then gets its Output
//   variants()    every variant, at a representative tuning; invalid ones are
//                 dropped
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_FAMILY_H
#define TOSAGPU_KERNELS_FAMILY_H

#include "Launch/Candidate.h"

namespace tosagpu {

namespace ir {
class Builder;
class Value;
} // namespace ir
class Output;
class Planner;

/// Calls `action` on each of a family's constants, in the order of their ids.
template <typename Key, typename T>
void forEachConstant(const Key &key,
                     typename Key::template Constants<T> &constants,
                     llvm::function_ref<void(T &)> action) {
  auto one = llvm::makeVisitor(
      [&](T &scalar) { action(scalar); },
      [&](ConstantList<T> &list) { llvm::for_each(list, action); });
  constants.each(key, [&](auto &...fields) { (one(fields), ...); });
}

template <typename Key>
std::vector<uint32_t>
flattenConstants(const Key &key,
                 typename Key::template Constants<uint32_t> constants) {
  std::vector<uint32_t> words;
  forEachConstant<Key, uint32_t>(
      key, constants, [&](uint32_t &word) { words.push_back(word); });
  return words;
}

struct LaunchOptions {
  /// Whether the kernel is better off with subgroups of a known size.
  bool subgroups = false;
  bool dotProducts = false;
  /// Whether it takes fragments apart where the target allows it.
  bool knownFragments = false;
  /// Whether it takes an online softmax, which Features::ieeeFunctions shorten.
  bool softmax = false;
  /// Whether f16 subnormals must survive, which TOSA asks of no arithmetic.
  bool keepSubnormals = false;
  /// See Launch::partial.
  bool partial = false;
  /// See Launch::reusable.
  bool reusable = false;
  /// If not given, each tensor counts once, whole.
  std::optional<uint64_t> bytesMoved;
  uint64_t flops = 0;
  /// For the cost model. By default only the bytes count.
  Work work;
  /// Of a GEMM's result. See Step::perColumn.
  int64_t columns = 0;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_FAMILY_H
