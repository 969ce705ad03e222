//===- KeySyntax.cpp - Printing and parsing keys --------------------------===//

#include "Kernels/KernelKey.h"

#include "Support/Failure.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace tosagpu;
using llvm::StringRef;

static void visitFields(KernelKey &key, auto &visit) {
  std::visit([&](auto &family) { family.fields(visit); }, key.family);
  visit("epilogue", key.epilogue, Expression());
  key.features.fields(visit);
}

/// Splits at the commas that no brackets enclose.
static llvm::SmallVector<StringRef> splitList(StringRef text) {
  llvm::SmallVector<StringRef> items;
  size_t start = 0;
  int depth = 0;
  for (auto [i, letter] : llvm::enumerate(text)) {
    depth +=
        StringRef("<[").contains(letter) - StringRef(">]").contains(letter);
    if (letter == ',' && depth == 0)
      items.push_back(text.slice(std::exchange(start, i + 1), i).trim());
  }
  items.push_back(text.drop_front(start).trim());
  return items;
}

namespace {

struct FieldPrinter {
  llvm::SmallVector<std::string> fields;

  void operator()(StringRef name, bool) { fields.push_back(name.str()); }
  void operator()(StringRef name, uint32_t number) {
    fields.push_back((name + " = " + llvm::Twine(number)).str());
  }
  void operator()(StringRef name, NamedEnum auto value) {
    fields.push_back((name + " = " + nameOf(value)).str());
  }
  void operator()(StringRef name, const Numbers &numbers) {
    fields.push_back(llvm::formatv(
        "{0} = [{1}]", name, llvm::make_range(numbers.begin(), numbers.end())));
  }
  void operator()(StringRef name, const MergedKey::Parts &parts) {
    auto texts =
        llvm::map_range(parts, [](const auto &part) { return part->str(); });
    fields.push_back((name + " = [" + llvm::join(texts, ", ") + "]").str());
  }
  void operator()(StringRef name, const Expression &expression) {
    fields.push_back((name + " = \"" + expression.str() + "\"").str());
  }
  template <typename T>
  void operator()(StringRef name, const T &value, const T &usual) {
    if (value != usual)
      (*this)(name, value);
  }
};

struct FieldParser {
  /// The fields that have not been taken yet.
  llvm::MapVector<StringRef, StringRef> given;
  std::string complaint;

  static bool read(StringRef text, bool &flag) { return flag = text.empty(); }
  static bool read(StringRef text, uint32_t &number) {
    return llvm::to_integer(text, number, 10);
  }
  static bool read(StringRef text, Expression &expression) {
    expression = Expression::parse(text.trim('"')).value_or(Expression());
    return !expression.empty();
  }
  static bool read(StringRef text, std::shared_ptr<const KernelKey> &part) {
    std::optional<KernelKey> key =
        text.starts_with(MergedKey::kFamily)
            ? std::nullopt
            : llvm::expectedToOptional(KernelKey::parse(text));
    part = key ? std::make_shared<KernelKey>(*key) : nullptr;
    return key.has_value();
  }
  template <typename T>
  static bool read(StringRef text, llvm::SmallVectorImpl<T> &list) {
    list.clear();
    return text.consume_front("[") && text.consume_back("]") &&
           llvm::all_of(splitList(text), [&](StringRef item) {
             return read(item, list.emplace_back());
           });
  }
  template <NamedEnum E> static bool read(StringRef text, E &value) {
    std::optional<E> parsed = parseEnum<E>(text);
    value = parsed.value_or(value);
    return parsed.has_value();
  }

  template <typename T> void operator()(StringRef name, T &field) {
    if (!given.contains(name))
      complaint = llvm::formatv("'{0}' is missing", name);
    else if (!read(given[name], field))
      complaint = llvm::formatv("'{0}' cannot be '{1}'", name, given[name]);
    given.erase(name);
  }
  template <typename T>
  void operator()(StringRef name, T &field, const T &usual) {
    field = usual;
    if (given.contains(name))
      (*this)(name, field);
  }
};

} // namespace

StringRef KernelKey::familyName() const {
  return std::visit([](const auto &key) { return key.kFamily; }, family);
}

std::string KernelKey::str() const {
  KernelKey copy = *this;
  FieldPrinter printer;
  visitFields(copy, printer);
  return (familyName() + "<" + llvm::join(printer.fields, ", ") + ">").str();
}

template <typename... Keys>
static bool selectFamily(std::variant<Keys...> &family, StringRef name) {
  return ((Keys::kFamily == name && (family = Keys(), true)) || ...);
}

llvm::Expected<KernelKey> KernelKey::parse(StringRef text) {
  auto [name, list] = text.split('<');
  KernelKey key;
  if (!selectFamily(key.family, name) || !list.consume_back(">"))
    return fail(FailureKind::BadInput, "unknown kernel family '{0}'", name);

  FieldParser parser;
  for (StringRef field : splitList(list)) {
    auto [fieldName, value] = field.split('=');
    parser.given[fieldName.trim()] = value.trim();
  }
  visitFields(key, parser);

  if (!parser.given.empty())
    parser.complaint =
        llvm::formatv("there is no field '{0}'", parser.given.front().first);
  if (const char *reason = parser.complaint.empty() ? key.whyInvalid()
                                                    : parser.complaint.c_str())
    return fail(FailureKind::BadInput, "in {0}, {1}", name, reason);
  return key;
}
