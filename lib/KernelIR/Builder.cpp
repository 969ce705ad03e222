//===- Builder.cpp - Building a kernel ------------------------------------===//

#include "KernelIR/Builder.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <bit>

using namespace tosagpu;
using namespace tosagpu::ir;

static ValueIds idsOf(llvm::ArrayRef<Value> values) {
  return llvm::map_to_vector<3>(values, [](Value value) { return value.id(); });
}

static Values prepend(Value first, llvm::ArrayRef<Value> rest) {
  Values all{first};
  llvm::append_range(all, rest);
  return all;
}

Builder::Builder(Features features, uint32_t localSize, BufferCounts buffers) {
  kernel.features = features;
  kernel.localSize = localSize;
  kernel.buffers = buffers;
}

Value Builder::define(Type type) {
  kernel.types.push_back(type);
  return {*this, static_cast<ValueId>(kernel.types.size() - 1)};
}

Values Builder::defineLike(llvm::ArrayRef<Value> models) {
  return llvm::map_to_vector<8>(
      models, [&](Value model) { return define(model.type()); });
}

Value Builder::leaf(Opcode opcode, Type type, uint32_t detail) {
  auto [entry, isNew] = leaves.try_emplace({opcode, type, detail});
  if (isNew) {
    entry->second = define(type).id();
    if (opcode == Opcode::Literal)
      literals[entry->second] = detail;
  }
  return {*this, entry->second};
}

Value Builder::number(Type type, int64_t value) {
  if (type == Type::F32)
    return f32(static_cast<float>(value));
  if (type == Type::I64)
    return join(u32(llvm::Lo_32(value)), u32(llvm::Hi_32(value)));
  return leaf(Opcode::Literal, type, llvm::Lo_32(value));
}

Value Builder::f32(float value) {
  return leaf(Opcode::Literal, Type::F32, std::bit_cast<uint32_t>(value));
}

Value Builder::constant() {
  return leaf(Opcode::Constant, Type::U32, kernel.constantCount++);
}

std::optional<uint32_t> Builder::literalBits(Value value) const {
  auto found = literals.find(value.id());
  return found == literals.end() ? std::nullopt : std::optional(found->second);
}

const Builder::Half *Builder::originOf(Value value, ElementType type) const {
  auto found = origins.find(value.id());
  return found != origins.end() && found->second.type == type ? &found->second
                                                              : nullptr;
}

Value Builder::compute(Opcode opcode, Type type, llvm::ArrayRef<Value> operands,
                       uint32_t detail) {
  assert(isPure(opcode));
  Value result = define(type);
  current->instructions.push_back(
      {opcode, detail, idsOf(operands), {result.id()}});
  return result;
}

void Builder::effect(Opcode opcode, uint32_t detail,
                     llvm::ArrayRef<Value> operands,
                     llvm::ArrayRef<Value> results, Region body) {
  current->instructions.push_back(
      {opcode, detail, idsOf(operands), idsOf(results), std::move(body)});
}

Values Builder::loadWords(Opcode opcode, uint32_t source,
                          llvm::ArrayRef<Value> place, uint32_t words) {
  Values results;
  for (uint32_t i = 0; i < words; ++i)
    results.push_back(define(Type::U32));
  effect(opcode, source, place, results);
  return results;
}

Values Builder::load(uint32_t buffer, Value line, uint32_t words,
                     std::optional<Value> displacement) {
  assert(buffer < kernel.buffers.reads ||
         llvm::is_contained(kernel.exchanged, buffer));
  Values place{line};
  if (displacement)
    place.push_back(*displacement);
  return loadWords(Opcode::Load, buffer, place, words);
}

void Builder::store(uint32_t buffer, Value line, llvm::ArrayRef<Value> words) {
  assert(buffer >= kernel.buffers.reads && buffer < kernel.buffers.total());
  effect(Opcode::Store, buffer, prepend(line, words));
}

void Builder::update(Opcode opcode, uint32_t buffer, Value index, Value word) {
  effect(opcode, buffer, {index, word});
}

Value Builder::atomicAdd(uint32_t buffer, Value index, Value word) {
  Value before = define(Type::U32);
  effect(Opcode::AtomicAdd, buffer, {index, word}, {before});
  return before;
}

Shared Builder::shared(uint32_t lines, uint32_t wordsPerLine) {
  kernel.sharedArrays.push_back({lines, wordsPerLine});
  return static_cast<Shared>(kernel.sharedArrays.size() - 1);
}

void Builder::reserve(Shared array, uint32_t lines) {
  uint32_t &length = kernel.sharedArrays[llvm::to_underlying(array)].lines;
  length = std::max(length, lines);
}

Values Builder::load(Shared array, Value line) {
  uint32_t index = llvm::to_underlying(array);
  return loadWords(Opcode::LoadShared, index, line,
                   kernel.sharedArrays[index].wordsPerLine);
}

void Builder::store(Shared array, Value line, llvm::ArrayRef<Value> words) {
  assert(words.size() ==
         kernel.sharedArrays[llvm::to_underlying(array)].wordsPerLine);
  storePart(array, line, words);
}

