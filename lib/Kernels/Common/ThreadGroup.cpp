//===- ThreadGroup.cpp - Combining values across threads ------------------===//

#include "Kernels/Common/ThreadGroup.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace tosagpu;
using namespace tosagpu::ir;

static Values toWords(llvm::ArrayRef<Value> values) {
  Values words;
  for (Value value : values) {
    if (value.type() == Type::I64)
      words.append({lowWord(value), highWord(value)});
    else
      words.push_back(value.type() == Type::Bool ? value.to(Type::U32)
                                                 : value.as(Type::U32));
  }
  return words;
}

static Values fromWords(llvm::ArrayRef<Value> words,
                        llvm::ArrayRef<Value> models) {
  Values values;
  for (Value model : models) {
    Value word = words.consume_front();
    if (model.type() == Type::I64)
      values.push_back(join(word, words.consume_front()));
    else
      values.push_back(model.type() == Type::Bool ? word != 0
                                                  : word.as(model.type()));
  }
  return values;
}

Values tosagpu::addEach(llvm::ArrayRef<Value> a, llvm::ArrayRef<Value> b) {
  Values sums;
  for (auto [left, right] : llvm::zip_equal(a, b))
    sums.push_back(left + right);
  return sums;
}

Values tosagpu::maxEach(llvm::ArrayRef<Value> a, llvm::ArrayRef<Value> b) {
  Values larger;
  for (auto [left, right] : llvm::zip_equal(a, b))
    larger.push_back(max(left, right));
  return larger;
}

Values tosagpu::multiplyEach(llvm::ArrayRef<Value> values, Value factor) {
  return llvm::map_to_vector<8>(values,
                                [&](Value value) { return value * factor; });
}

Values tosagpu::reduceGroup(Builder &k, ThreadGroup group, Values state,
                            Combiner combine) {
  for (; group.size > 1 && group.stride < k.features().subgroupSize;
       group.size /= 2, group.stride *= 2) {
    Values theirs;
    for (Value word : toWords(state))
      theirs.push_back(k.shuffleXor(word, group.stride));
    state = combine(state, fromWords(theirs, state));
  }
  if (group.size == 1)
    return state;

  // Reading several neighbours a round trades cheap loads for barriers.
  constexpr uint32_t kRadix = 8;
  uint32_t words = toWords(state).size();
  Shared scratch = k.shared(words * k.localSize());
  Value thread = k.threadId();
  while (group.size > 1) {
    for (auto [i, word] : llvm::enumerate(toWords(state)))
      k.store(scratch, thread + i * k.localSize(), {word});
    k.barrier();

    ThreadGroup neighbours{std::min(group.size, kRadix), group.stride};
    Value leader = thread - neighbours.member(k) * neighbours.stride;
    for (uint32_t member = 0; member < neighbours.size; ++member) {
      Values theirs;
      for (uint32_t i = 0; i < words; ++i)
        theirs.append(k.load(scratch, leader + (member * neighbours.stride +
                                                i * k.localSize())));
      theirs = fromWords(theirs, state);
      state = member == 0 ? theirs : combine(state, theirs);
    }

    group = {group.size / neighbours.size, group.stride * neighbours.size};
    if (group.size > 1)
      k.barrier();
  }
  return state;
}

GroupSums::GroupSums(Builder &k, ThreadGroup group,
                     llvm::ArrayRef<Value> values)
    : k(k) {
  Value thread = k.threadId(), first = k.u32(0),
        writes = k.number(Type::Bool, 1);
  Values held(values);
  ThreadGroup rest = group;
  for (; rest.size > 1 && rest.stride < k.features().subgroupSize;
       rest.size /= 2, rest.stride *= 2) {
    // Two threads each take half of the values, and give the other half away.
    Value isUpper = (thread & rest.stride) != 0;
    size_t kept = held.size() % 2 ? held.size() : held.size() / 2,
           upper = held.size() - kept;
    for (size_t i = 0; i < kept; ++i) {
      Value theirs = k.shuffleXor(
          upper ? select(isUpper, held[i], held[upper + i]) : held[i],
          rest.stride);
      held[i] = theirs +
                (upper ? select(isUpper, held[upper + i], held[i]) : held[i]);
    }
    held.truncate(kept);
    if (upper)
      first = first + select(isUpper, k.u32(upper), 0);
    else
      writes = writes & !isUpper;
  }
  parts = rest.size;
  uint32_t each = values.size() * parts;
  memory = k.shared(k.localSize() / group.size * each);
  start = (thread / (group.size * group.stride) * group.stride +
           thread % group.stride) *
          each;
  k.when(writes, [&] {
    for (auto [i, value] : llvm::enumerate(held))
      k.store(memory, start + (first + i) * parts + rest.member(k),
              value.as(Type::U32));
  });
  if (parts > 1)
    k.barrier();
  else if (group.size > 1)
    k.subgroupBarrier();
}

GroupSums::GroupSums(Builder &k, ThreadGroup group,
                     llvm::ArrayRef<Value> values,
                     llvm::ArrayRef<Value> indices)
    : k(k), memory(k.shared(k.localSize() * values.size())),
      start(k.threadId() / group.size * (group.size * values.size())),
      parts(group.size / k.features().subgroupSize) {
  Value part = group.member(k) / k.features().subgroupSize;
  for (auto [index, value] : llvm::zip_equal(indices, values))
    k.store(memory, start + index * parts + part, value.as(Type::U32));
  k.barrier();
}

Value GroupSums::total(Value index) const {
  auto add = [&](Value part, const Values &sum) {
    return Values{
        sum[0] + k.load(memory, start + index * parts + part)[0].as(Type::F32)};
  };
  return k.fold(k.u32(parts), k.f32(0), add,
                parts <= 16 ? Unroll::Yes : Unroll::Auto)[0];
}

void tosagpu::shareOut(Builder &k, ThreadGroup group,
                       llvm::ArrayRef<Value> values,
                       llvm::function_ref<void(Value, Value)> use) {
  uint32_t count = values.size();
  for (uint32_t first = 0; first < count; first += group.size) {
    Value index = first + group.member(k), mine = values[first];
    for (uint32_t i = first + 1; i < std::min(count, first + group.size); ++i)
      mine = select(index == i, values[i], mine);
    k.when(index < count, [&] { use(index, mine); });
  }
}
