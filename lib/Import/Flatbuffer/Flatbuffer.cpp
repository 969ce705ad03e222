//===- Flatbuffer.cpp - Reading .tosa files -------------------------------===//
//
// A file's operators refer to tensors by name, in any order. Its variables are
// tensors too: an input that names one reads it, and an output writes it.
//
//===----------------------------------------------------------------------===//

#include "Import/Import.h"
#include "Support/PortMarks.h"

#include "Import/Bounds.h"
#include "Import/Flatbuffer/Decode.h"
#include "Import/Versions.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace tosagpu;
using fb::itemsOf;
using fb::Kind;
using fb::textOf;
using llvm::Error;
using llvm::Expected;

namespace {

/// The names of one block. It also sees those of the blocks around it.
struct Scope {
  const fb::Block &block;
  const Scope *outer;
  llvm::StringMap<const fb::Tensor *> tensors;
  llvm::StringMap<const fb::ShapeValue *> shapes;
  llvm::StringMap<Value> values;
  llvm::StringSet<> zeroPoints;
};

class Reader {
public:
  Reader(llvm::MemoryBufferRef file, MLIRContext &context)
      : file(file), context(context), builder(&context),
        module(ModuleOp::create(fileLocation())) {}

  Expected<OwningOpRef<ModuleOp>> read(const fb::File &root) &&;

private:
  Location fileLocation() {
    return FileLineColLoc::get(&context, file.getBufferIdentifier(), 0, 0);
  }
  Operation *create(StringRef name, Location loc, ValueRange operands,
                    TypeRange types, ArrayRef<NamedAttribute> attributes = {}) {
    return builder.create(loc, builder.getStringAttr(name), operands, types,
                          attributes);
  }

  Expected<Type> typeOf(StringRef name);
  Expected<NamedAttribute> declareVariable(const fb::Tensor &tensor);
  Expected<Value> use(StringRef name, Location loc);
  Error define(StringRef name, Value value);
  Error readConstant(StringRef name, OperationState &state);
  Error readGraphs(const fb::Operator &op, OperationState &state);
  Error readOperator(const fb::Operator &op, Location loc);
  Error readOperators(const fb::Block &block);
  Error readBlock(const fb::Block &block, Region &region, StringRef terminator);
  Error readFunction(StringRef name, const fb::Block &block);

  llvm::MemoryBufferRef file;
  MLIRContext &context;
  OpBuilder builder;
  OwningOpRef<ModuleOp> module;
  llvm::StringMap<const fb::Block *> graphs;
  llvm::StringSet<> variables;
  Scope *scope = nullptr;
  size_t operatorCount = 0;
};

} // namespace

static Kind kindOf(const fb::Operator &op) {
  return op.code() <= static_cast<uint32_t>(Kind::MAX)
             ? static_cast<Kind>(op.code())
             : Kind::NONE;
}

/// An operator with zero points takes them as its last two inputs.
static bool hasZeroPoints(const fb::Operator &op) {
  using enum Kind;
  return llvm::is_contained({AVG_POOL2D, CONV2D, CONV3D, DEPTHWISE_CONV2D,
                             MATMUL, NEGATE, RESCALE, TRANSPOSE_CONV2D},
                            kindOf(op));
}

/// The graphs that a COND_IF or WHILE_LOOP names, or null.
static const fb::Graphs *graphsOf(const fb::Operator &op) {
  if (const fb::Graphs *branches = op.attributes_as_COND_IF())
    return branches;
  return op.attributes_as_WHILE_LOOP();
}

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

Expected<Type> Reader::typeOf(StringRef name) {
  if (const fb::Tensor *tensor = scope->tensors.lookup(name))
    return fb::decodeType(*tensor, context);
  if (const fb::ShapeValue *shape = scope->shapes.lookup(name))
    return fb::decodeType(*shape, context);
  return fail(FailureKind::BadInput, "'{0}' is not declared", name);
}

/// Declares the variable on its first use. Returns the attribute that names it.
Expected<NamedAttribute> Reader::declareVariable(const fb::Tensor &tensor) {
  StringRef name = textOf(tensor.variable_name());
  if (name.empty())
    name = textOf(tensor.name());
  NamedAttribute reference("name", builder.getStringAttr(name));
  if (!variables.insert(name).second)
    return reference;

  Expected<Type> declared = fb::decodeType(tensor, context);
  if (!declared)
    return declared.takeError();
  auto type = dyn_cast<TensorType>(*declared);
  if (!type || !type.hasStaticShape())
    return fail(FailureKind::Unsupported,
                "variable '{0}' is not a tensor of static shape", name);
  SmallVector<NamedAttribute> attributes{
      {"sym_name", reference.getValue()},
      {"var_shape", builder.getIndexTensorAttr(type.getShape())},
      {"type", TypeAttr::get(type.getElementType())}};
  if (fb::hasData(tensor)) {
    Expected<Attribute> data =
        fb::decodeData(tensor, file.getBuffer(), context);
    if (!data)
      return data.takeError();
    attributes.emplace_back("initial_value", *data);
  }
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(module->getBody());
  create("tosa.variable", NameLoc::get(builder.getStringAttr(name)), {}, {},
         attributes);
  return reference;
}

