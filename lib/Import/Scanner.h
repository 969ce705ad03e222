//===- Scanner.h - The tokens of MLIR text ----------------------*- C++ -*-===//

#ifndef TOSAGPU_IMPORT_SCANNER_H
#define TOSAGPU_IMPORT_SCANNER_H

#include "mlir/IR/Location.h"
#include "llvm/Support/SourceMgr.h"

namespace tosagpu {

/// Splits text into strings, words with their sigils, and punctuation. A token
/// is a part of the text, and empty at its end.
class Scanner {
public:
  explicit Scanner(llvm::StringRef text) : rest(text) { next(); }

  llvm::StringRef peek() const { return token; }
  llvm::StringRef next();
  /// The next token, up to its closing bracket if it is an opening one.
  llvm::StringRef nextGroup();

private:
  llvm::StringRef token;
  llvm::StringRef rest;
};

/// The text from the start of `first` to the end of `last`.
inline llvm::StringRef span(llvm::StringRef first, llvm::StringRef last) {
  return {first.begin(), static_cast<size_t>(last.end() - first.begin())};
}

inline const llvm::MemoryBuffer &mainFile(const llvm::SourceMgr &sources) {
  return *sources.getMemoryBuffer(sources.getMainFileID());
}

/// Where `part` of the main file starts.
mlir::Location locate(llvm::StringRef part, const llvm::SourceMgr &sources,
                      mlir::MLIRContext &context);

} // namespace tosagpu

#endif // TOSAGPU_IMPORT_SCANNER_H
