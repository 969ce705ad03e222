//===- Ports.cpp - The names and scales of arguments and results ----------===//

#include "Import/Steps.h"
#include "Support/PortMarks.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace tosagpu;

/// Where exporters put a port's name, the most telling first.
static constexpr llvm::StringLiteral kNameSources[] = {
    kNameAttribute, "tf_saved_model.index_path", "ml_program.identifier",
    "iree.abi.name", "onnx.name"};

static StringRef nameIn(const NamedAttrList &port) {
  for (StringRef source : kNameSources) {
    Attribute name = port.get(source);
    if (auto path = dyn_cast_if_present<ArrayAttr>(name); path && !path.empty())
      name = path.getValue().back();
    if (auto text = dyn_cast_if_present<StringAttr>(name))
      return text;
  }
  return {};
}

/// TensorFlow lists all names of one `side` in a string.
static SmallVector<StringRef> entryNames(func::FuncOp function, StringRef side,
                                         size_t count) {
  SmallVector<StringRef> names;
  if (auto entry = function->getAttrOfType<DictionaryAttr>("tf.entry_function"))
    if (auto list = entry.getAs<StringAttr>(side))
      list.getValue().split(names, ',');
  if (names.size() != count)
    names.assign(count, "");
  return names;
}

static void markScales(NamedAttrList &port, Type type) {
  Builder builder(type.getContext());
  auto mark = [&](ArrayRef<double> scales, ArrayRef<int64_t> zeroPoints) {
    port.set(kScalesAttribute, builder.getDenseF64ArrayAttr(scales));
    port.set(kZeroPointsAttribute, builder.getDenseI64ArrayAttr(zeroPoints));
  };
  Type element = getElementTypeOrSelf(type);
  if (auto whole = dyn_cast<quant::UniformQuantizedType>(element))
    mark(whole.getScale(), whole.getZeroPoint());
  if (auto each = dyn_cast<quant::UniformQuantizedPerAxisType>(element)) {
    mark(each.getScales(), each.getZeroPoints());
    port.set(kAxisAttribute,
             builder.getI64IntegerAttr(each.getQuantizedDimension()));
  }
}

static SmallVector<DictionaryAttr> marked(ArrayRef<Type> types, ArrayAttr given,
                                          ArrayRef<StringRef> otherNames) {
  SmallVector<DictionaryAttr> ports;
  for (auto [index, type, otherName] : llvm::enumerate(types, otherNames)) {
    NamedAttrList port(given ? cast<DictionaryAttr>(given[index])
                             : DictionaryAttr());
    StringRef name = nameIn(port);
    if (name.empty())
      name = otherName.trim();
    if (!name.empty())
      port.set(kNameAttribute, StringAttr::get(type.getContext(), name));
    markScales(port, type);
    ports.push_back(port.getDictionary(type.getContext()));
  }
  return ports;
}

void tosagpu::markPorts(ModuleOp module) {
  for (auto function : module.getOps<func::FuncOp>()) {
    auto inputs = entryNames(function, "inputs", function.getNumArguments());
    for (auto [name, argument] :
         llvm::zip_equal(inputs, function.getArguments()))
      if (auto place = dyn_cast<NameLoc>(argument.getLoc());
          place && name.empty())
        name = place.getName();
    function.setAllArgAttrs(
        marked(function.getArgumentTypes(), function.getAllArgAttrs(), inputs));
    function.setAllResultAttrs(
        marked(function.getResultTypes(), function.getAllResultAttrs(),
               entryNames(function, "outputs", function.getNumResults())));
  }
}
