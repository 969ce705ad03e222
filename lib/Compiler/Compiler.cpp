//===- Compiler.cpp - From a file to a Program ----------------------------===//

#include "Compiler/Compiler.h"

#include "Compiler/Diagnostics.h"
#include "Compiler/Export.h"
#include "Import/Import.h"
#include "Kernels/KernelKey.h"
#include "Support/Failure.h"
#include "Support/MapFile.h"
#include "Support/PortMarks.h"
#include "Support/Subprocess.h"
#include "Tensors/Elements.h"
#include "Tensors/Safetensors.h"
#include "Transforms/Passes.h"
#include "tosagpu/Registration.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace tosagpu;

struct Model::State {
  explicit State(const LoadOptions &options)
      : router(context, *sources, options.onMessage, options.console) {
    DialectRegistry registry;
    registerDialects(registry);
    context.appendDialectRegistry(registry);
    context.loadDialect<TosaGpuDialect>();
    // Diagnostics show the source line, since a printed operation may hold
    // megabytes of weights.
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
  DiagnosticRouter router;
  OwningOpRef<ModuleOp> module;
  std::string name;
  llvm::BumpPtrAllocator allocator;
};

/// Appends `piece` to `whole` along `axis`, if its bytes can simply follow.
static bool extend(TensorSpec &whole, const TensorSpec &piece,
                   IntegerAttr axis) {
  uint64_t index = axis ? axis.getValue().getLimitedValue() : UINT64_MAX;
  if (index >= whole.shape.size() || index >= piece.shape.size())
    return false;
  TensorSpec like = piece;
  like.shape[index] = whole.shape[index];
  if (like != whole ||
      llvm::product_of(ArrayRef(like.shape).take_front(index)) != 1)
    return false;
  whole.shape[index] += piece.shape[index];
  return true;
}

/// The ports as the graph had them. For now, each one's `buffer` is its index
/// in `types`.
static std::vector<Port> portsOf(ArrayRef<Type> types, ArrayAttr attributes) {
  std::vector<Port> ports;
  for (auto [index, type] : llvm::enumerate(types)) {
    auto markOf = [&](StringRef name) {
      return attributes ? cast<DictionaryAttr>(attributes[index]).get(name)
                        : Attribute();
    };
    Port port{specOf(type), static_cast<uint32_t>(index)};
    if (unsigned bits = significantBits(type); isNarrow(bits, port.spec.type))
      port.graphBits = bits;
    if (port.spec.type == ElementType::F32 && markOf(kDoubleAttribute))
      port.graphBits = 64;
    if (ports.empty() ||
        !extend(ports.back().spec, port.spec,
                dyn_cast_if_present<IntegerAttr>(markOf(kPieceAttribute))))
      ports.push_back(port);
  }
  return ports;
}

Model::Model(std::shared_ptr<State> loaded) : state(std::move(loaded)) {
  FunctionOpInterface function = state->function();
  program.arguments =
      portsOf(function.getArgumentTypes(), function.getAllArgAttrs());
  program.results =
      portsOf(function.getResultTypes(), function.getAllResultAttrs());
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
                                 const LoadOptions::InputShape &inputShape) {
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

static llvm::Expected<ArrayRef<char>> findWeight(const LoadOptions &options,
                                                 const Safetensors &files,
                                                 StringRef name,
                                                 ShapedType type) {
  std::optional<ElementType> storage = storageOf(type.getElementType());
  auto given = options.weights.find(name);
  if (given == options.weights.end() && options.weightFiles.empty())
    return fail(FailureKind::BadInput, "{0}",
                options.weights.empty()
                    ? "the graph does not hold it; pass --weights=F.safetensors"
                    : "there is no such tensor");
  if (!storage || !type.hasStaticShape())
    return fail(FailureKind::BadInput, "no file can supply a {0}", type);
  TensorSpec wanted = specOf(type);
  if (given == options.weights.end())
    return files.find(name, wanted);
  const auto &[spec, bytes] = given->second;
  if (spec != wanted || bytes.size() != wanted.bytes())
    return fail(FailureKind::BadInput, "expected {0}, but got {1} in {2} bytes",
                wanted.str(), spec.str(), bytes.size());
  return bytes;
}

static llvm::Expected<Program>
readCompiled(std::unique_ptr<llvm::MemoryBuffer> file,
             const LoadOptions &options) {
  StringRef function = options.function;
  if (!options.weights.empty() || !options.weightFiles.empty())
    return fail(FailureKind::BadInput,
                "a compiled program holds its weights; leave out --weights");
  llvm::Expected<Program> program = readProgram(std::move(file));
  if (program && !function.empty() && function != program->name)
    return fail(FailureKind::BadInput,
                "there is no function '{0}'; this program is '{1}'", function,
                program->name);
  return program;
}

llvm::Expected<Model> Model::load(llvm::MemoryBufferRef source,
                                  const LoadOptions &options) {
  // The copy is aligned, and ends in the zero that MLIR's parser needs.
  return read(llvm::MemoryBuffer::getMemBufferCopy(
                  source.getBuffer(), source.getBufferIdentifier()),
              source.getBufferIdentifier(), options);
}

llvm::Expected<Model> Model::loadForTool(StringRef path, LoadOptions options) {
  FileOrError file = mapFileOrStdin(path, /*terminated=*/true);
  if (!file)
    return file.takeError();
  options.console = &llvm::errs();
  options.mayFork = true;
  return read(std::move(*file), path, options);
}

llvm::Expected<Model> Model::read(std::unique_ptr<llvm::MemoryBuffer> file,
                                  StringRef path, const LoadOptions &options) {
  if (isProgramFile(file->getBuffer())) {
    llvm::Expected<Program> program = readCompiled(std::move(file), options);
    if (!program)
      return atPlace(path, program.takeError());
    return Model(std::move(*program));
  }

  auto state = std::make_shared<State>(options);
  state->sources->AddNewSourceBuffer(std::move(file), llvm::SMLoc());
  for (StringRef weightFile : options.weightFiles)
    if (llvm::Error error = state->weights.add(weightFile))
      return error;
  auto source = [&](StringRef name, ShapedType type) {
    return findWeight(options, state->weights, name, type);
  };
  if (llvm::Error error =
          readModule(state->sources, state->context, source,
                     options.mayFork ? succeedsInSubprocess : nullptr)
              .moveInto(state->module))
    return atPlace(path, std::move(error));

  llvm::Expected<FunctionOpInterface> entry =
      findFunction(*state->module, options.function);
  if (!entry)
    return atPlace(path, entry.takeError());
  state->name = entry->getName();
  // Import drops private functions, so errors outside the entry do not count.
  for (auto other : state->module->getOps<FunctionOpInterface>())
    other.setVisibility(other == *entry ? SymbolTable::Visibility::Public
                                        : SymbolTable::Visibility::Private);
  if (options.inputShape)
    if (llvm::Error error = bindArguments(*entry, options.inputShape))
      return error;
  // This selection only serves to report unsupported operations. Its target
  // allows any tensor, so that baseline's small allocations are not blamed.
  auto select = [&] {
    Target roomy;
    roomy.maxAllocationBytes = kMaxTensorBytes + 1;
    return selectKernels(*state->module, roomy);
  };
  if (llvm::Error error = importModule(*state->module, source, select))
    return atPlace(path, std::move(error));

  // For a type that no buffer can hold, selection gives the diagnostics.
  FunctionOpInterface imported = state->function();
  for (Type type : llvm::concat<const Type>(imported.getArgumentTypes(),
                                            imported.getResultTypes()))
    if (!bufferTypeOf(type))
      return atPlace(path, select());
  return Model(std::move(state));
}

std::vector<std::string> Model::weightFiles() const {
  return state ? state->weights.paths() : std::vector<std::string>();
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
      return cantFail(KernelKey::parse(key.getText())).features.isPtx();
    return isa<PtxKernelOp>(
        symbols.lookup(cast<FlatSymbolRefAttr>(kernel).getAttr()));
  };
  bool found = false;
  state->function().walk(
      [&](DispatchOp dispatch) { found |= isPtx(dispatch.getKernel()); });
  return found;
}

/// Gives the ports of the graph the buffers of those that lowering left.
static std::vector<Port> withBuffers(std::vector<Port> ports,
                                     ArrayRef<Port> lowered) {
  for (Port &port : ports)
    port.buffer = lowered[port.buffer].buffer;
  return ports;
}

llvm::Expected<Program> Model::compile(const Target &target, bool fuse,
                                       const Tuner &tuner) && {
  if (!state)
    return std::move(program);
  std::string targetName = isLowered() ? "" : target.name;

  std::string complaint = "the module cannot be lowered";
  HostOptions host{target, tuner, [&](llvm::Error error) {
                     complaint = toString(std::move(error));
                   }};
  PassManager passes(&state->context);
  // Import has verified the input, and the tests verify each pass's output.
  passes.enableVerifier(false);
  buildPipeline(passes, target.name, fuse, &host);
  if (failed(passes.run(*state->module)))
    return fail(FailureKind::Unsupported, "{0}", complaint);

  llvm::Expected<Program> lowered =
      exportProgram(cast<ProgramOp>(*state->function()), state->allocator);
  if (!lowered)
    return lowered;
  lowered->target = targetName;
  lowered->arguments = withBuffers(program.arguments, lowered->arguments);
  lowered->results = withBuffers(program.results, lowered->results);
  // No verifier has seen these ports, or the tensor maps that assembly made.
  if (llvm::Error error = verifyProgram(*lowered))
    return error;
  lowered->storage = std::move(state);
  return lowered;
}
