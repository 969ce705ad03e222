//===- Identity.cpp - Telling that two weights are equal ------------------===//

#include "Program/Identity.h"

#include "Base/Parallel.h"

using namespace tosagpu;

template <typename... Numbers> static uint64_t digest(Numbers... numbers) {
  return digestOf(std::array{static_cast<uint64_t>(numbers)...});
}

Checksums::Checksums(std::span<const Program> programs) {
  std::vector<decltype(computed)::iterator> pending;
  for (const Program &program : programs)
    for (const Buffer &buffer : program.buffers)
      if (!buffer.checksum)
        if (auto [entry, isNew] = computed.try_emplace(
                {buffer.contents.data(), buffer.contents.size()});
            isNew)
          pending.push_back(entry);
  forEachInParallel(pending.size(), [&](size_t index) {
    auto &[range, checksum] = *pending[index];
    checksum = checksumOf({range.first, range.second});
  });
}

bool tosagpu::mayWrite(const Program &program, const Dispatch &dispatch,
                       size_t operand) {
  Buffer::Kind kind = program.buffers[dispatch.buffers[operand]].kind;
  return operand >= program.kernels[dispatch.kernel].readCount &&
         kind != Buffer::Kind::Constant && kind != Buffer::Kind::Joined;
}

std::vector<uint64_t> tosagpu::identifyBuffers(const Program &program,
                                               const Checksums &checksums) {
  std::vector<uint64_t> ids;
  ids.reserve(program.buffers.size());
  for (const Buffer &buffer : program.buffers)
    ids.push_back(digest(buffer.bytes, checksums.of(buffer)));
  for (size_t index = 0; index < ids.size(); ++index)
    if (const Buffer &part = program.buffers[index]; part.whole)
      ids[*part.whole] = digest(ids[*part.whole], ids[index], part.offset);

  // A kernel's tensor maps follow from the constants in its code.
  std::vector<uint64_t> pipelines = program.pipelineOfEachDispatch();
  for (uint32_t index = 0; index < program.setupCount; ++index) {
    const Dispatch &dispatch = program.dispatches[index];
    uint64_t work = digest(pipelines[index], digestOf(dispatch.grid));
    for (size_t operand = 0; operand < dispatch.buffers.size(); ++operand)
      work = digest(work, ids[dispatch.buffers[operand]],
                    dispatch.offsetOf(operand));
    for (size_t operand = 0; operand < dispatch.buffers.size(); ++operand)
      if (mayWrite(program, dispatch, operand))
        ids[dispatch.buffers[operand]] = digest(work, operand);
  }
  return ids;
}
