//===- Interpreter.cpp - The GIL, signals and exceptions ------------------===//

#include "Python/Interpreter.h"

#include "Base/Fault.h"

#include <chrono>
#include <unistd.h>

namespace nb = nanobind;
using namespace tosagpu;

python::Unlocked::~Unlocked() {
  try {
    PyEval_RestoreThread(thread);
  } catch (...) {
    while (true)
      pause();
  }
}

void python::pollSignals() {
  using Clock = std::chrono::steady_clock;
  // While other threads are busy, the GIL takes milliseconds to get.
  constexpr std::chrono::milliseconds kPeriod(50);
  thread_local Clock::time_point last;
  if (Clock::now() - last < kPeriod)
    return;
  last = Clock::now();
  // Only the main thread runs handlers.
  if (gettid() != getpid())
    return;
  nb::gil_scoped_acquire lock;
  if (PyErr_CheckSignals())
    throw nb::python_error();
}

nb::str python::toText(std::string_view bytes) {
  PyObject *text = PyUnicode_DecodeUTF8(bytes.data(), bytes.size(), "replace");
  if (!text)
    throw nb::python_error();
  return nb::steal<nb::str>(text);
}

void python::translateFaults() {
  nb::register_exception_translator(
      [](const std::exception_ptr &thrown, void *) {
        auto raise = [](const char *type, const char *text) {
          nb::object errors = nb::module_::import_("tosagpu._errors");
          PyErr_SetObject(errors.attr(type).ptr(), toText(text).ptr());
        };
        try {
          std::rethrow_exception(thrown);
        } catch (const Fault &fault) {
          raise(fault.kind == FailureKind::BadInput      ? "BadInputError"
                : fault.kind == FailureKind::Unsupported ? "UnsupportedError"
                                                         : "DeviceError",
                fault.what());
        } catch (const std::bad_alloc &) {
          raise("DeviceError", "the host is out of memory");
        }
      });
}
