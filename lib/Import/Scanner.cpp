//===- Scanner.cpp - The tokens of MLIR text ------------------------------===//

#include "Import/Scanner.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace tosagpu;

static bool isWordCharacter(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$';
}

static bool isSigil(char c) {
  return c == '%' || c == '#' || c == '!' || c == '^';
}

static size_t stringLength(StringRef text) {
  for (size_t end = text.find('"', 1); end != StringRef::npos;
       end = text.find('"', end + 1)) {
    size_t backslashes = end - text.take_front(end).rtrim('\\').size();
    if (backslashes % 2 == 0)
      return end + 1;
  }
  return StringRef::npos;
}

static size_t tokenLength(StringRef text) {
  char first = text.front();
  if (first == '"')
    return stringLength(text);
  if (!isWordCharacter(first) && !isSigil(first) && first != '@')
    return text.starts_with("->") ? 2 : 1;
  // A value keeps the number of its result, as in `%pair#1`.
  auto continues = [&](char c) {
    return isWordCharacter(c) || (c == '-' && isSigil(first)) ||
           (c == '#' && first == '%');
  };
  return std::find_if_not(text.begin() + 1, text.end(), continues) -
         text.begin();
}

StringRef Scanner::next() {
  auto skipSpace = [&] {
    while (!rest.empty() && llvm::isSpace(rest.front()))
      rest = rest.drop_front();
  };
  for (skipSpace(); rest.starts_with("//"); skipSpace())
    rest = rest.substr(rest.find_first_of("\r\n"));
  StringRef following = rest.take_front(rest.empty() ? 0 : tokenLength(rest));
  rest = rest.drop_front(following.size());
  return std::exchange(token, following);
}

StringRef Scanner::nextGroup() {
  StringRef first = peek();
  StringRef last;
  int64_t depth = 0;
  do {
    last = next();
    if (last.size() == 1)
      depth +=
          StringRef("([{<").count(last[0]) - StringRef(")]}>").count(last[0]);
  } while (depth > 0 && !peek().empty());
  return span(first, last);
}

Location tosagpu::locate(StringRef part, const llvm::SourceMgr &sources,
                         MLIRContext &context) {
  auto [line, column] =
      sources.getLineAndColumn(SMLoc::getFromPointer(part.begin()));
  return FileLineColLoc::get(&context, mainFile(sources).getBufferIdentifier(),
                             line, column);
}
