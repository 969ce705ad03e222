//===- Tool.h - What the command-line tools share ---------------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_TOOL_H
#define TOSAGPU_SUPPORT_TOOL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace tosagpu {

/// The whole of a tool's `main`: returns the exit code for what `body` returns.
/// A lack of memory, a closed pipe or a limit on file sizes ends it with a
/// message and exit code 4, and without temporary files.
int runTool(int argc, const char **argv,
            llvm::function_ref<llvm::Error(llvm::ArrayRef<const char *>)> body);

/// Prints a remark on standard error.
void printNote(const llvm::Twine &text);

/// Makes `--version` print the tool's name and tosa-gpu's version.
void setVersion(llvm::StringRef tool);

/// Fills the options in `ours`. Exits after `--version`, and after `--help`,
/// which shows no others.
llvm::Error parseFlags(llvm::StringRef tool,
                       llvm::ArrayRef<const char *> arguments,
                       llvm::cl::OptionCategory &ours,
                       llvm::StringRef overview);

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_TOOL_H
