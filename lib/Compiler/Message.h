//===- Message.h - A diagnostic, as plain data ------------------*- C++ -*-===//

#ifndef TOSAGPU_COMPILER_MESSAGE_H
#define TOSAGPU_COMPILER_MESSAGE_H

#include <functional>
#include <string>
#include <vector>

namespace tosagpu {

struct Message {
  enum class Severity : uint8_t { Error, Warning, Note };
  Severity severity = Severity::Error;
  std::string text;

  /// Where the graph's location points, which may be the exporter's own source.
  std::string file;
  /// Both count from 1, and are 0 where there is no text to point into.
  unsigned line = 0, column = 0;
  /// The location's name, if it has one: a layer, or an operator of a `.tosa`.
  std::string name;

  std::vector<Message> notes;
};

using MessageSink = std::function<void(Message)>;

} // namespace tosagpu

#endif // TOSAGPU_COMPILER_MESSAGE_H