Expected<Value> Reader::use(StringRef name, Location loc) {
  for (const Scope *around = scope; around; around = around->outer) {
    if (Value value = around->values.lookup(name))
      return value;
    const fb::Tensor *tensor = around->tensors.lookup(name);
    if (!tensor || !tensor->is_variable())
      continue;
    Expected<NamedAttribute> variable = declareVariable(*tensor);
    if (!variable)
      return variable.takeError();
    Expected<Type> type = fb::decodeType(*tensor, context);
    if (!type)
      return type.takeError();
    return create("tosa.variable_read", loc, {}, *type, *variable)
        ->getResult(0);
  }
  return fail(FailureKind::BadInput, "nothing computes '{0}' before its use",
              name);
}

Error Reader::define(StringRef name, Value value) {
  const fb::Tensor *tensor = scope->tensors.lookup(name);
  if (tensor && tensor->is_variable()) {
    Expected<NamedAttribute> variable = declareVariable(*tensor);
    if (!variable)
      return variable.takeError();
    create("tosa.variable_write", value.getLoc(), value, {}, *variable);
  } else if (!scope->values.try_emplace(name, value).second) {
    return fail(FailureKind::BadInput, "'{0}' is computed twice", name);
  }
  return Error::success();
}

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

/// A constant's data lies with the declaration of its output, `name`.
Error Reader::readConstant(StringRef name, OperationState &state) {
  const fb::Tensor *tensor = scope->tensors.lookup(name);
  Expected<Attribute> values =
      tensor ? fb::decodeData(*tensor, file.getBuffer(), context,
                              scope->zeroPoints.contains(name))
             : fb::decodeData(*scope->shapes.at(name), context);
  if (!values)
    return values.takeError();
  state.addAttribute("values", *values);
  return Error::success();
}

Error Reader::readGraphs(const fb::Operator &op, OperationState &state) {
  const fb::Graphs *names = graphsOf(op);
  if (!names)
    return fail(FailureKind::BadInput, "it names no graphs");
  for (StringRef name : {textOf(names->first()), textOf(names->second())}) {
    const fb::Block *block = graphs.lookup(name);
    if (!block)
      return fail(FailureKind::BadInput, "there is no graph '{0}'", name);
    if (Error error = readBlock(*block, *state.addRegion(), "tosa.yield"))
      return error;
  }
  return Error::success();
}

/// The name of the MLIR operation for `op`.
static Expected<std::string> operationName(const fb::Operator &op) {
  Kind kind = kindOf(op);
  if (op.code() == 0)
    return fail(FailureKind::BadInput, "the operator is not set");
  if (kind == Kind::NONE || (kind > Kind::CONST_SHAPE && kind < Kind::DIM) ||
      kind > Kind::DIV_FLOOR_SHAPE)
    return fail(FailureKind::Unsupported, "this operator belongs to {0}",
                kNewerTosa);
  // The access itself follows from naming the variable.
  if (kind == Kind::VARIABLE_READ || kind == Kind::VARIABLE_WRITE)
    kind = Kind::IDENTITY;
  return "tosa." + StringRef(fb::EnumNameKind(kind)).lower();
}

Error Reader::readOperator(const fb::Operator &op, Location loc) {
  Kind kind = kindOf(op);
  if (kind == Kind::VARIABLE)
    return Error::success();
  Expected<std::string> name = operationName(op);
  if (!name)
    return name.takeError();

  OperationState state(loc, *name);
  for (const flatbuffers::String *input : itemsOf(op.inputs()))
    if (Error error =
            use(textOf(input), loc).moveInto(state.operands.emplace_back()))
      return error;
  auto outputs = llvm::map_to_vector(itemsOf(op.outputs()), textOf);
  for (StringRef output : outputs)
    if (Error error = typeOf(output).moveInto(state.types.emplace_back()))
      return error;
  if (Error error = fb::decodeAttributes(op, state))
    return error;
  if ((kind == Kind::CONST || kind == Kind::CONST_SHAPE) && !outputs.empty())
    if (Error error = readConstant(outputs.front(), state))
      return error;
  if (kind == Kind::COND_IF || kind == Kind::WHILE_LOOP)
    if (Error error = readGraphs(op, state))
      return error;

  Operation *created = builder.create(state);
  for (auto [output, result] : llvm::zip_equal(outputs, created->getResults()))
    if (Error error = define(output, result))
      return error;
  return Error::success();
}

