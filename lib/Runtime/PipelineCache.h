//===- PipelineCache.h - One pipeline for equal dispatches ------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_PIPELINECACHE_H
#define TOSAGPU_RUNTIME_PIPELINECACHE_H

#include "Base/Fault.h"
#include "Base/Parallel.h"
#include "Program/Program.h"

#include <unordered_map>

namespace tosagpu {

/// A device's pipelines that are in use, by `Program::pipelineOfEachDispatch`.
template <typename Pipeline>
using PipelineCache = std::unordered_map<uint64_t, std::weak_ptr<Pipeline>>;

/// Names the dispatch in any Fault of `work`.
template <typename Work>
void atDispatch(const Dispatch &dispatch, const KernelBinary &kernel,
                Work work) {
  try {
    work();
  } catch (const Fault &fault) {
    throw fault.at(kernel.key).at(dispatch.location);
  }
}

/// Returns the pipeline of each dispatch. `create` makes those that `cache`
/// lacks, in parallel, since a driver takes up to a second for each. `ids` are
/// their keys there.
template <typename Pipeline, typename Create>
std::vector<std::shared_ptr<Pipeline>>
sharePipelines(PipelineCache<Pipeline> &cache, const Program &program,
               std::span<const uint64_t> ids, const Progress &progress,
               Create create) {
  std::erase_if(cache, [](const auto &it) { return it.second.expired(); });
  std::vector<std::shared_ptr<Pipeline>> pipelines;
  std::vector<size_t> firstUsers;
  for (uint64_t id : ids) {
    if (pipelines.emplace_back(cache[id].lock()))
      continue;
    cache[id] = pipelines.back() = std::make_shared<Pipeline>();
    firstUsers.push_back(pipelines.size() - 1);
  }
  auto createOne = [&](size_t index) {
    const Dispatch &dispatch = program.dispatches[firstUsers[index]];
    const KernelBinary &kernel = program.kernels[dispatch.kernel];
    atDispatch(dispatch, kernel, [&] {
      *pipelines[firstUsers[index]] = create(dispatch, kernel);
    });
  };
  forEachInParallel(firstUsers.size(), createOne, progress);
  return pipelines;
}

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_PIPELINECACHE_H
