//===- Rehearse.cpp - Trying code that may not come back ------------------===//

#include "Support/Rehearse.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <fcntl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

[[noreturn]] static void rehearse(llvm::function_ref<void()> work,
                                  std::chrono::microseconds limit) {
  // A crash is an answer here, and needs no report.
  llvm::sys::unregisterHandlers();
  llvm::sys::Process::PreventCoreFiles();
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);

  // Processor time, so that a busy machine fails nothing.
  constexpr int64_t kSecond = std::micro::den;
  itimerval timer{
      .it_value = {limit.count() / kSecond, limit.count() % kSecond}};
  std::signal(SIGPROF, SIG_DFL);
  setitimer(ITIMER_PROF, &timer, nullptr);
  work();
  _exit(0);
}

bool tosagpu::survivesRehearsal(llvm::function_ref<void()> work,
                                std::chrono::microseconds limit) {
  pid_t child = fork();
  if (child == 0)
    rehearse(work, limit);
  int status = 0;
  if (child > 0)
    llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  return status == 0;
}
