//===- Measure.cpp - Timing candidates on a device ------------------------===//

#include "Tuning/Measure.h"

#include "Base/Parallel.h"
#include "Kernels/KernelKey.h"
#include "Kernels/Planner.h"
#include "Runtime/Executable.h"
#include "Runtime/Timing.h"
#include "Tensors/Values.h"

#include <cmath>
#include <map>

#include "llvm/ADT/Sequence.h"

using namespace tosagpu;

namespace {

/// Turns candidates into one program, with a barrier before each dispatch.
/// Inputs of one type share random buffers, and all that a
/// candidate writes lies at the start of the arena.
class ProgramBuilder {
public:
  /// Its launches on the critical path are made `repeats` times, each time on
  /// other weights. Returns the first dispatch of those.
  uint32_t add(const Candidate &candidate, uint32_t repeats = 1) {
    // A launch that reads nothing resets what the others count in.
    auto isRepeated = [&](const Launch &launch) {
      return repeats > 1 &&
             (launch.onCriticalPath() || launch.inputs().empty());
    };
    // Noise stands in for weights that are packed on loading, as for others.
    auto packsWeights = [&](const Launch &launch) {
      return repeats > 1 && launch.tensors.back().settled;
    };
    std::vector<const Launch *> launches;
    for (const Launch &launch : candidate.launches)
      if (!isRepeated(launch) && !packsWeights(launch))
        launches.push_back(&launch);
    uint32_t first = program.dispatches.size() + launches.size();
    for (uint32_t i = 0; i < repeats; ++i)
      for (const Launch &launch : candidate.launches)
        if (isRepeated(launch))
          launches.push_back(&launch);

    std::map<uint32_t, uint32_t> written;
    uint64_t offset = 0;
    for (const Launch *each : launches) {
      const Launch &launch = *each;
      Dispatch dispatch{.kernel = kernelFor(launch),
                        .grid = launch.grid,
                        .barrierBefore = true,
                        .bytesMoved = launch.work.bytesMoved,
                        .flops = launch.flops};
      if (!keyOf(launch).features.isPtx())
        dispatch.constants = launch.constants;
      for (auto [i, tensor] : llvm::enumerate(launch.tensors)) {
        if (i >= launch.key->buffers().reads && !written.contains(tensor.id)) {
          written[tensor.id] =
              addBuffer({.bytes = tensor.bytes(), .offset = offset});
          offset += llvm::alignTo(tensor.bytes(), kBufferAlignment);
        }
        dispatch.buffers.push_back(written.contains(tensor.id)
                                       ? written[tensor.id]
                                       : inputFor(tensor, i));
        bool moves =
            repeats > 1 && tensor.settled && !written.contains(tensor.id);
        dispatch.offsets.push_back(
            tensor.start +
            (moves ? freshPlace(dispatch.buffers.back(), tensor) : 0));
      }
      program.dispatches.push_back(std::move(dispatch));
    }
    program.arenaBytes = std::max(program.arenaBytes, offset);
    return first;
  }

  uint32_t size() const { return program.dispatches.size(); }

  const Program &finish() {
    program.kernels.resize(jobs.size());
    forEachInParallel(jobs.size(), [&](size_t i) {
      program.kernels[i] = keyOf(*jobs[i]).assemble(jobs[i]->constants);
    });
    return program;
  }

private:
  static const KernelKey &keyOf(const Launch &launch) {
    return static_cast<const KernelKey &>(*launch.key);
  }

  uint32_t kernelFor(const Launch &launch) {
    auto [found, isNew] =
        kernels.try_emplace({launch.key->str(), launch.constants}, jobs.size());
    if (isNew)
      jobs.push_back(&launch);
    return found->second;
  }

  uint32_t addBuffer(const Buffer &buffer) {
    program.buffers.push_back(buffer);
    return program.buffers.size() - 1;
  }

  /// A launch's operands differ, or they would share their cache lines.
  uint32_t inputFor(const Tensor &tensor, size_t position) {
    auto [found, isNew] = inputs.try_emplace({tensor.type, position});
    // Equal constants would be one buffer.
    if (isNew)
      found->second = addBuffer(
          {.kind = Buffer::Kind::Variable, .contents = noiseFor(tensor.type)});
    Buffer &buffer = program.buffers[found->second];
    buffer.bytes = std::max(
        buffer.bytes, llvm::alignTo(tensor.bytes(), buffer.contents.size()));
    return found->second;
  }

