//===- Compiler.cpp - From a file to programs -----------------------------===//

#include "Compiler/Compiler.h"

#include "Compiler/Diagnostics.h"
#include "Compiler/Entries.h"
#include "Compiler/Export.h"
#include "Import/Import.h"
#include "Kernels/KernelKey.h"
#include "Program/Alternatives.h"
#include "Support/Catching.h"
#include "Support/MapFile.h"
#include "Support/Subprocess.h"
#include "Tensors/Elements.h"
#include "Tensors/Safetensors.h"
#include "Transforms/Passes.h"
#include "tosagpu/Registration.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"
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

  FunctionOpInterface function(size_t index) {
    return module->lookupSymbol<FunctionOpInterface>(entries[index]);
  }

  Safetensors weights;
  std::shared_ptr<llvm::SourceMgr> sources =
      std::make_shared<llvm::SourceMgr>();
  MLIRContext context{MLIRContext::Threading::DISABLED};
  DiagnosticRouter router;
  OwningOpRef<ModuleOp> module;
  /// One for each of the model's programs.
  std::vector<StringAttr> entries;
  llvm::BumpPtrAllocator allocator;
};

Model::Model(Model &&) noexcept = default;
Model &Model::operator=(Model &&) noexcept = default;
Model::~Model() = default;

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

/// A module tells its programs apart by their names and arguments.
static llvm::Error checkDistinct(ArrayRef<Program> programs) {
  llvm::StringSet<> seen;
  for (const Program &program : programs)
    if (!seen.insert(program.signature()).second)
      return fail(FailureKind::BadInput, "{0} is asked for twice",
                  program.signature());
  return llvm::Error::success();
}

llvm::Expected<Model>
Model::readCompiled(std::unique_ptr<llvm::MemoryBuffer> file, StringRef path,
                    const LoadOptions &options) {
  if (!options.weights.empty() || !options.weightFiles.empty())
    return fail(FailureKind::BadInput,
                "a compiled program holds its weights, or names their files; "
                "leave out --weights");
  Model model;
  auto findWeights = [&](const std::string &name) {
    std::string other = pathBeside(path.str(), name);
    HeldBytes held = holdWeights(other);
    model.files.push_back({other, held.bytes});
    return held;
  };
  Bytes bytes = file->getBuffer();
  llvm::Expected<std::vector<Program>> all = catching(
      [&] { return readPrograms({bytes, std::move(file)}, findWeights); });
  if (!all)
    return all.takeError();

  auto isFirst = [](const Program &it) { return it.alternative == 0; };
  for (const std::string &name : options.functions) {
    if (name.empty())
      continue;
    size_t before = model.stored.size();
    llvm::copy_if(*all, std::back_inserter(model.stored),
                  [&](const Program &it) { return it.answersTo(name); });
    if (model.stored.size() == before)
      return fail(FailureKind::BadInput,
                  "there is no function '{0}'; this program has {1:$[; ]}",
                  name,
                  llvm::map_range(llvm::make_filter_range(*all, isFirst),
                                  std::mem_fn(&Program::signature)));
  }
  if (model.stored.empty())
    model.stored = std::move(*all);
  llvm::copy_if(model.stored, std::back_inserter(model.programs), isFirst);
  if (llvm::Error error = checkDistinct(model.programs))
    return error;
  return model;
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
    llvm::Expected<Model> model = readCompiled(std::move(file), path, options);
    if (!model)
      return atPlace(path, model.takeError());
    return model;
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

  if (llvm::Error error =
          chooseEntries(*state->module, options).moveInto(state->entries))
    return atPlace(path, std::move(error));
  // This selection only serves to report unsupported operations. Its target
  // allows any tensor, so that baseline's small allocations are not blamed.
  auto select = [&] {
    Target roomy;
    roomy.maxAllocationBytes = kMaxTensorBytes + 1;
    return selectKernels(*state->module, roomy);
  };
  if (llvm::Error error =
          importModule(*state->module, formLargeAttention, source, select))
    return atPlace(path, std::move(error));

  Model model;
  for (size_t index = 0; index < state->entries.size(); ++index) {
    // For a type that no buffer can hold, selection gives the diagnostics.
    FunctionOpInterface imported = state->function(index);
    for (Type type : llvm::concat<const Type>(imported.getArgumentTypes(),
                                              imported.getResultTypes()))
      if (!bufferTypeOf(type))
        return atPlace(path, select());
    model.programs.push_back(signatureOf(imported));
  }
  if (llvm::Error error = checkDistinct(model.programs))
    return atPlace(path, std::move(error));
  for (const auto &mapped : state->weights.mapped())
    model.files.push_back(
        {mapped->getBufferIdentifier().str(), mapped->getBuffer()});
  model.state = std::move(state);
  return model;
}

