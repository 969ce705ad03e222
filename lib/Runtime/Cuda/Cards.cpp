//===- Cards.cpp - The driver's cards -------------------------------------===//

#include "Runtime/Cuda/Cards.h"

#include "Base/Fault.h"

#include <utility>

using namespace tosagpu;
using namespace tosagpu::cuda;

static Card describe(const Driver &cu, int ordinal) {
  Card card{ordinal};
  int version = 0;
  std::array<char, 256> name{};
  cu.version(&version);
  cu.getDevice(&card.handle, ordinal);
  cu.getName(name.data(), name.size() - 1, card.handle);
  auto ask = [&](DeviceAttribute attribute) {
    int value = 0;
    cu.getAttribute(&value, attribute, card.handle);
    return value;
  };
  card.major = ask(DeviceAttribute::CapabilityMajor);
  card.minor = ask(DeviceAttribute::CapabilityMinor);

  Target target =
      cudaTarget(card.major == 9 && card.minor == 0 ? kHopper : kAmpere);
  target.name = name.data();
  target.maxSharedBytes = ask(DeviceAttribute::MaxSharedBytesOptIn);
  target.computeUnits = ask(DeviceAttribute::Multiprocessors);
  target.residentGrids = ask(DeviceAttribute::CooperativeLaunch);
  if (ask(DeviceAttribute::Integrated))
    target.memory = MemoryKind::Integrated;
  card.info = {.id = formatted("cuda:{}", ordinal),
               .driver =
                   formatted("CUDA {}.{}", version / 1000, version % 1000 / 10),
               .target = std::move(target),
               .hasUnifiedMemory = ask(DeviceAttribute::Integrated) != 0};
  return card;
}

std::vector<Card> cuda::findCards(const Driver &cu,
                                  std::optional<unsigned> only) {
  int count = 0;
  cu.countDevices(&count);
  if (count > 0 && only && std::cmp_greater_equal(*only, count))
    throw badInput("there is no device cuda:{}; the last is cuda:{}, and "
                   "tosa-run --list-devices describes them",
                   *only, count - 1);

  std::vector<Card> cards;
  std::string rejections;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    if (only && std::cmp_not_equal(*only, ordinal))
      continue;
    if (Card card = describe(cu, ordinal); card.major >= 8)
      cards.push_back(std::move(card));
    else
      rejections += formatted("{} has compute capability {}.{}; ",
                              card.info.target.name, card.major, card.minor);
  }
  if (cards.empty())
    throw systemFailure("no usable CUDA device: {}use a card of compute "
                        "capability 8.0 or more, or run through Vulkan",
                        rejections);
  return cards;
}