  /// An offset in `buffer` that no cache holds, as the weights of the next
  /// layer are. Small tensors stay where they are.
  uint64_t freshPlace(uint32_t buffer, const Tensor &tensor) {
    constexpr uint64_t kSmall = 128 << 10, kCycle = 256 << 20, kPage = 1 << 20;
    if (tensor.bytes() < kSmall)
      return 0;
    uint64_t place = std::exchange(
        places[buffer],
        (places[buffer] + llvm::alignTo(tensor.bytes(), 4096)) % kCycle);
    uint64_t &bytes = program.buffers[buffer].bytes;
    bytes = std::max(bytes, llvm::alignTo(place + tensor.bytes(), kPage));
    return place;
  }

  /// The runtime repeats it to fill a buffer.
  llvm::ArrayRef<char> noiseFor(ElementType type) {
    // These are mostly positions, from which masks are made.
    static const auto counting = llvm::to_vector(llvm::seq<int32_t>(1 << 18));
    if (type == ElementType::I32)
      return {reinterpret_cast<const char *>(counting.data()),
              counting.size_in_bytes()};
    if (!noise.contains(type))
      noise.emplace(
          type, llvm::cantFail(randomTensor({{1 << 18}, type}, /*seed=*/0)));
    return noise.at(type).bytes();
  }

  Program program{.name = "candidates"};
  std::vector<const Launch *> jobs;
  std::map<std::pair<std::string, std::vector<uint32_t>>, uint32_t> kernels;
  std::map<std::pair<ElementType, size_t>, uint32_t> inputs;
  std::map<uint32_t, uint64_t> places;
  std::map<ElementType, HostTensor> noise;
};

} // namespace

std::vector<double>
tosagpu::measureLaunches(Device &device,
                         llvm::ArrayRef<const Candidate *> candidates) {
  ProgramBuilder builder;
  for (const Candidate *candidate : candidates)
    builder.add(*candidate);
  Executable executable(device, builder.finish());
  // A GPU idles while its kernels compile, and may then take most of a second
  // to raise its clocks again. So the last of several profiles counts.
  std::vector<DispatchTime> times;
  for (int round = 0; round < 6; ++round)
    times = profile(executable.runner(), executable.call());
  std::vector<double> microseconds;
  microseconds.reserve(times.size());
  for (DispatchTime time : times)
    microseconds.push_back(time.total.count());
  return microseconds;
}

std::vector<double>
tosagpu::measureChained(Device &device,
                        llvm::ArrayRef<const Candidate *> candidates,
                        double slowdown) {
  ProgramBuilder builder;
  struct Chain {
    uint32_t setup, first, end, repeats;
  };
  std::vector<Chain> chains;
  for (const Candidate *candidate : candidates) {
    // Enough to outlast the caches, and the cost of a submission.
    constexpr uint64_t kBytes = 192 << 20, kFlops = uint64_t{1} << 36;
    auto fewer = std::max<uint64_t>(slowdown, 1);
    uint64_t repeats = 48;
    for (const Launch &launch : candidate->launches)
      repeats =
          std::min({repeats, kBytes / fewer / (launch.work.bytesMoved + 1) + 4,
                    kFlops / fewer / (launch.flops + 1) + 3});
    uint32_t setup = builder.size(), first = builder.add(*candidate, repeats);
    chains.push_back(
        {setup, first, builder.size(), static_cast<uint32_t>(repeats)});
  }
  Executable executable(device, builder.finish());
  auto time = [&](uint32_t begin, uint32_t end) {
    return executable.runner().timeRange(executable.call(), begin, end).count();
  };
  std::vector<double> microseconds(chains.size(), INFINITY);
  // The first in a round may meet clocks that are still rising, and any may
  // meet another process.
  for (int round = 0; round < 3; ++round)
    for (auto [chain, least] : llvm::zip_equal(chains, microseconds)) {
      if (chain.setup < chain.first)
        time(chain.setup, chain.first);
      least = std::min(least, time(chain.first, chain.end) / chain.repeats);
    }
  return microseconds;
}

/// Times one chain of small dispatches with timestamps between them, and
/// without.
double tosagpu::measureTimestampCost(Device &device) {
  constexpr size_t kLength = 256;
  Chooser chooser(device.target());
  Planner planner(chooser);
  Tensor input = planner.add({{4096}, ElementType::F32});
  Candidate cast = planner.best(castCandidates(
      planner, input, planner.add({input.shape, ElementType::BF16})));
  auto stamped =
      measureLaunches(device, std::vector<const Candidate *>(kLength, &cast));

  ProgramBuilder builder;
  for (size_t i = 0; i < kLength; ++i)
    builder.add(cast);
  Executable executable(device, builder.finish());
  Benchmark plain = benchmark(executable.runner(), executable.call());
  return (llvm::sum_of(stamped) - plain.median.count()) / kLength;
}
