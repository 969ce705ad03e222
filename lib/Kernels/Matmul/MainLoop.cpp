//===- MainLoop.cpp - The software-pipelined loop over k ------------------===//

#include "Kernels/Matmul/MainLoop.h"

#include "KernelIR/Async.h"

#include <deque>

using namespace tosagpu;
using namespace tosagpu::ir;

namespace {

/// The loads that are in flight at one point of a main loop, oldest first.
struct LoadQueue {
  const MainLoop &loop;
  /// Steps from here on are left out. Only an unrolled loop knows its end.
  std::optional<uint32_t> end;
  std::deque<Values> inFlight;

  bool isAsync() const { return loop.delivery == Delivery::AsyncCopy; }
  bool exists(Value step) const {
    return !end || *loop.k.literalBits(step) < *end;
  }

  void issue(Value step) {
    if (!exists(step))
      return;
    inFlight.push_back(loop.load(step));
    if (isAsync())
      commitCopies(loop.k);
  }

  /// Makes a part of the oldest load visible to the whole workgroup.
  void land(Value step, uint32_t part) {
    if (!exists(step))
      return;
    if (isAsync())
      waitForCopies(loop.k, inFlight.size() - 1);
    loop.toShared(inFlight.front(), step, part);
    if (part + 1 == loop.parts)
      inFlight.pop_front();
    loop.k.barrier();
  }

  void prologue() {
    for (uint32_t step = 0; step < loop.lookahead; ++step)
      issue(loop.k.u32(step));
    if (!loop.loadsEarly)
      land(loop.k.u32(0), 0);
  }

  /// Multiplies one step, and starts the loads of a later one.
  Values advance(Value step, Values acc) {
    for (uint32_t part = 0; part < loop.parts; ++part) {
      auto issueNext = [&] {
        if (part == (loop.loadsEarly ? 0 : loop.parts - 1))
          issue(step + loop.lookahead);
      };
      // Loads to registers start before the MMAs. `cp.async` takes more
      // instructions, so it starts after the first MMAs, which hide them.
      if (!isAsync())
        issueNext();
      if (loop.loadsEarly)
        land(step, part);
      acc = loop.multiply(step, std::move(acc), [&] {
        if (isAsync())
          issueNext();
      });
      if (!loop.loadsEarly)
        land(step + (part + 1) / loop.parts, (part + 1) % loop.parts);
    }
    return acc;
  }
};

} // namespace

Values MainLoop::run(Value steps, Values acc) const {
  LoadQueue queue{*this};
  queue.prologue();

  // Registers cannot be indexed, so each load in flight needs its own copy of
  // the body. The loop carries those registers after the accumulators.
  uint32_t unroll = queue.isAsync() ? 1 : lookahead;
  size_t count = acc.size();
  auto withLoads = [&](Values state) {
    for (const Values &loaded : queue.inFlight)
      state.append(loaded);
    return state;
  };
  auto iterate = [&](Value iteration, Values state) {
    const Value *next = state.begin() + count;
    for (Values &loaded : queue.inFlight)
      for (Value &word : loaded)
        word = *next++;
    state.truncate(count);
    for (uint32_t i = 0; i < unroll; ++i)
      state = queue.advance(iteration * unroll + i, std::move(state));
    return withLoads(state);
  };
  // More unrolling would only spend registers, and time in the driver.
  acc = k.fold((steps + (unroll - 1)) / unroll, withLoads(acc), iterate,
               Unroll::No);
  acc.truncate(count);

  // The copies of the spare steps must not land in memory that is reused.
  if (queue.isAsync()) {
    waitForCopies(k, 0);
    k.barrier();
  }
  return acc;
}

Values MainLoop::runUnrolled(uint32_t steps, Values acc) const {
  LoadQueue queue{*this, steps};
  queue.prologue();
  for (uint32_t step = 0; step < steps; ++step)
    acc = queue.advance(k.u32(step), std::move(acc));
  return acc;
}