/// Producers come before their users. Otherwise the file's order stays, since
/// it orders the accesses to variables.
static SmallVector<const fb::Operator *> inDependencyOrder(const Scope &scope) {
  auto operators = itemsOf(scope.block.operators());
  llvm::StringMap<size_t> producers;
  for (auto [index, op] : llvm::enumerate(operators))
    for (const flatbuffers::String *output : itemsOf(op->outputs()))
      if (const fb::Tensor *tensor = scope.tensors.lookup(textOf(output));
          !tensor || !tensor->is_variable())
        producers[textOf(output)] = index;

  enum class State : uint8_t { Unseen, Waiting, Done };
  std::vector<State> states(operators.size(), State::Unseen);
  auto stack = llvm::to_vector(llvm::reverse(llvm::seq(operators.size())));
  SmallVector<const fb::Operator *> order;
  while (!stack.empty()) {
    size_t index = stack.back();
    if (states[index] != State::Unseen) {
      stack.pop_back();
      if (std::exchange(states[index], State::Done) == State::Waiting)
        order.push_back(operators[index]);
      continue;
    }
    // A cycle comes out in some order, and then fails at a use.
    states[index] = State::Waiting;
    for (const flatbuffers::String *input : itemsOf(operators[index]->inputs()))
      if (auto found = producers.find(textOf(input));
          found != producers.end() && states[found->second] == State::Unseen)
        stack.push_back(found->second);
  }
  return order;
}

/// As in `CONV2D -> layer_7`.
static std::string describe(const fb::Operator &op) {
  std::string text = kindOf(op) == Kind::NONE
                         ? "operator " + std::to_string(op.code())
                         : fb::EnumNameKind(kindOf(op));
  if (op.outputs() && op.outputs()->size() != 0)
    text += " -> " + op.outputs()->Get(0)->str();
  return text;
}

Error Reader::readOperators(const fb::Block &block) {
  for (const fb::Operator *op : inDependencyOrder(*scope)) {
    // A block may be the body of many operators, and is built again for each.
    if (++operatorCount > kMaxOperations)
      return fail(FailureKind::Unsupported, "the graph has over {0} operators",
                  kMaxOperations);
    std::string place = describe(*op);
    if (Error error =
            readOperator(*op, NameLoc::get(builder.getStringAttr(place))))
      return atPlace(place, std::move(error));
  }
  return Error::success();
}

//===----------------------------------------------------------------------===//
// Graphs
//===----------------------------------------------------------------------===//

Error Reader::readBlock(const fb::Block &block, Region &region,
                        StringRef terminator) {
  StringRef name = textOf(block.name());
  unsigned depth = 0;
  for (const Scope *around = scope; around; around = around->outer, ++depth)
    if (&around->block == &block)
      return fail(FailureKind::BadInput, "graph '{0}' contains itself", name);
  if (depth > kMaxNesting)
    return fail(FailureKind::Unsupported, "graphs nest over {0} deep",
                kMaxNesting);

  Scope inner{block, scope};
  llvm::SaveAndRestore<Scope *> enter(scope, &inner);
  for (const fb::Tensor *tensor : itemsOf(block.tensors()))
    inner.tensors[textOf(tensor->name())] = tensor;
  for (const fb::ShapeValue *shape : itemsOf(block.shapes()))
    inner.shapes[textOf(shape->name())] = shape;
  for (const fb::Operator *op : itemsOf(block.operators()))
    if (auto inputs = itemsOf(op->inputs()); hasZeroPoints(*op))
      for (const flatbuffers::String *input : ArrayRef(inputs).take_back(2))
        inner.zeroPoints.insert(textOf(input));

  OpBuilder::InsertionGuard guard(builder);
  Block *body = builder.createBlock(&region);
  Location loc = NameLoc::get(builder.getStringAttr("graph " + name));
  for (const flatbuffers::String *input : itemsOf(block.inputs())) {
    Expected<Type> type = typeOf(textOf(input));
    if (!type)
      return type.takeError();
    if (Error error = define(textOf(input), body->addArgument(*type, loc)))
      return error;
  }
  if (Error error = readOperators(block))
    return error;
  SmallVector<Value> outputs;
  for (const flatbuffers::String *output : itemsOf(block.outputs()))
    if (Error error = use(textOf(output), loc).moveInto(outputs.emplace_back()))
      return error;
  create(terminator, loc, outputs, {});
  return Error::success();
}

