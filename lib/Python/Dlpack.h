//===- Dlpack.h - Tensors from and to other libraries -----------*- C++ -*-===//

#ifndef TOSAGPU_PYTHON_DLPACK_H
#define TOSAGPU_PYTHON_DLPACK_H

#include <nanobind/nanobind.h>

namespace tosagpu::python {

void bindDlpack(nanobind::module_ &module);

} // namespace tosagpu::python

#endif // TOSAGPU_PYTHON_DLPACK_H
