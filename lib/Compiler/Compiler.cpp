//===- Compiler.cpp - From a file to a Program ----------------------------===//

#include "Compiler/Compiler.h"

#include "Compiler/Diagnostics.h"
#include "Compiler/Export.h"
#include "Import/Import.h"
#include "Kernels/KernelKey.h"
#include "Program/ProgramFile.h"
#include "Program/Verify.h"
#include "Support/Failure.h"
#include "Support/MapFile.h"
#include "Tensors/Elements.h"
#include "Tensors/Safetensors.h"
#include "Transforms/Passes.h"
#include "tosagpu/Registration.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace tosagpu;

struct Model::State {
  State() {
    DialectRegistry registry;
    registerDialects(registry);
    context.appendDialectRegistry(registry);
    context.loadDialect<TosaGpuDialect>();
    // The source line says more, and an operation may hold megabytes.
    context.printOpOnDiagnostic(false);
    // Exporters attach attributes of their own dialects.
    context.allowUnregisteredDialects();
  }

  FunctionOpInterface function() {
    return module->lookupSymbol<FunctionOpInterface>(name);
  }

  Safetensors weights;
  std::shared_ptr<llvm::SourceMgr> sources =
      std::make_shared<llvm::SourceMgr>();
  MLIRContext context{MLIRContext::Threading::DISABLED};
  DiagnosticPrinter diagnostics{*sources, context};
  OwningOpRef<ModuleOp> module;
  std::string name;
  llvm::BumpPtrAllocator allocator;
};

static std::vector<Port> portsOf(ArrayRef<Type> types) {
  std::vector<Port> ports;
  for (Type type : types) {
    Port &port = ports.emplace_back(Port{specOf(type)});
    if (unsigned bits = significantBits(type); isNarrow(bits, port.spec.type))
      port.narrowBits = bits;
  }
  return ports;
}

Model::Model(std::shared_ptr<State> loaded) : state(std::move(loaded)) {
  program.arguments = portsOf(state->function().getArgumentTypes());
  program.results = portsOf(state->function().getResultTypes());
}
Model::Model(Program compiled) : program(std::move(compiled)) {}
Model::Model(Model &&) noexcept = default;
Model &Model::operator=(Model &&) noexcept = default;
Model::~Model() = default;

static llvm::Expected<FunctionOpInterface> findFunction(ModuleOp module,
                                                        StringRef name) {
  SmallVector<FunctionOpInterface> candidates;
  for (auto function : module.getOps<FunctionOpInterface>()) {
    if (function.isExternal())
      continue;
    if (function.getName() == (name.empty() ? "main" : name))
      return function;
    if (function.isPublic())
      candidates.push_back(function);
  }
  if (candidates.empty() && !module.getOps<ModuleOp>().empty())
    return fail(FailureKind::BadInput,
                "functions in a nested module cannot be run; move them to the "
                "outermost one");
  if (candidates.empty())
    return fail(FailureKind::BadInput, "there is no public function to run");
  if (name.empty() && candidates.size() == 1)
    return candidates[0];
  auto names = llvm::map_range(
      candidates, [](FunctionOpInterface f) { return f.getName(); });
  return fail(FailureKind::BadInput,
              "there is no function '{0}'; pass --function with one of: {1}",
              name.empty() ? "main" : name, names);
}

/// Makes the arguments' shapes static. Import infers all others from them.
static llvm::Error bindArguments(FunctionOpInterface function,
                                 Model::InputShape inputShape) {
  Block &body = function.front();
  size_t inputs = 0;
  for (BlockArgument argument : body.getArguments()) {
    if (function.getArgAttr(argument.getArgNumber(), kWeightAttribute))
      continue;
    size_t input = inputs++;
    auto type = dyn_cast<TensorType>(argument.getType());
    if (!type || type.hasStaticShape())
      continue;
    std::string place = llvm::formatv("argument {0}, a {1}", input, type);
    llvm::Expected<Shape> shape = inputShape(input);
    if (!shape)
      return atPlace(place, shape.takeError());
    if (type.hasRank() &&
        failed(verifyCompatibleShape(type.getShape(), *shape)))
      return fail(FailureKind::BadInput, "{0}: its input has shape ({1})",
                  place, llvm::make_range(shape->begin(), shape->end()));
    argument.setType(type.clone(*shape));
  }
  function.setType(function.cloneTypeWith(body.getArgumentTypes(),
                                          function.getResultTypes()));
  return llvm::Error::success();
}

static llvm::Expected<ArrayRef<char>>
findWeight(const Safetensors &weights, StringRef name, ShapedType type) {
  std::optional<ElementType> storage = storageOf(type.getElementType());
  if (!storage || !type.hasStaticShape())
    return fail(FailureKind::BadInput, "no file can supply a {0}", type);
  return weights.find(name, specOf(type));
}

