//===- Heap.cpp - Many buffers in few allocations -------------------------===//

#include "Runtime/Heap.h"

using namespace tosagpu;

/// A range of a slab, for as long as a buffer has it.
struct Heap::Lease {
  Lease(Heap &heap, Slab &slab, uint64_t offset, uint64_t bytes)
      : heap(heap), slab(slab) {
    decltype(slab.gaps) one{{offset, bytes}};
    gap = one.extract(offset);
    ++slab.leases;
  }
  Lease(const Lease &) = delete;

  ~Lease() {
    auto joins = [](auto first, auto second) {
      return first->first + first->second == second->first;
    };
    auto &gaps = slab.gaps;
    auto freed = gaps.insert(std::move(gap)).position;
    if (auto next = std::next(freed);
        next != gaps.end() && joins(freed, next)) {
      freed->second += next->second;
      gaps.erase(next);
    }
    if (freed != gaps.begin() && joins(std::prev(freed), freed)) {
      std::prev(freed)->second += freed->second;
      gaps.erase(freed);
    }
    if (--slab.leases == 0 &&
        std::ranges::count(heap.slabs, 0u, &Slab::leases) > 1)
      heap.slabs.remove_if([gone = &slab](Slab &it) { return &it == gone; });
  }

  Heap &heap;
  Slab &slab;
  /// Made in advance, so that freeing cannot run out of memory.
  decltype(Slab::gaps)::node_type gap;
};

/// First fit. The result is empty if no gap is large enough.
DeviceBuffer Heap::take(Slab &slab, uint64_t bytes) {
  uint64_t size = alignUp(bytes, kBufferAlignment);
  auto gap = std::ranges::find_if(
      slab.gaps, [&](const auto &it) { return it.second >= size; });
  if (gap == slab.gaps.end())
    return {};
  uint64_t offset = gap->first;
  auto lease = std::make_shared<Lease>(*this, slab, offset, size);
  auto rest = slab.gaps.extract(gap);
  rest.key() += size;
  rest.mapped() -= size;
  if (rest.mapped())
    slab.gaps.insert(std::move(rest));
  return {{lease, slab.block.get()}, offset, bytes};
}

DeviceBuffer Heap::allocate(uint64_t bytes) {
  if (bytes > kSlabBytes / 4)
    return {backend.allocate(bytes + kReadSlack, mapped), 0, bytes};
  for (Slab &slab : slabs)
    if (DeviceBuffer buffer = take(slab, bytes); buffer.block)
      return buffer;
  // A buffer's slack is its neighbour, or the slab's.
  slabs.push_back(
      {backend.allocate(kSlabBytes + kReadSlack, mapped), {{0, kSlabBytes}}});
  return take(slabs.back(), bytes);
}

void Heap::trim() {
  slabs.remove_if([](const Slab &slab) { return slab.leases == 0; });
}
