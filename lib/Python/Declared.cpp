//===- Declared.cpp - A function's ports, before shapes are bound ---------===//

#include "Compiler/Diagnostics.h"
#include "Compiler/Entries.h"
#include "Dialect/TosaGpu.h"
#include "Import/Steps.h"
#include "Python/Programs.h"
#include "Support/Failure.h"
#include "Support/PortMarks.h"
#include "tosagpu/Registration.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace tosagpu;
using namespace tosagpu::python;

static PortType portOf(Type type, DictionaryAttr marks) {
  PortType port;
  if (auto name = marks ? marks.getAs<StringAttr>(kNameAttribute) : nullptr)
    port.name = name.str();
  if (auto tensor = dyn_cast<RankedTensorType>(type)) {
    port.shape.emplace();
    for (int64_t extent : tensor.getShape())
      port.shape->push_back(
          ShapedType::isDynamic(extent) ? std::nullopt : std::optional(extent));
  }

  Type element = getElementTypeOrSelf(type);
  if (auto uniform = dyn_cast<quant::UniformQuantizedType>(element)) {
    port.scale = uniform.getScale();
    port.zeroPoint = uniform.getZeroPoint();
  }
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    element = IntegerType::get(
        type.getContext(), quantized.getStorageTypeIntegralWidth(),
        quantized.isSigned() ? IntegerType::Signless : IntegerType::Unsigned);
  if (std::optional<ElementType> storage = storageOf(element))
    port.element = nameOf(*storage);
  else
    llvm::raw_string_ostream(port.element) << element;
  return port;
}

static Source::Signature portsOf(FunctionOpInterface function) {
  if (isa<ProgramOp>(*function)) {
    Program lowered = signatureOf(function);
    return {typesOf(lowered.arguments), typesOf(lowered.results)};
  }
  Source::Signature ports;
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
    if (!function.getArgAttr(index, kWeightAttribute))
      ports.first.push_back(portOf(type, function.getArgAttrDict(index)));
  for (auto [index, type] : llvm::enumerate(function.getResultTypes()))
    ports.second.push_back(portOf(type, function.getResultAttrDict(index)));
  return ports;
}

std::vector<Source::Signature>
Source::declared(const MessageSink &onMessage) const {
  // Verifiers read zero points and shifts, for which zeros are valid. Those of
  // larger weights are never touched, and so take no memory.
  std::vector<std::unique_ptr<char, void (*)(void *)>> held;
  auto zeros = [&](StringRef,
                   ShapedType type) -> llvm::Expected<ArrayRef<char>> {
    std::optional<ElementType> storage = storageOf(type.getElementType());
    if (!storage || !type.hasStaticShape())
      return fail(FailureKind::BadInput, "no file can supply a {0}", type);
    uint64_t bytes = sizeBound(type.getShape(), byteSize(*storage));
    held.emplace_back(static_cast<char *>(std::calloc(bytes, 1)), std::free);
    if (!held.back())
      return fail(FailureKind::BadInput, "it is larger than the memory");
    return ArrayRef(held.back().get(), specOf(type).bytes());
  };

  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy({graph.data(), graph.size()}, name),
      llvm::SMLoc());
  DialectRegistry registry;
  registerDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.loadDialect<TosaGpuDialect>();
  context.printOpOnDiagnostic(false);
  context.allowUnregisteredDialects();
  DiagnosticRouter router(context, *sources, onMessage, /*console=*/nullptr);

  return within(name, [&] {
    OwningOpRef<ModuleOp> module = orThrow(readModule(sources, context, zeros));
    markPorts(*module);
    std::vector<Signature> signatures;
    for (StringAttr entry : orThrow(chooseEntries(*module, options())))
      signatures.push_back(
          portsOf(module->lookupSymbol<FunctionOpInterface>(entry)));
    return signatures;
  });
}
