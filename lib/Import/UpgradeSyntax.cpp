//===- UpgradeSyntax.cpp - TOSA text of other LLVM versions ---------------===//
//
// TOSA 1.0 has had three spellings, and MLIR's parser knows only its own:
//
//   LLVM 21   tosa.argmax %x {axis = 1 : i32, nan_mode = "IGNORE"}
//   LLVM 22   tosa.argmax %x {axis = 1 : i32, nan_mode = IGNORE}
//   later     tosa.argmax %x axis(1) nan_mode<IGNORE>
//
// The parser also drops unknown entries of `<{...}>` without a word, so those
// become ordinary attributes, which the import sees.
//
// This is no parser. Text that it does not recognise stays as it is.
//
//===----------------------------------------------------------------------===//

#include "Import/Steps.h"

#include "Import/Scanner.h"
#include "Import/Versions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

using namespace mlir;
using namespace tosagpu;

namespace {

class SyntaxUpgrader {
public:
  SyntaxUpgrader(const llvm::SourceMgr &sources, StringRef text,
                 MLIRContext &context, Findings &findings)
      : sources(sources), text(text), scanner(text), context(context),
        findings(findings) {}

  std::unique_ptr<llvm::MemoryBuffer> run();

private:
  void visitOperation(StringRef nameToken);
  void checkDialect(StringRef name);
  void visitProperties(RegisteredOperationName op);
  void visitClauses(RegisteredOperationName op, StringRef nameToken);
  bool visitDictionary(RegisteredOperationName op);

  /// Parts are replaced in the order of the text.
  void replace(StringRef part, const Twine &replacement) {
    edits.emplace_back(part, replacement.str());
  }
  Location locate(StringRef part) const {
    return tosagpu::locate(part, sources, context);
  }
  StringRef fileName() const { return mainFile(sources).getBufferIdentifier(); }

  const llvm::SourceMgr &sources;
  StringRef text;
  Scanner scanner;
  MLIRContext &context;
  Findings &findings;
  SmallVector<std::pair<StringRef, std::string>> edits;
};

} // namespace

static bool isBareWord(StringRef token) {
  return !token.empty() && llvm::isAlpha(token.front());
}

/// The attribute for `word`, if `key` takes one of TOSA's enumerations.
static std::optional<std::string> enumAttribute(StringRef key, StringRef word) {
  StringRef mnemonic =
      llvm::StringSwitch<StringRef>(key)
          .Cases({"nan_mode", "rounding_mode", "block_size"}, key)
          .Case("mode", "resize_mode")
          .Default("");
  if (mnemonic.empty() || word.starts_with("#"))
    return std::nullopt;
  return ("#tosa." + mnemonic + "<" + word.trim('"') + ">").str();
}

/// The attribute that stands as `value` in the clause `key(value)`.
static std::string clauseAttribute(StringRef key, StringRef value) {
  if (std::optional<std::string> enumerator = enumAttribute(key, value.trim()))
    return *enumerator;
  if (key == "axis" && !value.contains(':'))
    return (value + " : i32").str();
  StringRef list = value.trim(' ');
  if (list.consume_front("[") && list.consume_back("]"))
    return ((key == "perms" ? "array<i32: " : "array<i64: ") + list + ">")
        .str();
  return value.str();
}

/// Reads up to the closing brace. Returns whether `op` knows every key.
bool SyntaxUpgrader::visitDictionary(RegisteredOperationName op) {
  bool allKnown = true;
  bool anyOlder = false;
  auto atEnd = [&] { return scanner.peek() == "}" || scanner.peek().empty(); };
  while (!atEnd()) {
    StringRef key = scanner.next().trim('"');
    if (!llvm::is_contained(op.getAttributeNames(), key)) {
      allKnown = false;
      if (isOlderAttribute(op, key) && !std::exchange(anyOlder, true))
        findings.unsupported(locate(key))
            << "the attribute '" << key << "' of '" << op << "' belongs to "
            << kOlderTosa;
    }
    while (!atEnd()) {
      StringRef part = scanner.nextGroup();
      if (part == ",")
        break;
      if (part.starts_with("\""))
        if (std::optional<std::string> enumerator = enumAttribute(key, part))
          replace(part, *enumerator);
    }
  }
  return allKnown;
}

