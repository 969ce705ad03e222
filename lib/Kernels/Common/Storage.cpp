//===- Storage.cpp - Loading and storing lines of a tensor ----------------===//

#include "Kernels/Common/Storage.h"

#include "Kernels/Common/Map.h"

using namespace tosagpu;
using namespace tosagpu::ir;

/// The widest single access that a line's alignment allows.
static uint32_t accessBytes(ElementType type, Line line) {
  return std::min(std::min(line.alignment, line.length) * byteSize(type), 16u);
}

static uint32_t wordsIn(ElementType type, Line line) {
  return llvm::divideCeil(line.length * byteSize(type), 4);
}

/// The index of element `first` when memory is counted in units of `bytes`.
static Value inUnits(Value first, ElementType type, uint32_t bytes) {
  uint32_t size = byteSize(type);
  return bytes >= size ? first >> llvm::Log2_32(bytes / size)
                       : first * (size / bytes);
}

static Value bitInWord(Value index, ElementType type) {
  return (index * (byteSize(type) * 8)) & 31;
}

uint32_t Input::fetchedWords(Line line) const {
  uint32_t worstOffset = 4 - std::min(accessBytes(type, line), 4u);
  return llvm::divideCeil(worstOffset + line.length * byteSize(type), 4);
}

Values Input::fetch(Value first, Line line) const {
  uint32_t bytes = std::max(accessBytes(type, line), 4u);
  Value start = inUnits(first, type, bytes);
  Values words;
  for (uint32_t i = 0; words.size() < fetchedWords(line); ++i) {
    Value unit = start + i;
    if (unit.type() == Type::I32)
      unit = max(unit, 0).as(Type::U32);
    words.append(k.load(buffer, unit, bytes / 4));
  }
  return words;
}

Values Input::loadWords(Value first, Value further, Line line) const {
  uint32_t bytes = accessBytes(type, line);
  if (bytes < 4 || bytes < line.length * byteSize(type))
    return loadWords(first + further, line);
  Value start = inUnits(first, type, bytes),
        rest = inUnits(further, type, bytes);
  // Vulkan's drivers would keep each displacement in two registers.
  return k.features().isPtx() ? k.load(buffer, start, bytes / 4, rest)
                              : k.load(buffer, start + rest, bytes / 4);
}

Values Input::align(llvm::ArrayRef<Value> fetched, Value first,
                    Line line) const {
  if (accessBytes(type, line) >= 4)
    return Values(fetched);
  Value shift = bitInWord(first, type);
  // A product stands in for a shift by 32 - shift, which may be undefined.
  Value carry = 2 << (31 - shift);
  Values words;
  for (uint32_t i = 0; i < wordsIn(type, line); ++i) {
    Value word = fetched[i] >> shift;
    words.push_back(i + 1 < fetched.size() ? fetched[i + 1] * carry + word
                                           : word);
  }
  return words;
}

void Output::prepend(std::function<Values(Value, llvm::ArrayRef<Value>)> step) {
  epilogue.apply = [step = std::move(step), rest = epilogue.apply](
                       Value first, Line line, llvm::ArrayRef<Value> values,
                       const Fetched &fetched) {
    Values stepped = step(first, values);
    return rest ? rest(first, line, stepped, fetched) : stepped;
  };
}

Output::Place Output::place(Value index) const {
  if (!placement.walk.empty())
    index = follow(placement.walk, index);
  if (!placement.scatter)
    return {index};
  const auto &[indices, channels, picks, rows] = *placement.scatter;
  Values at = unflatten(index, {channels});
  // A negative index is too large as an unsigned one.
  Value row = k.load(indices, at[1], 1)[0];
  return {(at[1] / picks * rows + row) * channels + at[0], row < rows};
}

void Output::whenInside(const Place &place,
                        llvm::function_ref<void()> body) const {
  if (place.inside)
    k.when(*place.inside, body);
  else
    body();
}

void Output::storeWords(Value first, Line line,
                        llvm::ArrayRef<Value> words) const {
  if (!placement.walk.empty())
    line.alignment = std::min(line.alignment, placement.group);
  uint32_t bytes = accessBytes(type, line);
  if (bytes < 4) {
    for (uint32_t i = 0; i < line.length; ++i)
      storeElement(place(first + i), i, words);
    return;
  }
  Value start = inUnits(first, type, bytes);
  for (uint32_t i = 0, step = bytes / 4; i * step < words.size(); ++i) {
    Place to = place(first + i * bytes / byteSize(type));
    whenInside(to, [&] {
      k.store(buffer,
              placement.walk.empty() ? start + i
                                     : inUnits(to.index, type, bytes),
              words.slice(i * step, step));
    });
  }
}

void Output::storeClipped(Value first, Line line, llvm::ArrayRef<Value> words,
                          Value room) const {
  auto storeSome = [&] {
    for (uint32_t i = 0; i < line.length; ++i)
      k.when(i < room, [&] { storeElement(place(first + i), i, words); });
  };
  if (line.alignment == 1)
    return storeSome();
  k.when(room >= line.length, [&] { storeWords(first, line, words); });
  k.when(room < line.length, storeSome);
}

void Output::storeWordsInRow(Value rowStart, Value column, Value rowLength,
                             Line line, llvm::ArrayRef<Value> words) const {
  if (line.alignment >= line.length)
    storeWords(rowStart + column, line, words);
  else
    storeClipped(rowStart + column, line, words, rowLength - column);
}

void Output::storeElement(const Place &place, uint32_t i,
                          llvm::ArrayRef<Value> words) const {
  uint32_t size = byteSize(type), byte = i * size;
  Value index = place.index;
  whenInside(place, [&] {
    if (size >= 4)
      return k.store(buffer, index, words.slice(byte / 4, size / 4));
    Value bits = words[byte / 4] >> (byte % 4 * 8);
    if (k.features().narrowStores)
      return k.update(size == 1 ? Opcode::StoreByte : Opcode::StoreShort,
                      buffer, index, bits);
    // Another thread may own the rest of the word. Atomics are slow, so
    // candidates give threads whole words wherever the shapes allow.
    Value word = inUnits(index, type, 4), shift = bitInWord(index, type);
    Value mask = ((1u << (size * 8)) - 1) << shift;
    k.update(Opcode::AtomicAnd, buffer, word, mask ^ ~0u);
    k.update(Opcode::AtomicOr, buffer, word, (bits << shift) & mask);
  });
}
