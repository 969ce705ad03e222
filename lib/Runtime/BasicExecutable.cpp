//===- BasicExecutable.cpp - What every backend's programs share ----------===//

#include "Runtime/BasicExecutable.h"

#include "Runtime/Submissions.h"
#include "Support/Failure.h"

#include "llvm/ADT/SmallPtrSet.h"

using namespace tosagpu;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;

static Placement placementFor(const Program &program, const Target &target,
                              const DeviceOptions &options) {
  if (!options.checkGuards)
    return placeBuffers(program, target.maxAllocationBytes);
  // CUDA allows any number of allocations, and its sanitizer sees their ends.
  return placeBuffers(program,
                      target.features.isPtx() ? 0 : target.maxAllocationBytes,
                      kGuardBytes);
}

BasicExecutable::BasicExecutable(const Program &program, const Target &target,
                                 const DeviceOptions &options,
                                 std::vector<Segment> segments)
    : program(program), target(target), options(options),
      placement(placementFor(program, target, options)),
      segments(std::move(segments)), heldVersions(program.arguments.size()) {}

Error BasicExecutable::upload(const Buffer &buffer, Place place) {
  llvm::ArrayRef<char> piece = buffer.contents;
  assert(!piece.empty() && "constants and variables need contents");
  // A splat goes in pieces large enough to be worth a copy each.
  std::vector<char> repeated;
  if (uint64_t worthwhile = std::min<uint64_t>(buffer.bytes, 1 << 20);
      piece.size() < worthwhile) {
    while (repeated.size() < worthwhile)
      llvm::append_range(repeated, piece);
    piece = repeated;
  }
  for (uint64_t done = 0; done < buffer.bytes; done += piece.size())
    if (Error error =
            write(place + done, piece.take_front(buffer.bytes - done)))
      return error;
  return Error::success();
}

Error BasicExecutable::prepareMemory() {
  if (Error error = allocate())
    return atPlace(llvm::formatv("cannot allocate {0} bytes on {1}",
                                 llvm::sum_of(placement.blockBytes),
                                 target.name),
                   std::move(error));
  if (options.checkGuards)
    if (Error error = poison(/*arenaOnly=*/false))
      return error;
  for (auto [buffer, place] :
       llvm::zip_equal(program.buffers, placement.places))
    if (buffer.kind == Buffer::Kind::Constant ||
        buffer.kind == Buffer::Kind::Variable)
      if (Error error = upload(buffer, place))
        return error;
  return flush();
}

Expected<Place> BasicExecutable::placeOf(llvm::ArrayRef<Port> ports,
                                         const char *kind, size_t index,
                                         uint64_t bytes) const {
  if (index >= ports.size())
    return fail(FailureKind::BadInput, "@{0} has no {1} {2}", program.name,
                kind, index);
  const Port &port = ports[index];
  if (bytes != port.spec.bytes())
    return fail(FailureKind::BadInput, "{0} {1} is {2}, of {3} bytes, not {4}",
                kind, index, port.spec.str(), port.spec.bytes(), bytes);
  return placement.places[port.buffer];
}

Error BasicExecutable::setArgument(size_t index, llvm::ArrayRef<char> bytes) {
  Expected<Place> place =
      placeOf(program.arguments, "argument", index, bytes.size());
  if (!place)
    return place.takeError();
  heldVersions[index] = 0;
  if (Error error = write(*place, bytes))
    return error;
  return flush();
}

Error BasicExecutable::readResult(size_t index,
                                  llvm::MutableArrayRef<char> bytes) {
  Expected<Place> place =
      placeOf(program.results, "result", index, bytes.size());
  if (!place)
    return place.takeError();
  if (Error error = read(*place, bytes))
    return error;
  return flush();
}

Expected<std::vector<BasicExecutable::Copy>>
BasicExecutable::copiesFor(ArrayRef<Port> ports, const char *kind,
                           ArrayRef<DeviceBuffer *> buffers) const {
  if (Error error = checkBufferCount(program, ports, kind, buffers.size()))
    return error;
  std::vector<Copy> copies;
  for (auto [index, buffer] : llvm::enumerate(buffers)) {
    Expected<Place> place = placeOf(ports, kind, index, buffer->size());
    if (!place)
      return place.takeError();
    copies.push_back({buffer, *place});
  }
  return copies;
}

/// The recorded dispatches hold fixed addresses, so tensors are copied.
Error BasicExecutable::runOn(ArrayRef<DeviceBuffer *> arguments,
                             ArrayRef<DeviceBuffer *> results) {
  std::vector<Copy> in, out;
  if (Error error =
          copiesFor(program.arguments, "argument", arguments).moveInto(in))
    return error;
  if (Error error = copiesFor(program.results, "result", results).moveInto(out))
    return error;
  llvm::SmallPtrSet<DeviceBuffer *, 8> written;
  for (auto [index, result] : llvm::enumerate(results))
    if (!written.insert(result).second)
      return fail(FailureKind::BadInput,
                  "result {0} shares its buffer with an earlier one", index);

  std::vector<uint64_t> versions;
  std::vector<Copy> changed;
  for (auto [copy, held] : llvm::zip_equal(in, heldVersions)) {
    versions.push_back(copy.buffer->version());
    // Should the run fail, what the argument holds is unknown.
    if (std::exchange(held, 0) != versions.back())
      changed.push_back(copy);
  }
  for (const Copy &copy : out)
    copy.buffer->renewVersion();
  if (Error error = executeGuarded(changed, out))
    return error;
  heldVersions = std::move(versions);
  return Error::success();
}

Expected<Microseconds> BasicExecutable::timeRuns(unsigned count) {
  if (segments.size() == 1 && !segments.front().condition)
    return timeRepeated(count);
  Microseconds total{};
  for (unsigned run = 0; run < count; ++run) {
    Expected<Microseconds> one = timeOneRun();
    if (!one)
      return one.takeError();
    total += *one;
  }
  return total;
}

Error BasicExecutable::forEachSegmentOfRun(
    llvm::function_ref<Error(uint32_t)> runSegment) {
  auto runBatch = [&](ArrayRef<uint32_t> batch) -> Expected<bool> {
    for (uint32_t index : batch) {
      if (Error error = runSegment(index))
        return error;
      if (segments[index].condition)
        return conditionOf(segments[index]);
    }
    return false;
  };
  return followControlFlow(segments, timeLimit, runBatch);
}

Expected<std::vector<DispatchTime>> BasicExecutable::timeDispatches() {
  std::vector<DispatchTime> times(program.dispatches.size());
  auto timeSegment = [&](uint32_t index) -> Error {
    Expected<std::vector<Microseconds>> taken = timeEachDispatch(index);
    if (!taken)
      return taken.takeError();
    for (auto [sum, one] :
         llvm::zip(llvm::drop_begin(times, segments[index].begin), *taken)) {
      sum.total += one;
      ++sum.executions;
    }
    return Error::success();
  };
  if (Error error = forEachSegmentOfRun(timeSegment))
    return error;
  return times;
}

Error BasicExecutable::executeGuarded(ArrayRef<Copy> in, ArrayRef<Copy> out) {
  if (!options.checkGuards)
    return execute(in, out);
  if (Error error = poison(/*arenaOnly=*/true))
    return error;
  if (Error error = execute(in, out))
    return error;
  return inspectGuards();
}
