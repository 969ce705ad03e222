//===- Diagnostics.cpp - Where MLIR's diagnostics go ----------------------===//

#include "Compiler/Diagnostics.h"

#include "Import/Scanner.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace tosagpu;

/// A line that holds a weight may have megabytes.
static constexpr size_t kMaxLineBytes = 1000;

static bool isOnLongLine(const Diagnostic &diagnostic,
                         llvm::SourceMgr &sources) {
  auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
  if (!place || place.getFilename() != mainFile(sources).getBufferIdentifier())
    return false;
  const char *start =
      sources
          .FindLocForLineAndColumn(sources.getMainFileID(), place.getLine(), 1)
          .getPointer();
  if (!start)
    return false;
  StringRef rest(start, mainFile(sources).getBufferEnd() - start);
  return rest.size() > kMaxLineBytes &&
         !rest.take_front(kMaxLineBytes).contains('\n');
}

static std::string placeOf(Location loc, StringRef fileName) {
  if (auto place = loc->findInstanceOf<FileLineColLoc>())
    return llvm::formatv("{0}:{1}:{2}", place.getFilename().getValue(),
                         place.getLine(), place.getColumn());
  if (auto name = loc->findInstanceOf<NameLoc>())
    return (fileName + ": " + name.getName().strref()).str();
  return fileName.str();
}

/// Prints a remark, or an error whose source line is missing or too long to
/// show. Leaves all others to the next handler, which shows their lines.
static LogicalResult printWithoutLine(const Diagnostic &diagnostic,
                                      llvm::SourceMgr &sources,
                                      llvm::raw_ostream &console) {
  StringRef file = mainFile(sources).getBufferIdentifier();
  if (diagnostic.getSeverity() == DiagnosticSeverity::Remark) {
    llvm::WithColor::note(console, placeOf(diagnostic.getLocation(), file))
        << diagnostic << "\n";
    return success();
  }

  // An operator of a flatbuffer has a name, but no line to show.
  auto name = dyn_cast<NameLoc>(diagnostic.getLocation());
  bool hasNoLine = name && isa<UnknownLoc>(name.getChildLoc());
  auto isLong = [&](const Diagnostic &part) {
    return isOnLongLine(part, sources);
  };
  if (diagnostic.getSeverity() != DiagnosticSeverity::Error ||
      !(hasNoLine || isLong(diagnostic) ||
        llvm::any_of(diagnostic.getNotes(), isLong)))
    return failure();

  llvm::WithColor::error(console, placeOf(diagnostic.getLocation(), file))
      << diagnostic << "\n";
  for (const Diagnostic &note : diagnostic.getNotes())
    llvm::WithColor::note(console, placeOf(note.getLocation(), file))
        << note << "\n";
  return success();
}

static Message toMessage(const Diagnostic &diagnostic, StringRef fileName) {
  using enum Message::Severity;
  DiagnosticSeverity severity = diagnostic.getSeverity();
  Message message{.severity = severity == DiagnosticSeverity::Error ? Error
                              : severity == DiagnosticSeverity::Warning
                                  ? Warning
                                  : Note,
                  .text = diagnostic.str(),
                  .file = fileName.str()};
  if (auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>()) {
    message.file = place.getFilename().str();
    message.line = place.getLine();
    message.column = place.getColumn();
  }
  if (auto name = diagnostic.getLocation()->findInstanceOf<NameLoc>())
    message.name = name.getName().str();
  for (const Diagnostic &note : diagnostic.getNotes())
    message.notes.push_back(toMessage(note, fileName));
  return message;
}

DiagnosticRouter::DiagnosticRouter(MLIRContext &context,
                                   llvm::SourceMgr &sources, MessageSink sink,
                                   llvm::raw_ostream *console) {
  if (console)
    withLine.emplace(sources, &context, *console);
  // The newest handler is asked first, and failure passes a diagnostic on.
  first.emplace(&context, [&sources, sink = std::move(sink),
                           console](Diagnostic &diagnostic) {
    if (sink)
      sink(toMessage(diagnostic, mainFile(sources).getBufferIdentifier()));
    return console ? printWithoutLine(diagnostic, sources, *console)
                   : success();
  });
}
