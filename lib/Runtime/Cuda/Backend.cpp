//===- Backend.cpp - Memory and work on a CUDA stream ---------------------===//

#include "Runtime/Backends.h"

#include "Base/Fault.h"
#include "Runtime/Cuda/Cards.h"
#include "Runtime/Cuda/Recording.h"

using namespace tosagpu;
using namespace tosagpu::cuda;

namespace {

struct OwnedBlock final : Block {
  OwnedBlock(const Context &context, uint64_t bytes, bool isMapped)
      : context(context) {
    if (!isMapped) {
      context.call(context.cu.allocate, &address, bytes);
      return;
    }
    void *start = nullptr;
    context.call(context.cu.allocatePinned, &start, bytes, kMappedHostMemory);
    mapped = static_cast<char *>(start);
    address = reinterpret_cast<Address>(start);
  }
  ~OwnedBlock() override {
    context.waitIdle();
    if (mapped)
      context.callUnchecked<void *>(context.cu.freePinned, mapped);
    else
      context.callUnchecked(context.cu.free, address);
  }

  const Context &context;
};

class CudaBackend final : public Backend {
public:
  CudaBackend(const Driver &cu, const Card &card)
      : context(cu, card.handle), cu(cu), ordinal(card.ordinal) {
    info = card.info;
  }

  std::unique_ptr<Pipelines> compile(const Program &program,
                                     const Progress &progress) override {
    return makePipelines(
        context, program, info.target,
        compileKernels(context, kernels, program, info.target, progress));
  }
  std::unique_ptr<Block> allocate(uint64_t bytes, bool mapped) override {
    return std::make_unique<OwnedBlock>(context, bytes, mapped);
  }

  void write(const DeviceBuffer &to, const char *from) override {
    context.enqueue(cu.copyIn, to.address(), from, to.bytes);
    // If `from` is pinned, the copy has not read it yet.
    finish();
  }
  void read(const DeviceBuffer &from, char *to) override {
    context.enqueue(cu.copyOut, to, from.address(), from.bytes);
    finish();
  }
  void copy(const DeviceBuffer &from, const DeviceBuffer &to) override {
    context.enqueue(cu.copy, to.address(), from.address(), to.bytes);
  }
  void fill(const DeviceBuffer &to, uint32_t word) override {
    context.enqueue(cu.fillWords, to.address(), word, alignUp(to.bytes, 4) / 4);
  }

  void flush() override {}
  Ticket mark() override;
  void wait(Ticket ticket) override;
  void finish() override { context.enqueue(cu.synchronize); }
  void settle() noexcept override { context.waitIdle(); }
  Microseconds time(const std::function<void()> &enqueue) override;
  void close() override {}

  DeviceBuffer wrap(Address start, uint64_t bytes) const;

  Context context;

private:
  uint64_t allocatedBytes(Address start, uint64_t wanted) const;

  const Driver &cu;
  int ordinal;
  KernelCache kernels;
  /// A ring. Waiting for a ticket whose event was reused only waits longer.
  std::array<Handle<CuEvent>, 64> marks;
  Ticket lastTicket = 0;
};

} // namespace

Ticket CudaBackend::mark() {
  Handle<CuEvent> &event = marks[(lastTicket + 1) % marks.size()];
  if (!event)
    event = context.makeEvent(kUntimedEvent);
  context.enqueue(cu.recordEvent, event.get());
  return ++lastTicket;
}

void CudaBackend::wait(Ticket ticket) {
  if (ticket > lastTicket)
    throw badInput("ticket {} has not been given out", ticket);
  if (ticket)
    context.call(cu.waitForEvent, marks[ticket % marks.size()].get());
}

Microseconds CudaBackend::time(const std::function<void()> &enqueue) {
  Handle<CuEvent> start = context.makeEvent(0), end = context.makeEvent(0);
  context.enqueue(cu.recordEvent, start.get());
  enqueue();
  context.enqueue(cu.recordEvent, end.get());
  finish();
  return context.timeBetween(start.get(), end.get());
}

/// The bytes from `start` to the end of the allocation in which `wanted` bytes
/// end, or fewer if there is none. A virtual reservation may be mapped to
/// several allocations, but two that merely lie end to end do not count.
uint64_t CudaBackend::allocatedBytes(Address start, uint64_t wanted) const {
  auto reservationOf = [&](Address address) {
    Address base = 0;
    context.call(cu.describePointer, &base, PointerAttribute::ReservationStart,
                 address);
    return base;
  };
  uint64_t found = 0;
  while (found < wanted) {
    Address base = 0;
    size_t bytes = 0;
    Result result =
        context.attempt(cu.findAllocation, &base, &bytes, start + found);
    if (result == NotFound || result == InvalidValue)
      break;
    cu.findAllocation.check(result);
    if (found && reservationOf(base) != reservationOf(start))
      break;
    found = base + bytes - start;
  }
  return found;
}

DeviceBuffer CudaBackend::wrap(Address start, uint64_t bytes) const {
  if (!bytes)
    return {};
  checkAlignment(start);
  uint64_t found = allocatedBytes(start, bytes);
  if (!found)
    throw badInput("{:#x} is no address of CUDA's memory", start);
  if (found < bytes)
    throw badInput("{} bytes from {:#x} end past their allocation, after {}",
                   bytes, start, found);
  int owner = 0;
  context.call(cu.describePointer, &owner, PointerAttribute::DeviceOrdinal,
               start);
  if (owner != ordinal)
    throw badInput("{:#x} is memory of cuda:{}, and not of {}", start, owner,
                   info.id);
  auto block = std::make_shared<Block>();
  block->address = start;
  return {std::move(block), 0, bytes, found - bytes >= kReadSlack};
}

std::vector<DeviceInfo> cuda::listDevices(std::optional<unsigned> only) {
  std::vector<DeviceInfo> infos;
  for (Card &card : findCards(Driver::get(), only))
    infos.push_back(std::move(card.info));
  return infos;
}

std::unique_ptr<Device> cuda::openDevice(std::optional<unsigned> index,
                                         const DeviceOptions &options) {
  const Driver &cu = Driver::get();
  return std::make_unique<Device>(
      std::make_unique<CudaBackend>(cu, findCards(cu, index).front()), options);
}

static CudaBackend &backendOf(Device &device) {
  if (!device.target().features.isPtx())
    throw badInput("this needs a CUDA device, but got {}", device.info().id);
  return static_cast<CudaBackend &>(*device.backend);
}

void cuda::setStream(Device &device, void *stream) {
  backendOf(device).context.setStream(static_cast<CuStream>(stream));
}

DeviceBuffer cuda::wrap(Device &device, void *start, uint64_t bytes) {
  return backendOf(device).wrap(reinterpret_cast<Address>(start), bytes);
}
