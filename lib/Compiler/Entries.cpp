//===- Entries.cpp - The functions that a user asks for -------------------===//

#include "Compiler/Entries.h"

#include "Dialect/TosaGpu.h"
#include "Import/Import.h"
#include "Support/Failure.h"
#include "Support/PortMarks.h"
#include "Tensors/Elements.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace tosagpu;
using Functions = SmallVector<FunctionOpInterface>;

static StringRef publicName(FunctionOpInterface function) {
  auto name = function->getAttrOfType<StringAttr>(kNameAttribute);
  return name ? name.getValue() : function.getName();
}

//===----------------------------------------------------------------------===//
// Choosing
//===----------------------------------------------------------------------===//

/// Returns every shape of the function `name`.
static llvm::Expected<Functions> findFunction(ModuleOp module, StringRef name) {
  StringRef wanted = name.empty() ? "main" : name;
  llvm::MapVector<StringRef, Functions> offered;
  Functions found;
  for (auto function : module.getOps<FunctionOpInterface>()) {
    if (function.isExternal())
      continue;
    if (publicName(function) == wanted || function.getName() == wanted)
      found.push_back(function);
    if (function.isPublic())
      offered[publicName(function)].push_back(function);
  }
  if (!found.empty())
    return found;
  if (offered.empty() && !module.getOps<ModuleOp>().empty())
    return fail(FailureKind::BadInput,
                "functions in a nested module cannot be run; move them to the "
                "outermost one");
  if (offered.empty())
    return fail(FailureKind::BadInput, "there is no public function to run");
  if (name.empty() && offered.size() == 1)
    return offered.front().second;
  return fail(FailureKind::BadInput,
              "there is no function '{0}'; pass --function with one of: {1}",
              wanted, llvm::make_first_range(offered));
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

llvm::Expected<std::vector<StringAttr>>
tosagpu::chooseEntries(ModuleOp module, const LoadOptions &options) {
  Functions entries;
  std::string usual;
  for (StringRef name : options.functions.empty()
                            ? ArrayRef(usual)
                            : ArrayRef(options.functions)) {
    llvm::Expected<Functions> shapes = findFunction(module, name);
    if (!shapes)
      return shapes.takeError();
    entries.append(*shapes);
  }
  // Import drops private functions, so errors outside the entries do not count.
  for (auto function : module.getOps<FunctionOpInterface>())
    function.setPrivate();

  SymbolTable table(module);
  std::vector<StringAttr> symbols;
  for (FunctionOpInterface entry : entries) {
    // Another entry may call this one, or be another shape of it.
    if (entries.size() > 1 && !isa<ProgramOp>(*entry)) {
      StringAttr name = StringAttr::get(module.getContext(), publicName(entry));
      entry = cast<FunctionOpInterface>(entry->clone());
      entry->setAttr(kNameAttribute, name);
      table.insert(entry);
    }
    entry.setPublic();
    symbols.push_back(entry.getNameAttr());
    if (llvm::Error error = options.inputShape
                                ? bindArguments(entry, options.inputShape)
                                : llvm::Error::success())
      return entries.size() > 1
                 ? atPlace("@" + publicName(entry), std::move(error))
                 : std::move(error);
  }
  // Nothing calls a lowered function, and import would not drop it.
  for (auto program : llvm::make_early_inc_range(module.getOps<ProgramOp>()))
    if (program.isPrivate())
      program.erase();
  return symbols;
}

//===----------------------------------------------------------------------===//
// Describing
//===----------------------------------------------------------------------===//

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
    if (auto name = dyn_cast_if_present<StringAttr>(markOf(kNameAttribute)))
      port.name = name.str();
    auto &[scales, zeroPoints, axis] = port.quantization;
    if (auto list =
            dyn_cast_if_present<DenseF64ArrayAttr>(markOf(kScalesAttribute)))
      scales = list.asArrayRef();
    if (auto list = dyn_cast_if_present<DenseI64ArrayAttr>(
            markOf(kZeroPointsAttribute)))
      zeroPoints = list.asArrayRef();
    if (auto number = dyn_cast_if_present<IntegerAttr>(markOf(kAxisAttribute)))
      axis = number.getValue().getLimitedValue(UINT32_MAX);
    if (ports.empty() ||
        !extend(ports.back().spec, port.spec,
                dyn_cast_if_present<IntegerAttr>(markOf(kPieceAttribute))))
      ports.push_back(port);
  }
  return ports;
}

Program tosagpu::signatureOf(FunctionOpInterface function) {
  return {.name = publicName(function).str(),
          .arguments =
              portsOf(function.getArgumentTypes(), function.getAllArgAttrs()),
          .results =
              portsOf(function.getResultTypes(), function.getAllResultAttrs())};
}
