//===- DriverCrash.cpp - Telling a driver's crash from ours ---------------===//
//
// The blame goes to the innermost frame on the stack, apart from those of the
// libraries that the tool started with: memcpy and abort act for their callers.
// That also holds on the threads that a driver starts.
//
//===----------------------------------------------------------------------===//

#include "Support/DriverCrash.h"

#include "Support/Failure.h"

#include "llvm/Support/Signals.h"

#include <atomic>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <unistd.h>

using namespace tosagpu;
using Frames = llvm::ArrayRef<void *>;

/// The handlers that report a fault of ours, by signal.
static struct sigaction previous[NSIG];
/// The last library that was loaded before any driver.
static const link_map *lastOfOurs;

/// Returns null for an address outside every file, as in generated code.
static const link_map *libraryAt(void *address) {
  Dl_info info;
  void *library = nullptr;
  return dladdr1(address, &info, &library, RTLD_DL_LINKMAP)
             ? static_cast<const link_map *>(library)
             : nullptr;
}

static const link_map *executable() { return libraryAt(&previous); }

static bool isOfDriver(const link_map *library) {
  for (const link_map *later = lastOfOurs->l_next; later; later = later->l_next)
    if (later == library)
      return true;
  return false;
}

/// The part of a driver that is to blame, or null if we are.
static const char *culpritIn(Frames frames) {
  for (void *frame : frames) {
    const link_map *library = libraryAt(frame);
    if (!library)
      return "code that it generated, so a kernel may have faulted";
    if (library == executable())
      break;
    if (isOfDriver(library))
      return library->l_name;
  }
  return nullptr;
}

/// If the thread has jumped to where there is no code, as through a null
/// pointer, returns its caller. No unwinder can start from there.
static std::optional<void *> callerOfBadJump(const siginfo_t &info,
                                             const ucontext_t &context) {
#ifdef __x86_64__
  const greg_t *registers = context.uc_mcontext.gregs;
  if (info.si_signo == SIGSEGV &&
      info.si_addr == std::bit_cast<void *>(registers[REG_RIP]))
    return *std::bit_cast<void **>(registers[REG_RSP]);
#endif
  return std::nullopt;
}

/// Must not allocate, since the driver may have crashed within malloc.
[[noreturn]] static void reportAndExit(int signal, const char *culprit,
                                       Frames frames) {
  // A kernel on the CPU may crash on all its threads at once.
  static std::atomic_flag isReported;
  while (isReported.test_and_set())
    pause();
  for (const char *text :
       {"error: the device's driver crashed with SIG", sigabbrev_np(signal),
        " in ", culprit,
        "; try another --device, or a newer driver. The stack was:\n"})
    std::ignore = write(STDERR_FILENO, text, std::strlen(text));
  backtrace_symbols_fd(frames.data(), frames.size(), STDERR_FILENO);
  llvm::sys::RunInterruptHandlers();
  _exit(static_cast<int>(FailureKind::System));
}

static void onCrash(int signal, siginfo_t *info, void *context) {
  // Unwinding a damaged stack may crash again.
  static thread_local bool isUnwinding = false;
  bool wasSent = info->si_code <= 0 && info->si_pid != getpid();
  if (!wasSent && !std::exchange(isUnwinding, true)) {
    std::array<void *, 64> stack{};
    Frames frames;
    if (std::optional<void *> caller =
            callerOfBadJump(*info, *static_cast<ucontext_t *>(context))) {
      stack[0] = *caller;
      frames = Frames(stack).take_front(libraryAt(*caller) ? 1 : 0);
    } else {
      // This handler's frames end with the one that it returns to.
      void *trampoline = __builtin_return_address(0);
      frames = Frames(stack)
                   .take_front(backtrace(stack.data(), stack.size()))
                   .drop_until([&](void *at) { return at == trampoline; });
      frames = frames.drop_front(!frames.empty());
    }
    if (const char *culprit = culpritIn(frames))
      reportAndExit(signal, culprit, frames);
  }
  sigaction(signal, &previous[signal], nullptr);
  std::raise(signal);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void tosagpu::reportDriverCrashes() {
  // Its first call loads the unwinder, which a handler must not do.
  void *frame = nullptr;
  backtrace(&frame, 1);
  for (const link_map *next = executable(); next; next = next->l_next)
    lastOfOurs = next;

  struct sigaction action{};
  action.sa_sigaction = onCrash;
  action.sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK;
  for (int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    sigaction(signal, &action, &previous[signal]);
}