static llvm::Expected<Program>
readCompiled(std::unique_ptr<llvm::MemoryBuffer> file, StringRef function,
             ArrayRef<std::string> weights) {
  if (!weights.empty())
    return fail(FailureKind::BadInput,
                "a compiled program holds its weights; leave out --weights");
  llvm::Expected<Program> program = readProgram(std::move(file));
  if (program && !function.empty() && function != program->name)
    return fail(FailureKind::BadInput,
                "there is no function '{0}'; this program is '{1}'", function,
                program->name);
  return program;
}

llvm::Expected<Model> Model::load(StringRef path, StringRef function,
                                  ArrayRef<std::string> weights,
                                  InputShape inputShape) {
  FileOrError file = mapFileOrStdin(path, /*terminated=*/true);
  if (!file)
    return file.takeError();
  if (isProgramFile((*file)->getBuffer())) {
    llvm::Expected<Program> program =
        readCompiled(std::move(*file), function, weights);
    if (!program)
      return atPlace(path, program.takeError());
    return Model(std::move(*program));
  }

  auto state = std::make_shared<State>();
  state->sources->AddNewSourceBuffer(std::move(*file), llvm::SMLoc());
  for (StringRef weightFile : weights)
    if (llvm::Error error = state->weights.add(weightFile))
      return error;
  auto source = [&](StringRef name,
                    ShapedType type) -> llvm::Expected<ArrayRef<char>> {
    if (weights.empty())
      return fail(FailureKind::BadInput,
                  "the graph does not hold it; pass --weights=F.safetensors");
    return findWeight(state->weights, name, type);
  };
  if (llvm::Error error = readModule(state->sources, state->context, source)
                              .moveInto(state->module))
    return atPlace(path, std::move(error));

  llvm::Expected<FunctionOpInterface> entry =
      findFunction(*state->module, function);
  if (!entry)
    return atPlace(path, entry.takeError());
  state->name = entry->getName();
  // Import drops private functions, so only faults in this one count.
  for (auto other : state->module->getOps<FunctionOpInterface>())
    other.setVisibility(other == *entry ? SymbolTable::Visibility::Public
                                        : SymbolTable::Visibility::Private);
  if (inputShape)
    if (llvm::Error error = bindArguments(*entry, inputShape))
      return error;
  // This only lists refusals, and must not blame baseline's small allocations.
  auto select = [&] {
    Target roomy;
    roomy.maxAllocationBytes = kMaxTensorBytes + 1;
    return selectKernels(*state->module, roomy);
  };
  if (llvm::Error error = importModule(*state->module, source, select))
    return atPlace(path, std::move(error));

  // Selection explains what is wrong with such a type, and with all its users.
  FunctionOpInterface imported = state->function();
  for (Type type : llvm::concat<const Type>(imported.getArgumentTypes(),
                                            imported.getResultTypes()))
    if (!bufferTypeOf(type))
      return atPlace(path, select());
  return Model(std::move(state));
}

bool Model::isLowered() const {
  return !state || isa<ProgramOp>(*state->function());
}

bool Model::hasPtx() const {
  if (!state)
    return program.hasPtx();
  SymbolTable symbols(*state->module);
  auto isPtx = [&](Attribute kernel) {
    if (auto key = dyn_cast<KeyAttr>(kernel))
      return cantFail(KernelKey::parse(key.getText())).features.sm != 0;
    return isa<PtxKernelOp>(
        symbols.lookup(cast<FlatSymbolRefAttr>(kernel).getAttr()));
  };
  bool found = false;
  state->function().walk(
      [&](DispatchOp dispatch) { found |= isPtx(dispatch.getKernel()); });
  return found;
}

/// Lowering leaves only the types that store the elements.
static void restoreWidths(MutableArrayRef<Port> ports, ArrayRef<Port> before) {
  for (auto [port, old] : llvm::zip_equal(ports, before))
    port.narrowBits = old.narrowBits;
}

llvm::Expected<Program> Model::compile(const Target &target, bool fuse) && {
  if (!state)
    return std::move(program);
  std::string targetName = isLowered() ? "" : target.name;

  Fuse fusing = fuse ? Fuse::Yes : Fuse::No;
  simplify(*state->module, target, fusing);
  if (llvm::Error error = selectKernels(*state->module, target, fusing))
    return error;
  planMemory(*state->module);
  assembleKernels(*state->module);
  llvm::Expected<Program> lowered =
      exportProgram(cast<ProgramOp>(*state->function()), state->allocator);
  if (!lowered)
    return lowered;
  // No verifier has seen the tensor maps that assembly made.
  if (lowered->hasPtx())
    if (llvm::Error error = verifyProgram(*lowered))
      return error;
  lowered->target = targetName;
  restoreWidths(lowered->arguments, arguments());
  restoreWidths(lowered->results, results());
  lowered->storage = std::move(state);
  return lowered;
}
