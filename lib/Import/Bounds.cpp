//===- Bounds.cpp - How large and how deep a graph may be -----------------===//

#include "Import/Bounds.h"

#include "Import/Scanner.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;
using namespace tosagpu;

/// Exporters' locations nest as deep as the stacks of their Python.
static constexpr size_t kMaxBracketDepth = 1024;
/// Affine expressions nest by their operators, which counting brackets misses.
static constexpr size_t kMaxAffineTokens = 4096;
/// Each alias may name the one before it twice, and diagnostics spell them out.
static constexpr size_t kMaxAliasUses = size_t{1} << 20;

static std::string tooManyOperations() {
  return llvm::formatv("the graph passes the limit of {0} operations here",
                       kMaxOperations);
}

namespace {

/// Reads just enough of MLIR's syntax to measure nesting and size. Syntax
/// errors are left to the parser.
class TextBoundsChecker {
public:
  explicit TextBoundsChecker(StringRef text)
      : token(text.take_front(0)), scanner(text) {}

  /// Returns the first limit that is passed, and leaves `token` where it is.
  std::optional<std::string> run();

  StringRef token;

private:
  /// What an alias stands for.
  struct Expansion {
    size_t depth = 0, aliases = 1;
  };

  void visitToken();
  void visitValue();
  void visitAlias();
  void visitResultNumber(StringRef digits);
  void reach(size_t depth);
  std::optional<std::string> passedLimit() const;

  Scanner scanner;
  std::string brackets;
  size_t deepest = 0;
  uint64_t operations = 0, highestResult = 0;
  llvm::StringMap<Expansion> expansions;
  Expansion *beingDefined = nullptr;
  /// The depth just inside the affine map or set that is being read, if any.
  size_t affineDepth = 0, affineTokens = 0;
};

} // namespace

/// The parser makes room for every result up to the one that is named.
void TextBoundsChecker::visitResultNumber(StringRef digits) {
  if (uint64_t number = 0; !digits.empty() && !digits.getAsInteger(10, number))
    highestResult = std::max(highestResult, number);
}

void TextBoundsChecker::visitValue() {
  visitResultNumber(token.split('#').second);
  if (scanner.peek() == ":") {
    scanner.next();
    if (!scanner.peek().empty() && llvm::isDigit(scanner.peek().front()))
      visitResultNumber(scanner.next());
  }
  operations += scanner.peek() == "=";
}

void TextBoundsChecker::visitAlias() {
  if (brackets.empty() && scanner.peek() == "=") {
    beingDefined = &expansions[token];
    return;
  }
  visitResultNumber(token.drop_front());
  Expansion used = expansions.lookup(token);
  reach(brackets.size() + used.depth);
  if (beingDefined)
    beingDefined->aliases += used.aliases;
}

void TextBoundsChecker::reach(size_t depth) {
  deepest = std::max(deepest, depth);
  if (beingDefined)
    beingDefined->depth = std::max(beingDefined->depth, depth);
}

void TextBoundsChecker::visitToken() {
  affineTokens = affineDepth ? affineTokens + 1 : 0;
  switch (char c = token.front()) {
  case '%':
    return visitValue();
  case '#':
  case '!':
    return visitAlias();
  case '(':
  case '[':
  case '{':
  case '<':
    if (scanner.peek() != "=")
      brackets += c;
    return reach(brackets.size());
  case ')':
  case ']':
  case '}':
  case '>':
    if (!brackets.empty() && (c != '>' || brackets.back() == '<'))
      brackets.pop_back();
    if (brackets.size() < affineDepth)
      affineDepth = 0;
    return;
  default:
    if ((token == "affine_map" || token == "affine_set") &&
        scanner.peek() == "<")
      affineDepth = brackets.size() + 1;
  }
}

std::optional<std::string> TextBoundsChecker::passedLimit() const {
  if (deepest > kMaxBracketDepth)
    return llvm::formatv("brackets nest past the limit of {0} here",
                         kMaxBracketDepth);
  if (affineTokens > kMaxAffineTokens)
    return llvm::formatv(
        "an affine map or set passes the limit of {0} tokens here",
        kMaxAffineTokens);
  if (beingDefined && beingDefined->aliases > kMaxAliasUses)
    return llvm::formatv("an alias expands past the limit of {0} others here",
                         kMaxAliasUses);
  if (operations > kMaxOperations)
    return tooManyOperations();
  if (highestResult > kMaxOperations)
    return llvm::formatv("an operation passes the limit of {0} results here",
                         kMaxOperations);
  return std::nullopt;
}

std::optional<std::string> TextBoundsChecker::run() {
  while (!scanner.peek().empty()) {
    StringRef previous = std::exchange(token, scanner.next());
    // A definition ends with its line.
    if (brackets.empty() && span(previous, token).contains('\n'))
      beingDefined = nullptr;
    visitToken();
    if (std::optional<std::string> limit = passedLimit())
      return limit;
  }
  return std::nullopt;
}

void tosagpu::checkTextBounds(const llvm::SourceMgr &sources,
                              MLIRContext &context, Findings &findings) {
  TextBoundsChecker checker(mainFile(sources).getBuffer());
  if (std::optional<std::string> fault = checker.run())
    findings.unsupported(locate(checker.token, sources, context)) << *fault;
}

void tosagpu::checkModuleBounds(Operation *module, Findings &findings) {
  // A module and a function lie around the outermost branch.
  constexpr unsigned kMaxRegions = kMaxNesting + 2;
  SmallVector<std::pair<Operation *, unsigned>> stack{{module, 0}};
  for (size_t count = 0; !stack.empty(); ++count) {
    auto [op, depth] = stack.pop_back_val();
    if (count > kMaxOperations) {
      findings.unsupported(op->getLoc()) << tooManyOperations();
      return;
    }
    if (op->getNumRegions() && depth == kMaxRegions) {
      findings.unsupported(op)
          << "nests past the limit of " << kMaxNesting << " levels";
      return;
    }
    for (Region &region : op->getRegions())
      for (Operation &inner : region.getOps())
        stack.emplace_back(&inner, depth + 1);
  }
}
