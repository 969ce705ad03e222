//===- Parallel.cpp - Work on all cores -----------------------------------===//

#include "Support/Parallel.h"

#include "llvm/Support/Threading.h"

#include <atomic>
#include <future>
#include <mutex>

using llvm::Error;

Error tosagpu::forEachInParallel(
    size_t count, llvm::function_ref<Error(size_t)> work,
    const std::function<void(size_t, size_t)> &progress) {
  std::mutex mutex;
  size_t done = 0;
  auto advance = [&](size_t more) {
    std::scoped_lock lock(mutex);
    done += more;
    if (progress)
      progress(done, count);
  };
  advance(0);

  std::atomic<size_t> next = 0;
  auto takeWork = [&]() -> Error {
    for (size_t index = next++; index < count; index = next++) {
      if (Error error = work(index)) {
        next = count;
        return error;
      }
      advance(1);
    }
    return Error::success();
  };

  size_t threads = std::min<size_t>(
      count, llvm::hardware_concurrency().compute_thread_count());
  // A task for which no thread can start is deferred, and then finds nothing
  // left to do.
  std::vector<std::future<Error>> others;
  while (others.size() + 1 < threads)
    others.push_back(
        std::async(std::launch::async | std::launch::deferred, takeWork));
  Error first = takeWork();
  for (std::future<Error> &other : others) {
    if (first)
      llvm::consumeError(other.get());
    else
      first = other.get();
  }
  return first;
}
