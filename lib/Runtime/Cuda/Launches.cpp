//===- Launches.cpp - Kernels with their arguments ------------------------===//

#include "Runtime/Cuda/Launches.h"

#include "Support/Failure.h"
#include "Support/Parallel.h"

#include "llvm/Support/MathExtras.h"

using namespace tosagpu;
using namespace tosagpu::cuda;
using llvm::Error;
using llvm::Expected;

static Error atDispatch(const Program &program, const Dispatch &dispatch,
                        Error error) {
  return atPlace(dispatch.location + ": " +
                     program.kernels[dispatch.kernel].key,
                 std::move(error));
}

/// The driver keeps a cache of its own for what it compiles.
static Expected<Function> compile(const Context &context,
                                  const KernelBinary &kernel) {
  const Driver &cu = context.cu;
  Function function;
  std::array<char, 2048> log{};
  std::array options{JitOption::ErrorLog, JitOption::ErrorLogBytes};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): numbers travel as pointers.
  auto *logBytes = reinterpret_cast<void *>(log.size() - 1);
  std::array<void *, 2> values{log.data(), logBytes};
  if (Error error = context.make(function.module, cu.unloadModule,
                                 cu.loadModule, kernel.ptx.text.c_str(),
                                 options.size(), options.data(), values.data()))
    return llvm::handleErrors(std::move(error), [&](const Failure &failure) {
      llvm::StringRef text = llvm::StringRef(log.data()).trim();
      return fail(failure.kind, "{0}{1}{2}", failure.text,
                  text.empty() ? "" : "\n", text);
    });
  if (Error error = context.call(cu.getFunction, &function.entry,
                                 function.module.get(), "kernel"))
    return error;
  if (Error error = context.call(cu.setFunctionAttribute, function.entry,
                                 FunctionAttribute::MaxDynamicSharedBytes,
                                 kernel.requirements.sharedBytes))
    return error;
  return function;
}

static Error checkCoResidency(const Context &context, const Dispatch &dispatch,
                              const Requirements &needs, CuFunction entry,
                              const Target &target) {
  int perSm = 0;
  if (Error error = context.call(context.cu.workgroupsPerSm, &perSm, entry,
                                 needs.localSize, needs.sharedBytes))
    return error;
  auto [x, y, z] = dispatch.grid;
  uint64_t needed = uint64_t{x} * y * z,
           offered = uint64_t{target.computeUnits} * perSm;
  if (needed <= offered)
    return Error::success();
  return fail(FailureKind::Unsupported,
              "it needs {0} workgroups to run at once, but {1} holds {2}; "
              "compile the TOSA graph for this device, or for 'sm_80'",
              needed, target.name, offered);
}

Expected<std::vector<Function>>
cuda::compileKernels(const Context &context, const Program &program,
                     const Target &target, const LoadProgress &progress) {
  std::vector<bool> isUsed(program.kernels.size());
  std::vector<const Dispatch *> firstUsers;
  for (const Dispatch &dispatch : program.dispatches)
    if (!isUsed[dispatch.kernel]) {
      isUsed[dispatch.kernel] = true;
      firstUsers.push_back(&dispatch);
    }

  std::vector<Function> functions(program.kernels.size());
  auto compileOne = [&](size_t index) {
    const Dispatch &user = *firstUsers[index];
    return atDispatch(program, user,
                      compile(context, program.kernels[user.kernel])
                          .moveInto(functions[user.kernel]));
  };
  if (Error error = forEachInParallel(firstUsers.size(), compileOne, progress))
    return error;

  for (const Dispatch &dispatch : program.dispatches)
    if (const KernelBinary &kernel = program.kernels[dispatch.kernel];
        kernel.ptx.resident)
      if (Error error =
              checkCoResidency(context, dispatch, kernel.requirements,
                               functions[dispatch.kernel].entry, target))
        return atDispatch(program, dispatch, std::move(error));
  return functions;
}

/// Elements are only moved, so their type matters for its size alone.
static Error encode(const Context &context, const TensorMap &map,
                    Address buffer, EncodedTensorMap &encoded) {
  constexpr std::array types{MapType::U8, MapType::U16, MapType::U32,
                             MapType::U64};
  constexpr std::array swizzles{Swizzle::Bytes32, Swizzle::Bytes64,
                                Swizzle::Bytes128};
  MapType type = types[llvm::Log2_32(map.elementBytes)];
  Swizzle swizzle =
      map.swizzle ? swizzles[llvm::Log2_32(map.swizzle / 32)] : Swizzle::None;
  // The driver wants a list of strides even where it is empty.
  std::array<uint64_t, 5> extents{}, strides{};
  llvm::copy(map.extents, extents.begin());
  llvm::copy(map.strides, strides.begin());

  auto call = [&](const auto &entry, auto... box) {
    return context.call(entry, &encoded, type, map.extents.size(),
                        buffer + map.offset, extents.data(), strides.data(),
                        box..., map.steps.data(), Interleave::None, swizzle,
                        L2Promotion::Bytes128, OutsideFill::Zeros);
  };
  if (map.lowerCorner.empty())
    return call(context.cu.encodeTiled, map.box.data());
  return call(context.cu.encodeIm2col, map.lowerCorner.data(),
              map.upperCorner.data(), map.box[0], map.box[1]);
}

Expected<std::vector<Launch>>
cuda::prepareLaunches(const Context &context, const Program &program,
                      llvm::ArrayRef<Function> functions,
                      llvm::ArrayRef<Address> addresses) {
  std::vector<Launch> launches;
  for (const Dispatch &dispatch : program.dispatches) {
    const KernelBinary &kernel = program.kernels[dispatch.kernel];
    Launch launch{&dispatch, &kernel, functions[dispatch.kernel].entry};
    for (auto [operand, buffer] : llvm::enumerate(dispatch.buffers))
      launch.buffers.push_back(addresses[buffer] + dispatch.offsetOf(operand));
    for (const TensorMap &map : kernel.ptx.maps)
      if (Error error = encode(context, map, launch.buffers[map.buffer],
                               launch.maps.emplace_back()))
        return atDispatch(program, dispatch, std::move(error));
    launches.push_back(std::move(launch));
  }
  return launches;
}
