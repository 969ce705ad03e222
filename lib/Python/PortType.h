//===- PortType.h - A port, as Python shows it ------------------*- C++ -*-===//

#ifndef TOSAGPU_PYTHON_PORTTYPE_H
#define TOSAGPU_PYTHON_PORTTYPE_H

#include "Program/Program.h"

namespace tosagpu::python {

/// Unlike a program's Port, it can have open extents and any element type.
struct PortType {
  using Extents = std::vector<std::optional<int64_t>>;

  PortType() = default;
  explicit PortType(const Port &port)
      : name(port.name), element(port.typeName()),
        shape(std::in_place, port.spec.shape.begin(), port.spec.shape.end()) {
    if (port.quantization.scales.size() == 1) {
      scale = port.quantization.scales[0];
      zeroPoint = port.quantization.zeroPoints[0];
    }
  }

  std::string name, element;
  std::optional<Extents> shape;
  std::optional<double> scale;
  std::optional<int64_t> zeroPoint;
};

inline std::vector<PortType> typesOf(const std::vector<Port> &ports) {
  return std::vector<PortType>(ports.begin(), ports.end());
}

} // namespace tosagpu::python

#endif // TOSAGPU_PYTHON_PORTTYPE_H
