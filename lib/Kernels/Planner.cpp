//===- Planner.cpp - What families build their candidates with ------------===//

#include "Kernels/Planner.h"

#include "Kernels/KernelKey.h"

using namespace tosagpu;

Tensor Planner::add(const TensorSpec &spec) {
  tensors.push_back(spec);
  return {spec, static_cast<uint32_t>(tensors.size() - 1)};
}

uint32_t Planner::workgroupSize() const {
  return std::min(llvm::bit_floor(target.maxWorkgroupSize), 256u);
}

Tensor Planner::resultAsBits(const Tensor &result) {
  if (epilogue && epilogue->source == result.id)
    for (Step &step : epilogue->fusion.expression.steps)
      step.type = bitsType(step.type);
  return result.asBits();
}

/// Whether it takes the short code of a function.
static bool isRough(const Step &step) {
  using enum ElementwiseOp;
  return step.kind == Step::Kind::Apply &&
         llvm::is_contained({Sigmoid, Tanh, Erf}, step.op) &&
         (step.rough || step.type != ElementType::F32);
}

/// Only the features that these operands can use. A key then names no more than
/// it needs, and its kernel runs on more devices.
static Features usefulFeatures(const Features &offered, const KernelKey &key,
                               llvm::ArrayRef<Tensor> operands,
                               const LaunchOptions &options) {
  Features features = offered.minimal();
  auto use = [&](ElementType type) {
    bool small =
        type == ElementType::F16 || isFloat8(type) || servesOnlyInBlocks(type);
    features.roundToEven |= offered.roundToEven && isFloat(type);
    features.flushingFma |= offered.flushingFma && !options.keepSubnormals &&
                            type == ElementType::BF16;
    features.half |= small && (options.keepSubnormals ? offered.halfSubnormals
                                                      : offered.half);
  };
  for (auto [i, operand] : llvm::enumerate(operands)) {
    use(operand.type);
    features.narrowStores |= offered.narrowStores && i >= key.buffers().reads &&
                             byteSize(operand.type) < 4;
  }
  bool hasFunctions = options.softmax;
  for (const Expression &expression : key.expressions())
    for (const Step &step : expression.steps) {
      use(step.type);
      hasFunctions |= isRough(step);
    }
  features.ieeeFunctions = hasFunctions && offered.ieeeFunctions;
  features.halfSubnormals = features.half && offered.halfSubnormals;
  features.subgroupSize = options.subgroups ? offered.subgroupSize : 0;
  features.dotProducts = options.dotProducts;
  features.knownFragments = options.knownFragments && offered.knownFragments;
  return features;
}

template <typename... Keys>
static void assign(std::variant<Keys...> &family, const std::any &key) {
  auto take = [&](const auto *held) { return held && (family = *held, true); };
  if (!(take(std::any_cast<Keys>(&key)) || ...))
    llvm_unreachable("KernelKey::Family does not list this key");
}

/// What a launch adds to a run, given where its inputs come from.
static double estimateInRun(const Launch &launch, const Target &target) {
  // In microseconds. One that waits for nothing needs no barrier of its own.
  constexpr double kIndependentDispatch = 0.15;
  if (!launch.onCriticalPath())
    return launch.inputs().empty() ? kIndependentDispatch : 0;
  double time = estimateTime(launch.work, target);
  for (const Tensor &input : launch.inputs())
    if (input.origin == Tensor::Origin::View)
      time += estimateTime({.bytesMoved = 2 * input.bytes()}, target);
  return time;
}

static int64_t tensOfInstructions(const Step &step) {
  using enum ElementwiseOp;
  if (step.kind != Step::Kind::Apply || step.op < Exp || step.op > Cos)
    return 0;
  return isRough(step) ? 1 : step.op == Erf ? 2 : 4;
}

/// Marks the loads whose walks repeat after so many `columns`.
static void markColumnLoads(Expression &expression,
                            llvm::ArrayRef<uint32_t> constants,
                            int64_t columns) {
  constants = constants.drop_front();
  for (Step &step : expression.steps) {
    // A walk has the extents of all axes but the outermost, then the strides.
    if (step.kind == Step::Kind::Load && step.access != Access::Linear &&
        constants[2 * step.rank - 2] == 0)
      step.perColumn =
          columns % llvm::product_of(constants.take_front(step.rank - 1)) == 0;
    constants = constants.drop_front(step.constantCount());
  }
}

Candidate Planner::launchAny(const std::any &family,
                             std::vector<uint32_t> constants,
                             uint64_t workgroups, llvm::ArrayRef<Tensor> given,
                             const LaunchOptions &options) const {
  auto key = std::make_shared<KernelKey>();
  assign(key->family, family);
  Launch launch{
      key,          std::move(constants), foldGrid(workgroups, target),
      given.vec(),  options.partial,      options.flops,
      options.work, options.reusable};

  std::vector<Tensor> &operands = launch.tensors;
  if (epilogue && operands.back().id == epilogue->source) {
    const Fusion &fusion = epilogue->fusion;
    operands.back() = epilogue->result;
    operands.insert(operands.begin() + key->buffers().reads,
                    fusion.inputs.begin(), fusion.inputs.end());
    llvm::append_range(launch.constants, fusion.constants);
    key->epilogue = fusion.expression;
    launch.work.epilogueSteps = std::ssize(fusion.expression.steps);
    if (options.columns)
      markColumnLoads(key->epilogue, fusion.constants, options.columns);
    for (const Step &step : key->epilogue.steps) {
      launch.work.epilogueLoads +=
          step.kind == Step::Kind::Load && !step.perColumn;
      launch.work.epilogueFunctions += tensOfInstructions(step);
    }
  }
  assert(operands.size() == key->buffers().total());
  key->features = usefulFeatures(target.features, *key, operands, options);

  uint64_t bytes = 0;
  for (const Tensor &operand : operands)
    bytes += operand.bytes();
  launch.work.bytesMoved = options.bytesMoved.value_or(bytes);
  // An input may be a slice, and an epilogue may place its results in one. A
  // launch lists the whole tensors.
  for (Tensor &operand : operands)
    if (const TensorSpec &whole = tensors[operand.id];
        operand.bytes() < whole.bytes()) {
      operand.shape = whole.shape;
      launch.partial |= &operand == &operands.back();
    }
  // A scatter overwrites what earlier launches wrote, and so must wait for
  // them.
  for (const Expression &expression : key->expressions())
    if (!expression.empty() && expression.steps.back().scatters)
      launch.partial = false;
  Candidate candidate{.estimate = estimateInRun(launch, target)};
  candidate.launches.push_back(std::move(launch));
  return candidate;
}