Values Builder::loadPart(Shared array, Value index, uint32_t words) {
  return loadWords(Opcode::LoadShared, llvm::to_underlying(array), index,
                   words);
}

void Builder::storePart(Shared array, Value index,
                        llvm::ArrayRef<Value> words) {
  effect(Opcode::StoreShared, llvm::to_underlying(array),
         prepend(index, words));
}

Value Builder::shuffleXor(Value word, uint32_t mask) {
  assert(mask < kernel.features.subgroupSize);
  Value result = define(word.type());
  effect(Opcode::ShuffleXor, mask, {word}, {result});
  return result;
}

Value Builder::loadMatrix(Type type, Shared array, Value line, uint32_t stride,
                          bool transposed) {
  Value result = define(type);
  effect(transposed ? Opcode::MatrixLoadTransposed : Opcode::MatrixLoad,
         llvm::to_underlying(array), {line, u32(stride)}, {result});
  return result;
}

void Builder::storeMatrix(Shared array, Value line, uint32_t stride,
                          Value matrix) {
  effect(Opcode::MatrixStore, llvm::to_underlying(array),
         {line, u32(stride), matrix});
}

Region Builder::nest(llvm::ArrayRef<Value> arguments,
                     llvm::function_ref<Values()> body) {
  Region region{idsOf(arguments)};
  Region *outer = std::exchange(current, &region);
  region.yields = idsOf(body());
  current = outer;
  return region;
}

void Builder::rehearse(llvm::function_ref<void()> body) {
  Region discarded;
  llvm::SaveAndRestore diverted(current, &discarded);
  body();
}

void Builder::when(Value condition, llvm::function_ref<void()> body) {
  auto yieldNothing = [&] {
    body();
    return Values();
  };
  choose(condition, yieldNothing, {});
}

Values Builder::choose(Value condition, llvm::function_ref<Values()> body,
                       llvm::ArrayRef<Value> otherwise) {
  Region region = nest({}, body);
  assert(region.yields.size() == otherwise.size());
  Values results = defineLike(otherwise);
  effect(Opcode::If, 0, prepend(condition, otherwise), results,
         std::move(region));
  return results;
}

Values Builder::fold(Value iterations, llvm::ArrayRef<Value> state,
                     llvm::function_ref<Values(Value, Values)> body,
                     Unroll unroll) {
  Value iteration = define(Type::U32);
  Values carried = defineLike(state);
  Region region = nest(prepend(iteration, carried),
                       [&] { return body(iteration, carried); });
  assert(region.yields.size() == state.size());
  Values results = defineLike(state);
  effect(Opcode::For, llvm::to_underlying(unroll), prepend(iterations, state),
         results, std::move(region));
  return results;
}

namespace {

/// Ranks pure instructions by a traversal from the effects that use them.
/// That order is the same whichever host compiler built this program.
class Ordering {
public:
  explicit Ordering(const Kernel &kernel)
      : definitions(kernel.types.size()), ranks(kernel.types.size()) {}

  void apply(Region &body) {
    rank(body);
    sort(body);
  }

private:
  void rank(const Region &region) {
    for (const Instruction &inst : region.instructions) {
      if (isPure(inst.opcode)) {
        definitions[inst.results[0]] = &inst;
      } else {
        rank(inst.operands);
        rank(inst.body);
      }
    }
    rank(region.yields);
  }

  void rank(const ValueIds &values) {
    for (ValueId value : values) {
      if (!definitions[value] || ranks[value])
        continue;
      rank(definitions[value]->operands);
      ranks[value] = ++lastRank;
    }
  }

  /// Pure instructions stay between the effects where they were written: a
  /// kernel's author places them to hide latency and to bound registers.
  void sort(Region &region) {
    auto &list = region.instructions;
    auto pure = [](const Instruction &inst) { return isPure(inst.opcode); };
    auto rankOf = [&](const Instruction &inst) {
      return ranks[inst.results[0]];
    };
    llvm::erase_if(list, [&](const Instruction &inst) {
      return pure(inst) && !rankOf(inst);
    });
    for (auto run = list.begin();;) {
      auto end = std::find_if_not(run, list.end(), pure);
      std::sort(run, end, [&](const Instruction &a, const Instruction &b) {
        return rankOf(a) < rankOf(b);
      });
      if (end == list.end())
        return;
      sort(end->body);
      run = std::next(end);
    }
  }

  std::vector<const Instruction *> definitions;
  /// Zero for unused values.
  std::vector<uint32_t> ranks;
  uint32_t lastRank = 0;
};

} // namespace

Kernel Builder::finish() && {
  std::vector<Instruction> all;
  all.reserve(leaves.size() + kernel.body.instructions.size());
  for (const auto &[leaf, id] : leaves)
    all.push_back({std::get<Opcode>(leaf), std::get<uint32_t>(leaf), {}, {id}});
  llvm::move(kernel.body.instructions, std::back_inserter(all));
  kernel.body.instructions = std::move(all);
  Ordering(kernel).apply(kernel.body);
  return std::move(kernel);
}
