//===- Json.cpp - Parsing the JSON that users bring -----------------------===//
//
// LLVM's parser recurses without a limit, and silently keeps the last of equal
// keys. So the text is also scanned for those.
//
//===----------------------------------------------------------------------===//

#include "Support/Json.h"

#include "Support/Failure.h"

#include "llvm/ADT/StringSet.h"

using namespace tosagpu;
namespace json = llvm::json;
using llvm::StringRef;

/// None of our inputs has over six levels.
static constexpr int kMaxDepth = 16;

/// Removes and returns the next bracket, colon or quoted string.
static StringRef consumeToken(StringRef &text) {
  text = text.substr(text.find_first_of("[]{}:\""));
  size_t last = 0;
  if (text.starts_with('"'))
    for (last = 1; last < text.size() && text[last] != '"'; ++last)
      last += text[last] == '\\';
  StringRef token = text.take_front(last + 1);
  text = text.drop_front(token.size());
  return token;
}

static bool nestsTooDeeply(StringRef text) {
  int depth = 0;
  while (!text.empty() && depth <= kMaxDepth) {
    StringRef token = consumeToken(text);
    depth += (token == "[" || token == "{") - (token == "]" || token == "}");
  }
  return depth > kMaxDepth;
}

/// `text` must be valid JSON.
static std::optional<std::string> findRepeatedKey(StringRef text) {
  std::vector<llvm::StringSet<>> objects;
  StringRef previous;
  while (!text.empty()) {
    StringRef token = consumeToken(text);
    if (token == "{") {
      objects.emplace_back();
    } else if (token == "}") {
      objects.pop_back();
    } else if (token == ":") {
      // Escapes give one key many spellings.
      json::Value key = llvm::cantFail(json::parse(previous));
      if (!objects.back().insert(*key.getAsString()).second)
        return key.getAsString()->str();
    }
    previous = token;
  }
  return std::nullopt;
}

llvm::Expected<json::Object> tosagpu::parseJsonObject(StringRef text,
                                                      StringRef what) {
  if (nestsTooDeeply(text))
    return fail(FailureKind::BadInput, "{0} nests too deeply", what);
  llvm::Expected<json::Value> value = json::parse(text);
  if (!value)
    return fail(FailureKind::BadInput, "{0} is not JSON: {1}", what,
                toString(value.takeError()));
  json::Object *object = value->getAsObject();
  if (!object)
    return fail(FailureKind::BadInput, "{0} is not a JSON object", what);
  if (std::optional<std::string> key = findRepeatedKey(text))
    return fail(FailureKind::BadInput, "{0} names '{1}' twice", what, *key);
  return std::move(*object);
}