void Model::keepOnly(size_t index) {
  if (state) {
    for (size_t other = 0; other < programs.size(); ++other)
      if (other != index)
        state->function(other).erase();
    state->entries = {state->entries[index]};
  }
  programs = {programs[index]};
  std::erase_if(stored, [&](const Program &it) {
    return it.signature() != programs[0].signature();
  });
}

bool Model::isLowered() const {
  return !state || isa<ProgramOp>(*state->function(0));
}

bool Model::hasPtx() const {
  if (!state)
    return needsCuda(stored);
  SymbolTable symbols(*state->module);
  auto isPtx = [&](Attribute kernel) {
    if (auto key = dyn_cast<KeyAttr>(kernel))
      return cantFail(KernelKey::parse(key.getText())).features.isPtx();
    return isa<PtxKernelOp>(
        symbols.lookup(cast<FlatSymbolRefAttr>(kernel).getAttr()));
  };
  bool found = false;
  state->function(0).walk(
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

llvm::Expected<std::vector<Program>>
Model::compile(const Target &target, bool fuse, const Tuner &tuner) && {
  return lower(target, fuse, tuner, /*inPlace=*/true);
}

llvm::Expected<std::vector<Program>>
Model::compile(const Target &target, bool fuse, const Tuner &tuner) const & {
  return lower(target, fuse, tuner, /*inPlace=*/false);
}

llvm::Expected<std::vector<Program>> Model::lower(const Target &target,
                                                  bool fuse, const Tuner &tuner,
                                                  bool inPlace) const {
  if (!state)
    return catching([&] { return bestFor(stored, target); });
  // Weights belong to the context, so they outlive a copy.
  OwningOpRef<ModuleOp> copy = inPlace ? nullptr : state->module->clone();
  ModuleOp module = inPlace ? *state->module : *copy;
  std::string targetName = isLowered() ? "" : target.name;

  std::string complaint = "the module cannot be lowered";
  HostOptions host{target, tuner, [&](llvm::Error error) {
                     complaint = toString(std::move(error));
                   }};
  PassManager passes(&state->context);
  // Import has verified the input, and the tests verify each pass's output.
  passes.enableVerifier(false);
  buildPipeline(passes, target.name, fuse, /*tuning=*/"", &host);
  if (failed(passes.run(module)))
    return fail(FailureKind::Unsupported, "{0}", complaint);

  std::vector<Program> all;
  for (auto [entry, program] : llvm::zip_equal(state->entries, programs)) {
    llvm::Expected<Program> lowered =
        exportProgram(module.lookupSymbol<ProgramOp>(entry), state->allocator);
    if (!lowered)
      return lowered.takeError();
    lowered->name = program.name;
    lowered->target = targetName;
    lowered->arguments = withBuffers(program.arguments, lowered->arguments);
    lowered->results = withBuffers(program.results, lowered->results);
    lowered->storage = state;
    // No verifier has seen these ports, or the tensor maps that assembly made.
    if (llvm::Error error = catching([&] { verifyProgram(*lowered); }))
      return error;
    all.push_back(std::move(*lowered));
  }
  return all;
}

void tosagpu::stripDirectories(Program &program) {
  auto shorten = [](std::string &location) {
    // The pattern is slow, so it sees only what follows the last slash.
    static const llvm::Regex inFile(":[0-9]+:[0-9]+( and [0-9]+ more)?$");
    if (size_t slash = location.rfind('/');
        slash != std::string::npos &&
        inFile.match(StringRef(location).drop_front(slash)))
      location.erase(0, slash + 1);
  };
  for (Dispatch &dispatch : program.dispatches)
    shorten(dispatch.location);
  for (Segment &segment : program.segments)
    shorten(segment.location);
}
