//===- Tool.cpp - What the command-line tools share -----------------------===//

#include "Support/Tool.h"

#include "Base/Fault.h"
#include "Support/Failure.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"

#include <csignal>
#include <unistd.h>

using namespace tosagpu;
namespace cl = llvm::cl;

/// Must not allocate.
static void onOutOfMemory(void *, const char *, bool) {
  llvm::errs() << "error: the host is out of memory\n";
  llvm::sys::RunInterruptHandlers();
  _exit(static_cast<int>(FailureKind::System));
}

int tosagpu::runTool(
    int argc, const char **argv,
    llvm::function_ref<llvm::Error(llvm::ArrayRef<const char *>)> body) {
  llvm::InitLLVM init(argc, argv, /*InstallPipeSignalExitHandler=*/false);
  llvm::setBugReportMsg("This is a fault of tosa-gpu. Please report it, with "
                        "the graph and the lines below.\n");
  llvm::install_bad_alloc_error_handler(onOutOfMemory);
  // With these signals ignored the write fails, and the message names the file.
  for (int signal : {SIGPIPE, SIGXFSZ})
    std::signal(signal, SIG_IGN);
  // Otherwise a file that we open could take the place of a closed stream.
  std::ignore = llvm::sys::Process::FixupStandardFileDescriptors();
  int status = 0;
  try {
    status = reportFailure(body({argv, argv + argc}));
  } catch (const Fault &fault) {
    status = reportFailure(fail(fault.kind, "{0}", fault.what()));
  } catch (const std::bad_alloc &) {
    onOutOfMemory(nullptr, nullptr, false);
  }
  // LLVM would answer a message that was lost with exit code 1.
  llvm::errs().clear_error();
  return status;
}

void tosagpu::printNote(const llvm::Twine &text) {
  llvm::WithColor::note() << text << "\n";
}

void tosagpu::setVersion(llvm::StringRef tool) {
  cl::SetVersionPrinter([tool](llvm::raw_ostream &os) {
    os << tool << " " TOSAGPU_VERSION " (MLIR " LLVM_VERSION_STRING ")\n";
  });
}

llvm::Error tosagpu::parseFlags(llvm::StringRef tool,
                                llvm::ArrayRef<const char *> arguments,
                                cl::OptionCategory &ours,
                                llvm::StringRef overview) {
  // LLVM would expand `@FILE` as a response file.
  for (llvm::StringRef argument : arguments.drop_front())
    if (argument.starts_with("@"))
      return fail(FailureKind::BadInput,
                  "'{0}' starts with '@'; if it is a file, write './{0}'",
                  argument);
  cl::HideUnrelatedOptions(ours);
  setVersion(tool);
  // Given a stream for its complaints, the parser returns instead of exiting.
  if (cl::ParseCommandLineOptions(arguments.size(), arguments.data(), overview,
                                  &llvm::errs()))
    return llvm::Error::success();
  return fail(FailureKind::BadInput,
              "the command line is wrong; see --help, and quote values that "
              "hold spaces");
}
