//===- Subprocess.cpp - Trying work that may crash ------------------------===//

#include "Support/Subprocess.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <fcntl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

[[noreturn]] static void runChild(llvm::function_ref<void()> work,
                                  std::chrono::microseconds limit) {
  // The parent expects crashes, so the child prints and dumps nothing.
  llvm::sys::unregisterHandlers();
  llvm::sys::Process::PreventCoreFiles();
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);

  // The limit is on CPU time, so that a busy machine causes no timeout.
  constexpr int64_t kSecond = std::micro::den;
  itimerval timer{
      .it_value = {limit.count() / kSecond, limit.count() % kSecond}};
  std::signal(SIGPROF, SIG_DFL);
  setitimer(ITIMER_PROF, &timer, nullptr);
  work();
  _exit(0);
}

bool tosagpu::succeedsInSubprocess(llvm::function_ref<void()> work,
                                   std::chrono::microseconds limit) {
  pid_t child = fork();
  if (child == 0)
    runChild(work, limit);
  int status = 0;
  if (child > 0)
    llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  return status == 0;
}
