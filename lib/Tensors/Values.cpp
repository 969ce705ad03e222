//===- Values.cpp - Tensors as a command line spells them -----------------===//

#include "Tensors/Values.h"

#include "Support/Failure.h"
#include "Support/MapFile.h"
#include "Tensors/Elements.h"

#include "llvm/ADT/StringExtras.h"

#include <random>

using namespace tosagpu;
using llvm::Error;
using llvm::Expected;
using llvm::MutableArrayRef;
using llvm::StringRef;

//===----------------------------------------------------------------------===//
// Reading
//===----------------------------------------------------------------------===//

std::string tosagpu::graphTypeOf(const TensorSpec &spec, unsigned bits) {
  std::string stored = spec.str();
  if (!isNarrow(bits, spec.type) && !isDouble(bits, spec.type))
    return stored;
  return stored.substr(0, stored.find_last_of("if") + 1) + std::to_string(bits);
}

static Error checkNarrow(int64_t value, int64_t index, const TensorSpec &spec,
                         unsigned bits) {
  if (llvm::isIntN(bits, value))
    return Error::success();
  return fail(FailureKind::BadInput, "{0} at {1} does not fit in {2}", value,
              coordinatesOf(index, spec.shape), describeRange(spec.type, bits));
}

/// Passes on what came from a file, unless an element needs more than `bits`.
static Expected<HostTensor> within(unsigned bits, Expected<HostTensor> tensor) {
  if (!tensor || !isNarrow(bits, tensor->spec().type))
    return tensor;
  const TensorSpec &spec = tensor->spec();
  for (int64_t index = 0, count = spec.elements(); index < count; ++index)
    if (Error error = checkNarrow(
            loadInteger(spec.type, tensor->element(index)), index, spec, bits))
      return error;
  return tensor;
}

static Expected<HostTensor> readRawFile(StringRef path, const TensorSpec &spec,
                                        bool holdsDoubles) {
  auto file = mapFileOrStdin(path);
  if (!file)
    return file.takeError();
  StringRef bytes = (*file)->getBuffer();
  uint64_t size = spec.bytes() * (holdsDoubles ? 2 : 1);
  if (bytes.size() == size)
    return holdsDoubles ? readDoubles(bytes, spec)
                        : HostTensor::adopt(spec, std::move(*file));
  std::string fault = llvm::formatv(
      "{0}: expected {1} bytes for {2}, but the file holds {3}", path, size,
      graphTypeOf(spec, holdsDoubles ? 64 : 0), bytes.size());
  // Raw bytes may resemble anything, so their format is only a second thought.
  if (Error error = refuseKnownFormat(bytes, FileRole::Tensor))
    return atPlace(fault, std::move(error));
  return fail(FailureKind::BadInput, "{0}", fault);
}

static llvm::SmallVector<StringRef> wordsOf(StringRef elements) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(elements, words, " \t\r\n,[]");
  return words;
}

static Expected<HostTensor> readElements(StringRef text, const TensorSpec &spec,
                                         unsigned bits) {
  llvm::SmallVector<StringRef> words = wordsOf(text);
  if (words.size() != 1 && std::ssize(words) != spec.elements())
    return fail(FailureKind::BadInput,
                "expected {0} values for {1}, or one for all, but got {2}",
                spec.elements(), graphTypeOf(spec, bits), words.size());

  return HostTensor::create(spec, [&](MutableArrayRef<char> bytes) -> Error {
    if (bytes.empty())
      return Error::success();
    size_t filled = 0;
    for (auto [index, word] : llvm::enumerate(words)) {
      if (int64_t value = 0;
          isNarrow(bits, spec.type) && !word.ltrim('+').getAsInteger(10, value))
        if (Error error = checkNarrow(value, index, spec, bits))
          return error;
      if (Error error = parseElement(spec.type, word, &bytes[filled]))
        return error;
      filled += byteSize(spec.type);
    }
    for (; filled < bytes.size(); filled *= 2)
      llvm::copy(bytes.take_front(std::min(filled, bytes.size() - filled)),
                 &bytes[filled]);
    return Error::success();
  });
}

/// Checks the part of `text` before its `=`.
static Error checkType(StringRef text, const TensorSpec &spec, unsigned bits) {
  std::string wanted = graphTypeOf(spec, bits);
  if (!text.contains('='))
    return fail(FailureKind::BadInput,
                "expected @FILE.npy or {0}=VALUES, but got '{1}'", wanted,
                text);

  StringRef type = text.split('=').first;
  if (!type.trim().equals_insensitive(wanted) &&
      !type.trim().equals_insensitive(spec.str()))
    return fail(FailureKind::BadInput, "expected {0}, but got '{1}'", wanted,
                type);
  return Error::success();
}

