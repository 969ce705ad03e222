//===- Programs.h - Small programs, made without the compiler ---*- C++ -*-===//

#ifndef TOSAGPU_TEST_UNIT_PROGRAMS_H
#define TOSAGPU_TEST_UNIT_PROGRAMS_H

#include "KernelIR/Builder.h"
#include "KernelIR/IR.h"
#include "Program/ProgramFile.h"
#include "Spirv/Spirv.h"

#include "llvm/Support/MathExtras.h"

#include <numeric>

namespace tosagpu::test {

using Kind = Buffer::Kind;
using Words = std::vector<uint32_t>;

constexpr uint32_t kThreads = 64;

/// Copies as many words as constant 0 says, adding constant 1 to each.
inline KernelBinary addKernel() {
  ir::Builder k({}, kThreads, {.reads = 1, .writes = 1});
  ir::Value count = k.constant();
  ir::Value addend = k.constant();
  ir::Value index = k.workgroupId() * kThreads + k.threadId();
  k.when(index < count,
         [&] { k.store(1, index, {k.load(0, index, 1)[0] + addend}); });
  ir::Kernel kernel = std::move(k).finish();
  return {"add",
          writeSpirv(kernel),
          kernel.buffers.total(),
          kernel.constantCount,
          requirementsOf(kernel),
          {},
          /*readCount=*/1};
}

/// Loops as often as constant 0 says, and stores how many iterations ran.
/// ProbesTest.cpp defines it.
KernelBinary loopProbe();

inline Port port(int64_t words, uint32_t buffer) {
  return {{{words}, ElementType::I32}, buffer};
}

/// Adds 1 to its argument `steps` times, between two places in the arena.
inline Program chain(uint32_t words, uint32_t steps) {
  uint64_t bytes = 4 * words, stride = llvm::alignTo(bytes, kBufferAlignment);
  Program program{.name = "chain",
                  .arguments = {port(words, 0)},
                  .results = {port(words, steps)},
                  .buffers = {{Kind::Argument, bytes}},
                  .kernels = {addKernel()},
                  .arenaBytes = stride + bytes};
  for (uint32_t step = 0; step < steps; ++step) {
    program.buffers.push_back({Kind::Arena, bytes, step % 2 * stride});
    program.dispatches.push_back(
        {.constants = {words, 1},
         .buffers = {step, step + 1},
         .grid = {llvm::divideCeil(words, kThreads), 1, 1},
         .barrierBefore = step > 0,
         .location = "step " + std::to_string(step)});
  }
  return program;
}

/// A dispatch of `addKernel`.
inline Dispatch adding(uint32_t addend, uint32_t words, uint32_t from,
                       uint32_t to) {
  return {.constants = {words, addend},
          .buffers = {from, to},
          .grid = {llvm::divideCeil(words, kThreads), 1, 1},
          .barrierBefore = true};
}

/// Returns `weight` plus `packing`, which its setup adds, plus 1.
inline Program derived(const std::string &name, Bytes weight,
                       uint32_t packing) {
  uint32_t words = weight.size() / 4;
  return {.name = name,
          .results = {port(words, 2)},
          .buffers = {{Kind::Constant, weight.size(), 0, weight},
                      {Kind::Derived, weight.size()},
                      {Kind::Arena, weight.size()}},
          .kernels = {addKernel()},
          .dispatches = {adding(packing, words, 0, 1), adding(1, words, 1, 2)},
          .setupCount = 1,
          .arenaBytes = weight.size()};
}

/// Adds `step` to the two words of the variable `count`, which start as 7, and
/// returns them.
inline Program counter(const std::string &name, uint32_t step) {
  static constexpr std::array<char, 4> kSeven{7};
  Port count = port(2, 0);
  count.name = "count";
  return {.name = name,
          .results = {port(2, 0)},
          .buffers = {{Kind::Variable, 8, 0, kSeven}},
          .kernels = {addKernel()},
          .dispatches = {adding(step, 2, 0, 0)},
          .variables = {count}};
}

/// Four rows of 32 bytes, and the 2 x 3 pixels of an image of 16 channels.
inline std::vector<TensorMap> tensorMaps() {
  return {{.buffer = 1,
           .elementBytes = 4,
           .offset = 16,
           .extents = {8, 4},
           .strides = {48},
           .box = {8, 2},
           .steps = {1, 1},
           .swizzle = 32},
          {.elementBytes = 2,
           .extents = {16, 3, 2, 1},
           .strides = {32, 96, 192},
           .box = {16, 64},
           .steps = {1, 2, 1, 1},
           .lowerCorner = {-1, 0},
           .upperCorner = {-2, 1},
           .swizzle = 128}};
}

/// Only declares its parameters, which is enough for MockCuda.
inline KernelBinary ptxKernel(const std::string &name, PtxCode code = {}) {
  code.text = name + " .param .u64 .param .u64";
  for (size_t map = 0; map < code.maps.size(); ++map)
    code.text += " .param .align";
  return {.key = name,
          .bufferCount = 2,
          .requirements = {.features = {.sm = kHopper}, .localSize = kThreads},
          .ptx = std::move(code)};
}

/// The same buffers as a chain of 64 words, with a dispatch of each kernel.
inline Program ptxChain(std::vector<KernelBinary> kernels) {
  Program program = chain(64, kernels.size());
  program.kernels = std::move(kernels);
  for (auto [index, dispatch] : llvm::enumerate(program.dispatches)) {
    dispatch.kernel = index;
    dispatch.constants.clear();
  }
  return program;
}

inline std::span<char> asBytes(Words &words) {
  return {reinterpret_cast<char *>(words.data()), 4 * words.size()};
}

inline Words countFrom(uint32_t first, size_t count) {
  Words words(count);
  std::iota(words.begin(), words.end(), first);
  return words;
}

inline std::string fileOf(std::span<const Program> programs,
                          std::span<const WeightFile> outside = {}) {
  std::string file;
  writePrograms(
      programs, [&](Bytes bytes) { file.append(bytes.data(), bytes.size()); },
      outside);
  return file;
}
inline std::string fileOf(const Program &program) {
  return fileOf({&program, 1});
}

} // namespace tosagpu::test

#endif // TOSAGPU_TEST_UNIT_PROGRAMS_H
