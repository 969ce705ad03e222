//===- Backend.cpp - Opening a CUDA device --------------------------------===//

#include "Runtime/Backends.h"

#include "Program/Limits.h"
#include "Runtime/Cuda/Executable.h"
#include "Support/Failure.h"

using namespace tosagpu;
using namespace tosagpu::cuda;
using llvm::Error;
using llvm::Expected;

namespace {

struct Card {
  const Driver *cu;
  CuDevice handle = 0;
  int major = 0, minor = 0;
  DeviceInfo info;
};

class CudaDevice final : public Device {
public:
  CudaDevice(std::unique_ptr<Context> context, DeviceInfo description,
             const DeviceOptions &options)
      : context(std::move(context)), description(std::move(description)),
        options(options) {}

  const DeviceInfo &info() const override { return description; }

  Expected<std::unique_ptr<Executable>> load(const Program &program) override {
    if (Error error = checkProgram(program, target()))
      return error;
    return createExecutable(*context, program, target(), options);
  }

  Expected<std::unique_ptr<DeviceBuffer>> allocate(uint64_t bytes) override;

  Error close() override {
    Error error = context->finish();
    context.reset();
    return error;
  }

private:
  std::unique_ptr<Context> context;
  DeviceInfo description;
  DeviceOptions options;
};

} // namespace

Expected<std::unique_ptr<DeviceBuffer>> CudaDevice::allocate(uint64_t bytes) {
  if (Error error = DeviceBuffer::checkSize(bytes, target()))
    return error;
  const Driver &cu = context->cu;
  uint64_t words = DeviceBuffer::wordsFor(bytes);
  Handle<Address> memory;
  if (Error error = context->make(memory, cu.free, cu.allocate, words * 4))
    return error;
  auto buffer =
      std::make_unique<CudaBuffer>(*context, std::move(memory), bytes);
  if (Error error = context->enqueue(cu.fillWords, buffer->start(), 0, words))
    return error;
  return buffer;
}

static Expected<Card> describe(const Driver &cu, int ordinal) {
  Card card{&cu};
  int version = 0, computeUnits = 0, sharedBytes = 0, cooperates = 0;
  std::array<char, 256> name{};
  if (Error error = cu.version(&version))
    return error;
  if (Error error = cu.getDevice(&card.handle, ordinal))
    return error;
  if (Error error = cu.getName(name.data(), name.size() - 1, card.handle))
    return error;
  for (auto [value, attribute] :
       {std::pair{&card.major, DeviceAttribute::CapabilityMajor},
        {&card.minor, DeviceAttribute::CapabilityMinor},
        {&computeUnits, DeviceAttribute::Multiprocessors},
        {&sharedBytes, DeviceAttribute::MaxSharedBytesOptIn},
        {&cooperates, DeviceAttribute::CooperativeLaunch}})
    if (Error error = cu.getAttribute(value, attribute, card.handle))
      return error;

  Target target =
      cudaTarget(card.major == 9 && card.minor == 0 ? kHopper : kAmpere);
  target.name = name.data();
  target.maxSharedBytes = sharedBytes;
  target.computeUnits = computeUnits;
  target.residentGrids = cooperates;
  card.info = {
      "cuda:" + std::to_string(ordinal),
      llvm::formatv("CUDA {0}.{1}", version / 1000, version % 1000 / 10),
      std::move(target)};
  return card;
}

static Expected<std::vector<Card>> findCards(std::optional<unsigned> only) {
  Expected<const Driver &> cu = Driver::get();
  if (!cu)
    return cu.takeError();
  int count = 0;
  if (Error error = cu->countDevices(&count))
    return error;
  if (count > 0 && only && std::cmp_greater_equal(*only, count))
    return fail(FailureKind::BadInput,
                "there is no device cuda:{0}; the last is cuda:{1}, and "
                "tosa-run --list-devices describes them",
                *only, count - 1);

  std::vector<Card> cards;
  std::string rejections;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    if (only && std::cmp_not_equal(*only, ordinal))
      continue;
    Expected<Card> card = describe(*cu, ordinal);
    if (!card)
      return card.takeError();
    if (card->major >= 8)
      cards.push_back(std::move(*card));
    else
      rejections +=
          llvm::formatv("{0} has compute capability {1}.{2}; ",
                        card->info.target.name, card->major, card->minor);
  }
  if (cards.empty())
    return fail(FailureKind::System,
                "no usable CUDA device: {0}use a card of compute capability "
                "8.0 or more, or run through Vulkan",
                rejections);
  return cards;
}

Expected<std::vector<DeviceInfo>>
cuda::listDevices(std::optional<unsigned> only) {
  Expected<std::vector<Card>> cards = findCards(only);
  if (!cards)
    return cards.takeError();
  std::vector<DeviceInfo> infos;
  for (Card &card : *cards)
    infos.push_back(std::move(card.info));
  return infos;
}

Expected<std::unique_ptr<Device>>
cuda::openDevice(std::optional<unsigned> index, const DeviceOptions &options) {
  Expected<std::vector<Card>> cards = findCards(index);
  if (!cards)
    return cards.takeError();
  Card &card = cards->front();
  Expected<std::unique_ptr<Context>> context =
      Context::create(*card.cu, card.handle);
  if (!context)
    return context.takeError();
  return std::make_unique<CudaDevice>(std::move(*context), std::move(card.info),
                                      options);
}
