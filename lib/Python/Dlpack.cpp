//===- Dlpack.cpp - Tensors from and to other libraries -------------------===//
//
// NumPy's own DLPack knows neither bf16 nor a GPU's memory.
//
//===----------------------------------------------------------------------===//

#include "Python/Dlpack.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <bit>

namespace nb = nanobind;

namespace {

/// DLPack's code, and the width.
using Dtype = std::pair<uint8_t, uint8_t>;

struct Borrowed {
  nb::ndarray<nb::ro> tensor;

  std::vector<int64_t> each(const int64_t *values) const {
    return {values, values + tensor.ndim()};
  }

  bool isDense() const {
    int64_t stride = 1;
    for (size_t axis = tensor.ndim(); axis--;) {
      if (tensor.shape(axis) > 1 && tensor.stride(axis) != stride)
        return false;
      stride *= tensor.shape(axis);
    }
    return true;
  }
};

} // namespace

static nb::ndarray<nb::array_api> lend(void *data, nb::handle owner,
                                       const std::vector<size_t> &shape,
                                       Dtype dtype, int kind, int index) {
  nb::dlpack::dtype type{dtype.first, dtype.second, /*lanes=*/1};
  return {data, shape.size(), shape.data(), owner, nullptr, type, kind, index};
}

void tosagpu::python::bindDlpack(nb::module_ &module) {
  nb::class_<Borrowed>(module, "Borrowed")
      .def(nb::init<nb::ndarray<nb::ro>>())
      .def_prop_ro("address",
                   [](const Borrowed &self) {
                     return reinterpret_cast<uintptr_t>(self.tensor.data());
                   })
      .def_prop_ro("shape",
                   [](const Borrowed &self) {
                     return self.each(self.tensor.shape_ptr());
                   })
      .def_prop_ro("strides",
                   [](const Borrowed &self) {
                     return self.each(self.tensor.stride_ptr());
                   })
      .def_prop_ro("is_dense", &Borrowed::isDense)
      .def_prop_ro("dtype", [](const Borrowed &self) {
        nb::dlpack::dtype type = self.tensor.dtype();
        return std::pair<int, int>(type.code, type.bits * type.lanes);
      });

  module.def("lend", [](nb::handle bits, const std::vector<size_t> &shape,
                        Dtype dtype) {
    auto array = nb::cast<nb::ndarray<nb::c_contig>>(bits, /*convert=*/false);
    return lend(array.data(), bits, shape, dtype, nb::device::cpu::value, 0);
  });
  module.def("lend_cuda",
             [](nb::handle memory, const std::vector<size_t> &shape,
                Dtype dtype, int index) {
               auto address = nb::cast<uintptr_t>(memory.attr("address"));
               return lend(std::bit_cast<void *>(address), memory, shape, dtype,
                           nb::device::cuda::value, index);
             });
}
