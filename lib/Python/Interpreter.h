//===- Interpreter.h - The GIL, signals and exceptions ----------*- C++ -*-===//

#ifndef TOSAGPU_PYTHON_INTERPRETER_H
#define TOSAGPU_PYTHON_INTERPRETER_H

#include <nanobind/nanobind.h>

#include <string_view>

namespace tosagpu::python {

/// Releases the GIL. A thread that comes back to an interpreter that has ended
/// stops for good: Python would unwind it, which aborts the process.
class Unlocked {
public:
  Unlocked() : thread(PyEval_SaveThread()) {}
  Unlocked(const Unlocked &) = delete;
  ~Unlocked();

private:
  PyThreadState *thread;
};

/// Runs Python's signal handlers now and then, and throws what they raise. Is
/// called without the GIL.
void pollSignals();

/// Bytes that are no UTF-8, as a damaged file has them, are replaced.
nanobind::str toText(std::string_view bytes);

/// Makes a Fault the package's exception of its kind.
void translateFaults();

} // namespace tosagpu::python

#endif // TOSAGPU_PYTHON_INTERPRETER_H
