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
  assert(piece.empty() == !buffer.bytes && "it needs contents");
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

/// One copy for each buffer of a port, and none for an empty tensor.
Expected<std::vector<BasicExecutable::Copy>>
BasicExecutable::copiesFor(ArrayRef<Port> ports, const char *kind, size_t index,
                           uint64_t bytes, DeviceBuffer *buffer) const {
  if (index >= ports.size())
    return fail(FailureKind::BadInput, "@{0} has no {1} {2}", program.name,
                kind, index);
  const Port &port = ports[index];
  if (bytes != port.spec.bytes())
    return fail(FailureKind::BadInput, "{0} {1} is {2}, of {3} bytes, not {4}",
                kind, index, port.spec.str(), port.spec.bytes(), bytes);
  std::vector<Copy> copies;
  uint64_t offset = 0;
  for (auto [i, piece] : llvm::enumerate(program.buffersOf(port))) {
    if (piece.bytes)
      copies.push_back(
          {buffer, placement.places[port.buffer + i], offset, piece.bytes});
    offset += piece.bytes;
  }
  return copies;
}

Error BasicExecutable::setArgument(size_t index, llvm::ArrayRef<char> bytes) {
  auto copies = copiesFor(program.arguments, "argument", index, bytes.size());
  if (!copies)
    return copies.takeError();
  heldVersions[index] = 0;
  for (const Copy &copy : *copies)
    if (Error error = write(copy.place, bytes.slice(copy.offset, copy.bytes)))
      return error;
  return flush();
}

Error BasicExecutable::readResult(size_t index,
                                  llvm::MutableArrayRef<char> bytes) {
  auto copies = copiesFor(program.results, "result", index, bytes.size());
  if (!copies)
    return copies.takeError();
  for (const Copy &copy : *copies)
    if (Error error = read(copy.place, bytes.slice(copy.offset, copy.bytes)))
      return error;
  return flush();
}

/// The recorded dispatches hold fixed addresses, so tensors are copied.
Error BasicExecutable::runOn(ArrayRef<DeviceBuffer *> arguments,
                             ArrayRef<DeviceBuffer *> results) {
  if (Error error = checkBufferCount(program, program.arguments, "argument",
                                     arguments.size()))
    return error;
  if (Error error =
          checkBufferCount(program, program.results, "result", results.size()))
    return error;
  std::vector<uint64_t> versions;
  std::vector<Copy> in, out;
  for (auto [index, buffer] : llvm::enumerate(arguments)) {
    auto copies =
        copiesFor(program.arguments, "argument", index, buffer->size(), buffer);
    if (!copies)
      return copies.takeError();
    if (versions.emplace_back(buffer->version()) != heldVersions[index])
      llvm::append_range(in, *copies);
  }
  llvm::SmallPtrSet<DeviceBuffer *, 8> written;
  for (auto [index, buffer] : llvm::enumerate(results)) {
    auto copies =
        copiesFor(program.results, "result", index, buffer->size(), buffer);
    if (!copies)
      return copies.takeError();
    if (!written.insert(buffer).second)
      return fail(FailureKind::BadInput,
                  "result {0} shares its buffer with an earlier one", index);
    llvm::append_range(out, *copies);
  }

  for (DeviceBuffer *result : results)
    result->renewVersion();
  // Should the run fail, what the arguments hold is unknown.
  llvm::fill(heldVersions, 0);
  if (Error error = executeGuarded(in, out))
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
