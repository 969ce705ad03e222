//===- ThreadGroup.cpp - Combining values across threads ------------------===//

#include "Kernels/Common/ThreadGroup.h"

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