static Expected<HostTensor> readTyped(StringRef text, const TensorSpec &spec,
                                      unsigned bits) {
  if (Error error = checkType(text, spec, bits))
    return error;
  auto [type, elements] = text.split('=');
  if (elements.consume_front("@"))
    return within(bits, readRawFile(elements, spec,
                                    type.trim().ends_with_insensitive("f64")));
  return readElements(elements, spec, bits);
}

Error PendingValue::open() {
  return npyFile ? Error::success()
                 : mapFileOrStdin(spelling.drop_front()).moveInto(npyFile);
}

Expected<Shape> PendingValue::shape() {
  if (spelling.starts_with("@")) {
    if (Error error = open())
      return error;
    StringRef bytes = npyFile->getBuffer();
    Expected<NpyHeader> header = consumeNpyHeader(bytes);
    if (!header)
      return atPlace(spelling.drop_front(), header.takeError());
    return header->shape;
  }

  if (!spelling.contains('='))
    return fail(FailureKind::BadInput,
                "its shape comes from its input, so expected @FILE.npy or "
                "SHAPExTYPE=VALUES, but got '{0}'",
                spelling);
  Shape shape;
  StringRef rest = spelling.ltrim();
  for (int64_t extent = 0; !rest.consumeInteger(10, extent) && extent >= 0;
       rest.consume_front_insensitive("x"))
    shape.push_back(extent);
  return shape;
}

Expected<HostTensor> PendingValue::read(const TensorSpec &spec,
                                        NoteHandler note, unsigned bits) && {
  if (!spelling.starts_with("@"))
    return readTyped(spelling, spec, bits);
  if (Error error = open())
    return error;
  Expected<HostTensor> tensor =
      within(bits, readNpy(std::move(npyFile), spec, note, bits));
  if (!tensor)
    return atPlace(spelling.drop_front(), tensor.takeError());
  return tensor;
}

bool PendingValue::isSplat() const {
  StringRef elements = spelling.split('=').second;
  return !spelling.starts_with("@") && !elements.starts_with("@") &&
         wordsOf(elements).size() == 1;
}

Error PendingValue::checkSplat(const TensorSpec &spec, unsigned bits) const {
  if (Error error = checkType(spelling, spec, bits))
    return error;
  TensorSpec first{Shape(spec.shape.size(), 1), spec.type};
  return readElements(spelling.split('=').second, first, bits).takeError();
}

Expected<HostTensor> tosagpu::randomTensor(const TensorSpec &spec,
                                           uint64_t seed) {
  return HostTensor::create(spec, [&](MutableArrayRef<char> bytes) {
    // The standard fixes the engine's sequence, but not the distributions'.
    std::mt19937_64 engine(seed);
    uint64_t mask = spec.type == ElementType::Bool ? 1 : 7;
    for (size_t at = 0; at < bytes.size(); at += byteSize(spec.type)) {
      auto bits = static_cast<int64_t>(engine());
      if (spec.type == ElementType::F8E8M0)
        bits &= INT64_MAX;
      if (isFloat(spec.type))
        storeFloat(spec.type, static_cast<double>(bits) * 0x1p-63, &bytes[at]);
      else
        storeInteger(spec.type, bits & mask, &bytes[at]);
    }
    return Error::success();
  });
}

//===----------------------------------------------------------------------===//
// Printing
//===----------------------------------------------------------------------===//

/// Prints the part of `tensor` that has `shape` and starts at element `first`.
static void printPart(llvm::raw_ostream &os, const HostTensor &tensor,
                      llvm::ArrayRef<int64_t> shape, int64_t first,
                      bool shorten) {
  if (shape.empty()) {
    os << formatElement(tensor.spec().type, tensor.element(first));
    return;
  }
  llvm::ArrayRef<int64_t> inner = shape.drop_front();
  int64_t extent = shape.front(), stride = llvm::product_of(inner);
  int64_t kept = shape.size() <= 2 ? 3 : 1;
  llvm::ListSeparator gap(inner.empty() ? " " : "");
  for (int64_t i = 0; i < extent; ++i) {
    if (shorten && i == kept && extent > 2 * kept) {
      os << gap << "...";
      i = extent - kept;
    }
    os << gap << (inner.empty() ? "" : "[");
    printPart(os, tensor, inner, first + i * stride, shorten);
    os << (inner.empty() ? "" : "]");
  }
}

void tosagpu::printTensor(llvm::raw_ostream &os, const HostTensor &tensor,
                          bool shorten, unsigned bits) {
  const TensorSpec &spec = tensor.spec();
  os << graphTypeOf(spec, isDouble(bits, spec.type) ? bits : 0) << "=";
  if (spec.elements())
    printPart(os, tensor, spec.shape, 0, shorten && spec.elements() > 256);
}
