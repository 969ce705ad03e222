//===- Parallel.cpp - Work on all cores -----------------------------------===//

#include "Base/Parallel.h"

#include <atomic>
#include <future>
#include <mutex>
#include <sched.h>
#include <vector>

unsigned tosagpu::usableCores() {
  // The standard library also counts the cores that the process may not use.
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores)
             ? std::max(std::thread::hardware_concurrency(), 1u)
             : CPU_COUNT(&cores);
}

void tosagpu::forEachInParallel(size_t count,
                                const std::function<void(size_t)> &work,
                                const Progress &progress) {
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
  auto takeWork = [&] {
    try {
      for (size_t index = next++; index < count; index = next++) {
        work(index);
        advance(1);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };

  // A task for which no thread can start is deferred, and then finds nothing
  // left to do. A future waits for its thread, also when unwinding.
  size_t threads = std::min<size_t>(count, usableCores());
  std::vector<std::future<void>> others;
  while (others.size() + 1 < threads)
    others.push_back(
        std::async(std::launch::async | std::launch::deferred, takeWork));
  takeWork();
  for (std::future<void> &other : others)
    other.get();
}
