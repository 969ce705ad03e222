//===- Planner.cpp - From operands and a target to launches ---------------===//

#include "Launch/Planner.h"

#include "KernelIR/Analysis.h"
#include "Kernels/Common/Formats.h"

using namespace tosagpu;

Tensor Tensor::asBits() const { return {{shape, bitsType(type)}, id}; }

Tensor Planner::add(const TensorSpec &spec) {
  tensors.push_back(spec);
  return {spec, static_cast<uint32_t>(tensors.size() - 1)};
}

uint32_t Planner::workgroupSize() const {
  return std::min(llvm::bit_floor(target.maxWorkgroupSize), 256u);
}

Tensor Planner::resultAsBits(const Tensor &result) {
  if (epilogue)
    for (Step &step : epilogue->fusion.expression.steps)
      step.type = bitsType(step.type);
  return result.asBits();
}

bool Planner::attempt(llvm::function_ref<bool()> candidate) {
  size_t tensorCount = tensors.size(), launchCount = launches.size();
  if (candidate())
    return true;
  tensors.resize(tensorCount);
  launches.resize(launchCount);
  return false;
}

/// Only the features that these operands can use. A key then names no more than
/// it needs, and its kernel runs on more devices.
static Features usefulFeatures(const Features &offered, const KernelKey &key,
                               llvm::ArrayRef<Tensor> operands,
                               const LaunchOptions &options) {
  Features features;
  auto use = [&](ElementType type) {
    bool small =
        type == ElementType::F16 || isFloat8(type) || servesOnlyInBlocks(type);
    features.roundToEven |= offered.roundToEven && isFloat(type);
    features.half |= small && (options.keepSubnormals ? offered.halfSubnormals
                                                      : offered.half);
  };
  for (auto [i, operand] : llvm::enumerate(operands)) {
    use(operand.type);
    features.narrowStores |= offered.narrowStores && i >= key.buffers().reads &&
                             byteSize(operand.type) < 4;
  }
  for (const Expression &expression : key.expressions())
    for (const Step &step : expression.steps)
      use(step.type);
  features.halfSubnormals = features.half && offered.halfSubnormals;
  features.subgroupSize = options.subgroups ? offered.subgroupSize : 0;
  features.sm = offered.sm;
  return features;
}

std::optional<Refusal> KernelCache::check(const Launch &launch,
                                          const Target &target) {
  auto [found, isNew] = entries.try_emplace(launch.key.str());
  Entry &entry = found->second;
  if (isNew) {
    ir::Kernel kernel = launch.key.build();
    entry.requirements = requirementsOf(kernel);
    if (target.maxLoopIterations)
      entry.kernel = std::move(kernel);
  }
  if (std::optional<Refusal> refusal = checkKernel(entry.requirements, target))
    return refusal;
  return checkDispatch(
      launch.grid,
      entry.kernel ? loopIterations(*entry.kernel, launch.constants) : 0,
      target);
}

static std::optional<Refusal> check(const Launch &launch,
                                    llvm::ArrayRef<Tensor> operands,
                                    const Target &target, KernelCache *cache) {
  if (const char *flaw = launch.key.flaw())
    return Refusal{.reason = Refusal::Reason::NotServed, .detail = flaw};
  for (const Tensor &operand : operands) {
    if (operand.bytes() > kMaxTensorBytes)
      return Refusal{Refusal::Reason::Allocation, operand.bytes(),
                     kMaxTensorBytes, operand.str()};
    if (std::optional<Refusal> refusal =
            checkAllocation(operand.bytes(), operand.str(), target))
      return refusal;
  }
  return cache ? cache->check(launch, target)
               : KernelCache().check(launch, target);
}

bool Planner::tryLaunch(KernelKey::Family family,
                        std::vector<uint32_t> constants, uint64_t workgroups,
                        llvm::ArrayRef<Tensor> given,
                        const LaunchOptions &options) {
  Launch launch{
      {std::move(family)}, std::move(constants), foldGrid(workgroups, target)};
  KernelKey &key = launch.key;
  llvm::SmallVector<Tensor> operands(given);
  if (epilogue && operands.back().id == epilogue->source) {
    uint32_t reads = key.buffers().reads;
    key.epilogue = epilogue->fusion.expression;
    llvm::append_range(launch.constants, epilogue->fusion.constants);
    operands.back() = epilogue->result;
    operands.insert(operands.begin() + reads, epilogue->fusion.inputs.begin(),
                    epilogue->fusion.inputs.end());
  }
  assert(operands.size() == key.buffers().total());
  key.features = usefulFeatures(target.features, key, operands, options);

  if (std::optional<Refusal> refusal = check(launch, operands, target, cache)) {
    refusals.push_back(*refusal);
    return false;
  }

  for (const Tensor &operand : operands) {
    launch.tensors.push_back(operand.id);
    launch.bytesMoved += operand.bytes();
  }
  launch.bytesMoved = options.bytesMoved.value_or(launch.bytesMoved);
  const Tensor &written = operands.back();
  launch.partial =
      options.partial || written.elements() < tensors[written.id].elements();
  launch.flops = options.flops;
  launches.push_back(std::move(launch));
  return true;
}