Error Reader::readFunction(StringRef name, const fb::Block &block) {
  builder.setInsertionPointToEnd(module->getBody());
  auto function = func::FuncOp::create(
      builder, NameLoc::get(builder.getStringAttr("graph " + name)),
      name.empty() ? "main" : name, builder.getFunctionType({}, {}));
  if (Error error = readBlock(block, function.getBody(),
                              func::ReturnOp::getOperationName()))
    return error;
  Block &body = function.front();
  function.setType(builder.getFunctionType(body.getArgumentTypes(),
                                           body.back().getOperandTypes()));
  auto marksFor = [&](const auto *names) {
    return llvm::map_to_vector(itemsOf(names), [&](const auto *port) {
      return builder.getDictionaryAttr(builder.getNamedAttr(
          kNameAttribute, builder.getStringAttr(textOf(port))));
    });
  };
  function.setAllArgAttrs(marksFor(block.inputs()));
  function.setAllResultAttrs(marksFor(block.outputs()));
  return Error::success();
}

Expected<OwningOpRef<ModuleOp>> Reader::read(const fb::File &root) && {
  context.getOrLoadDialect<func::FuncDialect>();
  context.getOrLoadDialect("tosa");

  SmallVector<std::pair<StringRef, const fb::Block *>> entries;
  llvm::StringSet<> nested;
  for (const fb::Region *region : itemsOf(root.regions())) {
    auto blocks = itemsOf(region->blocks());
    if (blocks.empty())
      continue;
    entries.emplace_back(textOf(region->name()), blocks.front());
    graphs[textOf(region->name())] = blocks.front();
    for (const fb::Block *block : blocks) {
      graphs.try_emplace(textOf(block->name()), block);
      for (const fb::Operator *op : itemsOf(block->operators()))
        if (const fb::Graphs *names = graphsOf(*op))
          nested.insert_range(
              std::array{textOf(names->first()), textOf(names->second())});
    }
  }

  // The first region is a function, and so is each that no operator names.
  for (auto [name, block] : entries)
    if (block == entries.front().second ||
        (!nested.contains(name) && !nested.contains(textOf(block->name()))))
      if (Error error = readFunction(name, *block))
        return error;
  return std::move(module);
}

//===----------------------------------------------------------------------===//
// Files
//===----------------------------------------------------------------------===//

bool tosagpu::isFlatbuffer(llvm::MemoryBufferRef file) {
  // Text may have the identifier too, but no zero in the offset before it.
  StringRef bytes = file.getBuffer();
  return bytes.substr(4).starts_with(fb::FileIdentifier()) &&
         bytes.take_front(4).contains('\0');
}

/// The root of `file` as a `Table`, or null if the file is damaged.
template <typename Table> static const Table *verifiedRoot(StringRef file) {
  // Data past a flatbuffer's greatest size lies outside it.
  StringRef bytes = file.take_front(FLATBUFFERS_MAX_BUFFER_SIZE - 1);
  flatbuffers::Verifier verifier(bytes.bytes_begin(), bytes.size(),
                                 /*max_depth=*/16, 8 * kMaxOperations);
  if (!verifier.VerifyBuffer<Table>(fb::FileIdentifier()))
    return nullptr;
  return flatbuffers::GetRoot<Table>(bytes.data());
}

Expected<OwningOpRef<ModuleOp>>
tosagpu::readFlatbuffer(llvm::MemoryBufferRef file, MLIRContext &context) {
  const auto *header = verifiedRoot<fb::Header>(file.getBuffer());
  if (header && header->version()->first() != 1)
    return fail(FailureKind::Unsupported,
                "this is a flatbuffer of TOSA {0}.{1}, but tosa-gpu reads "
                "versions 1.0 and 1.1; export the model for TOSA 1.0",
                header->version()->first(), header->version()->second());
  const auto *root = verifiedRoot<fb::File>(file.getBuffer());
  if (!root)
    return fail(FailureKind::BadInput,
                "this TOSA flatbuffer is damaged or cut short");

  // Block-scaled types, refused where they occur, and CAST's input_unsigned.
  constexpr uint64_t kKnownFeatures = 0b111;
  if (root->compatibility() &&
      (root->compatibility()->features() & ~kKnownFeatures))
    return fail(FailureKind::Unsupported, "this file uses features of {0}",
                kNewerTosa);
  return Reader(file, context).read(*root);
}
