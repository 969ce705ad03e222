//===- Launches.cpp - Kernels with their arguments ------------------------===//

#include "Runtime/Cuda/Launches.h"

#include "Base/Fault.h"

using namespace tosagpu;
using namespace tosagpu::cuda;

/// The driver keeps a cache of its own for what it compiles.
static Kernel compile(const Context &context, const KernelBinary &binary) {
  const Driver &cu = context.cu;
  Kernel kernel;
  std::array<char, 2048> log{};
  std::array options{JitOption::ErrorLog, JitOption::ErrorLogBytes};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): numbers travel as pointers.
  auto *logBytes = reinterpret_cast<void *>(log.size() - 1);
  std::array<void *, 2> values{log.data(), logBytes};
  try {
    kernel.module =
        context.make(cu.unloadModule, cu.loadModule, binary.ptx.text.c_str(),
                     options.size(), options.data(), values.data());
  } catch (const Fault &fault) {
    std::string text = formatted("{}\n{}", fault.what(), log.data());
    throw Fault(fault.kind, text.substr(0, text.find_last_not_of(" \n") + 1));
  }
  context.call(cu.getFunction, &kernel.entry, kernel.module.get(), "kernel");
  context.call(cu.setFunctionAttribute, kernel.entry,
               FunctionAttribute::MaxDynamicSharedBytes,
               binary.requirements.sharedBytes);
  return kernel;
}

static void checkCoResidency(const Context &context, const Dispatch &dispatch,
                             const Requirements &needs, CuFunction entry,
                             const Target &target) {
  int perSm = 0;
  context.call(context.cu.workgroupsPerSm, &perSm, entry, needs.localSize,
               needs.sharedBytes);
  auto [x, y, z] = dispatch.grid;
  uint64_t needed = uint64_t{x} * y * z,
           offered = uint64_t{target.computeUnits} * perSm;
  if (needed > offered)
    throw unsupported(
        "it needs {} workgroups to run at once, but {} holds {}; compile the "
        "TOSA graph for this device, or for 'sm_80'",
        needed, target.name, offered);
}

std::vector<std::shared_ptr<Kernel>>
cuda::compileKernels(const Context &context, KernelCache &cache,
                     const Program &program, const Target &target,
                     const Progress &progress) {
  auto kernels =
      sharePipelines(cache, program, program.pipelineOfEachDispatch(), progress,
                     [&](const Dispatch &, const KernelBinary &binary) {
                       return compile(context, binary);
                     });
  for (size_t index = 0; index < kernels.size(); ++index) {
    const Dispatch &dispatch = program.dispatches[index];
    if (const KernelBinary &binary = program.kernels[dispatch.kernel];
        binary.ptx.resident)
      atDispatch(dispatch, binary, [&] {
        checkCoResidency(context, dispatch, binary.requirements,
                         kernels[index]->entry, target);
      });
  }
  return kernels;
}

/// Elements are only moved, so their type matters for its size alone.
static void encode(const Context &context, const TensorMap &map, Address buffer,
                   EncodedTensorMap &encoded) {
  constexpr std::array types{MapType::U8, MapType::U16, MapType::U32,
                             MapType::U64};
  constexpr std::array swizzles{Swizzle::Bytes32, Swizzle::Bytes64,
                                Swizzle::Bytes128};
  MapType type = types[std::countr_zero(map.elementBytes)];
  Swizzle swizzle = map.swizzle ? swizzles[std::countr_zero(map.swizzle / 32)]
                                : Swizzle::None;
  // The driver wants a list of strides even where it is empty.
  std::array<uint64_t, 5> extents{}, strides{};
  std::ranges::copy(map.extents, extents.begin());
  std::ranges::copy(map.strides, strides.begin());

  auto call = [&](const auto &entry, auto... box) {
    context.call(entry, &encoded, type, map.extents.size(), buffer + map.offset,
                 extents.data(), strides.data(), box..., map.steps.data(),
                 Interleave::None, swizzle, L2Promotion::Bytes128,
                 OutsideFill::Zeros);
  };
  if (map.lowerCorner.empty())
    return call(context.cu.encodeTiled, map.box.data());
  call(context.cu.encodeIm2col, map.lowerCorner.data(), map.upperCorner.data(),
       map.box[0], map.box[1]);
}

bool Launch::isBoundTo(Addresses addresses) const {
  for (size_t operand = 0; operand < buffers.size(); ++operand)
    if (buffers[operand] !=
        addresses[dispatch.buffers[operand]] + dispatch.offsetOf(operand))
      return false;
  return true;
}

void Launch::bind(const Context &context, Addresses addresses) {
  for (size_t operand = 0; operand < buffers.size(); ++operand)
    buffers[operand] =
        addresses[dispatch.buffers[operand]] + dispatch.offsetOf(operand);
  atDispatch(dispatch, kernel, [&] {
    for (size_t index = 0; index < maps.size(); ++index) {
      const TensorMap &map = kernel.ptx.maps[index];
      encode(context, map, buffers[map.buffer], maps[index]);
    }
  });
}

void Launch::describe(
    const std::function<void(const KernelNodeParameters *)> &use) {
  std::array<void *, kMaxKernelBuffers + kMaxTensorMaps> arguments;
  auto next = arguments.begin();
  for (Address &buffer : buffers)
    *next++ = &buffer;
  for (EncodedTensorMap &map : maps)
    *next++ = &map;
  const Requirements &needs = kernel.requirements;
  auto [x, y, z] = dispatch.grid;
  if (kernel.ptx.elastic)
    x = std::min(x, std::max(computeUnits / kElasticStep, 1u) * kElasticStep);
  KernelNodeParameters parameters{.function = entry,
                                  .grid = {x, y, z},
                                  .block = {needs.localSize, 1, 1},
                                  .sharedBytes = needs.sharedBytes,
                                  .arguments = arguments.data()};
  atDispatch(dispatch, kernel, [&] { use(&parameters); });
}