/// Reads `<{...}>`, and with an unknown entry merges it into the attributes.
void SyntaxUpgrader::visitProperties(RegisteredOperationName op) {
  StringRef open = scanner.next();
  if (scanner.next() != "{")
    return;
  size_t firstEdit = edits.size();
  bool allKnown = visitDictionary(op);
  StringRef brace = scanner.next();
  StringRef close = scanner.next();
  if (allKnown || close != ">")
    return;

  edits.insert(edits.begin() + firstEdit, {open, " "});
  bool hasAttributes = scanner.peek() == "{";
  replace(span(brace, close), hasAttributes ? ", " : "} ");
  if (hasAttributes) {
    replace(scanner.next(), " ");
    visitDictionary(op);
  }
}

/// Reads the operands and any `key(value)` or `key<value>` after them.
void SyntaxUpgrader::visitClauses(RegisteredOperationName op,
                                  StringRef nameToken) {
  while (scanner.peek().starts_with("%") || scanner.peek() == ",")
    scanner.next();
  // MLIR 22 has only the generic syntax for constants.
  if (nameToken == "tosa.const")
    replace(nameToken, "\"tosa.const\"()");

  bool anyClause = false;
  for (Scanner ahead = scanner;
       isBareWord(ahead.next()) && (ahead.peek() == "(" || ahead.peek() == "<");
       ahead = scanner) {
    StringRef key = scanner.next();
    StringRef value = scanner.nextGroup();
    replace(span(key, value),
            (std::exchange(anyClause, true) ? ", " : "{") + key + " = " +
                clauseAttribute(key, value.slice(1, value.size() - 1)));
  }
  if (!anyClause)
    return;
  if (scanner.peek() != "{")
    return replace(scanner.peek().take_front(0), "} ");
  replace(scanner.next(), ", ");
  visitDictionary(op);
}

void SyntaxUpgrader::visitOperation(StringRef nameToken) {
  StringRef name = nameToken.trim('"');
  auto op = RegisteredOperationName::lookup(name, &context);
  if (!op) {
    reportOperatorOfOtherVersion(name, locate(nameToken), findings);
    return;
  }
  if (name == nameToken) {
    visitClauses(*op, nameToken);
  } else {
    scanner.nextGroup();
    if (scanner.peek() == "<")
      visitProperties(*op);
  }
  // After these two, a brace opens a region.
  if (scanner.peek() == "{" && name != "tosa.cond_if" &&
      name != "tosa.while_loop") {
    scanner.next();
    visitDictionary(*op);
  }
}

/// The parser cannot get past the custom syntax of a dialect that it lacks.
void SyntaxUpgrader::checkDialect(StringRef name) {
  auto [dialect, operation] = name.split('.');
  if (isBareWord(name) && !operation.empty() &&
      !context.getOrLoadDialect(dialect))
    findings.unsupported(locate(name))
        << "'" << name << "' is not TOSA; the exporter has to lower it to TOSA";
}

std::unique_ptr<llvm::MemoryBuffer> SyntaxUpgrader::run() {
  context.getOrLoadDialect("tosa");
  while (!scanner.peek().empty()) {
    StringRef token = scanner.next();
    if (token.starts_with("tosa.") && scanner.peek() != "=") {
      visitOperation(token);
    } else if (token.starts_with("\"tosa.") && scanner.peek() == "(") {
      // A location's name looks the same, but has no operands.
      Scanner ahead = scanner;
      ahead.next();
      if (ahead.peek() == ")" || ahead.peek().starts_with("%"))
        visitOperation(token);
    } else if (token.starts_with("%") && scanner.peek() == "=") {
      scanner.next();
      checkDialect(scanner.peek());
    }
  }
  if (edits.empty())
    return llvm::MemoryBuffer::getMemBuffer(text, fileName());

  SmallVector<char, 0> upgraded;
  const char *copied = text.begin();
  for (auto &[part, replacement] : edits) {
    upgraded.append(copied, part.begin());
    llvm::append_range(upgraded, replacement);
    copied = part.end();
  }
  upgraded.append(copied, text.end());
  return std::make_unique<llvm::SmallVectorMemoryBuffer>(std::move(upgraded),
                                                         fileName());
}

std::unique_ptr<llvm::MemoryBuffer>
tosagpu::upgradeSyntax(const llvm::SourceMgr &sources, MLIRContext &context,
                       Findings &findings) {
  StringRef text = mainFile(sources).getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  return SyntaxUpgrader(sources, text, context, findings).run();
}
