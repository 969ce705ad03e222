//===- Bindings.cpp - The module tosagpu._native --------------------------===//
//
// tosagpu/_native.pyi declares the same names.
//
//===----------------------------------------------------------------------===//

#include "Program/Alternatives.h"
#include "Python/Dlpack.h"
#include "Python/Interpreter.h"
#include "Python/Programs.h"
#include "Python/Session.h"
#include "Runtime/CacheFile.h"
#include "Support/TargetFile.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

namespace nb = nanobind;
using namespace nb::literals;
using namespace tosagpu;
using namespace tosagpu::python;

namespace {

using Path = std::filesystem::path;
using Input = nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>;
using Output = nb::ndarray<nb::c_contig, nb::device::cpu>;
using WithoutGil = nb::call_guard<Unlocked>;

/// A program's compiler keeps its sink, which may outlive the Python object.
struct Messages {
  MessageSink sink() const {
    return [all = all](Message message) { all->push_back(std::move(message)); };
  }

  std::shared_ptr<std::vector<Message>> all =
      std::make_shared<std::vector<Message>>();
};

} // namespace

static Bytes bytesOf(const Input &array) {
  return {static_cast<const char *>(array.data()), array.nbytes()};
}
static Bytes contentsOf(const nb::bytes &bytes) {
  return {bytes.c_str(), bytes.size()};
}
static Session::Room roomOf(const Output &array) {
  return {static_cast<char *>(array.data()), array.nbytes()};
}

template <typename List, typename Map>
static auto mapped(const List &list, Map map) {
  std::vector<decltype(map(list[0]))> results;
  results.reserve(list.size());
  for (const auto &each : list)
    results.push_back(map(each));
  return results;
}

/// A getter for a string that a file gave.
template <typename T> static auto textOf(std::string T::*member) {
  return [member](const T &self) { return toText(self.*member); };
}

static void bindDescriptions(nb::module_ &module) {
  nb::class_<PortType>(module, "Port")
      .def_prop_ro("name", textOf(&PortType::name))
      .def_prop_ro("element", textOf(&PortType::element))
      .def_ro("shape", &PortType::shape)
      .def_ro("scale", &PortType::scale)
      .def_ro("zero_point", &PortType::zeroPoint);

  nb::class_<Message>(module, "Message")
      .def_prop_ro("is_error",
                   [](const Message &self) {
                     return self.severity == Message::Severity::Error;
                   })
      .def_prop_ro("text", textOf(&Message::text))
      .def_prop_ro("file", textOf(&Message::file))
      .def_prop_ro("name", textOf(&Message::name))
      .def_ro("line", &Message::line)
      .def_ro("column", &Message::column)
      .def_ro("notes", &Message::notes);

  nb::class_<Messages>(module, "Messages")
      .def(nb::init<>())
      .def_prop_ro("all", [](const Messages &self) { return *self.all; });
}

static void bindCompiler(nb::module_ &module) {
  using Entry = std::tuple<std::string, std::string, Shape, Input>;
  auto makeWeights = [](Weights *self, const std::vector<Entry> &entries,
                        const std::vector<Path> &checkpoints) {
    llvm::StringMap<Weight> tensors;
    for (const auto &[name, element, shape, array] : entries) {
      Port port{{shape}};
      if (!port.setType(element))
        throw badInput("the weight '{}' has no type '{}'", name, element);
      Bytes bytes = bytesOf(array);
      tensors[name] = {port.spec, {bytes.data(), bytes.size()}};
    }
    new (self)
        Weights(std::move(tensors), {checkpoints.begin(), checkpoints.end()});
  };
  nb::class_<Weights>(module, "Weights")
      .def("__init__", makeWeights, "tensors"_a.noconvert(), "checkpoints"_a,
           nb::keep_alive<1, 2>())
      .def_prop_ro("files", [](const Weights &self) {
        return mapped(self.files->mapped(), [](const auto &file) {
          return Path(file->getBufferIdentifier().str());
        });
      });

  nb::class_<Compiled>(module, "Program")
      .def_prop_ro("name",
                   [](const Compiled &it) { return toText(it.program.name); })
      .def_prop_ro(
          "signature",
          [](const Compiled &it) { return toText(it.program.signature()); })
      .def_prop_ro(
          "arguments",
          [](const Compiled &it) { return typesOf(it.program.arguments); })
      .def_prop_ro(
          "results",
          [](const Compiled &it) { return typesOf(it.program.results); })
      .def_prop_ro("alternative",
                   [](const Compiled &it) { return it.program.alternative; })
      .def_ro("is_partly_tuned", &Compiled::isPartlyTuned)
      .def("rename", [](Compiled &it, const std::string &name) {
        it.program.name = name;
      });

  nb::class_<Source>(module, "Source")
      .def(
          "__init__",
          [](Source *self, const nb::bytes &graph, const std::string &name,
             const std::string &function) {
            new (self) Source{contentsOf(graph), name, function};
          },
          nb::keep_alive<1, 2>())
      .def(
          "declared",
          [](const Source &self, const Messages &messages) {
            return self.declared(messages.sink());
          },
          WithoutGil())
      .def(
          "compile",
          [](const Source &self, const Weights &weights,
             const std::vector<Shape> &shapes, SharedDevice &shared, bool tunes,
             const Messages &messages) {
            return self.compile(weights, shapes, shared, tunes,
                                messages.sink());
          },
          WithoutGil());
}

static void bindFiles(nb::module_ &module) {
  using Programs = std::vector<const Compiled *>;
  static constexpr auto wrap = [](const Program &it) { return Compiled{it}; };
  static constexpr auto unwrap = [](const Compiled *it) { return it->program; };

  module.def(
      "checksum", [](const Input &array) { return checksumOf(bytesOf(array)); },
      WithoutGil());
  module.def(
      "file_checksum",
      [](const Path &path) { return checksumOf(holdWeights(path).bytes); },
      WithoutGil());
  module.def("cache_folder", [] {
    Path folder = cacheFolder();
    return folder.empty() ? std::nullopt : std::optional(folder);
  });
  module.def("needs_cuda", [](const Programs &programs) {
    return needsCuda(mapped(programs, unwrap));
  });
  module.def("best_alternative", [](const Programs &programs,
                                    const SharedDevice &shared) {
    return bestAlternative(mapped(programs, unwrap), shared.device->target());
  });
  module.def("is_program", [](const nb::bytes &head) {
    return isProgramFile({head.c_str(), head.size()});
  });
  module.def(
      "read_file",
      [](const Path &path, const Weights *outside) {
        return mapped(readFile(path, outside), wrap);
      },
      "path"_a, "outside"_a.none(), WithoutGil());
  module.def(
      "write_file",
      [](const Path &path, const Programs &programs) {
        std::vector<Program> shipped = mapped(programs, unwrap);
        std::ranges::for_each(shipped, stripDirectories);
        writeFile(path, shipped, {});
      },
      WithoutGil());
  module.def(
      "write_without_weights",
      [](const Path &path, const Compiled &it) {
        writeFile(path, {&it.program, 1}, it.weights);
      },
      WithoutGil());
  module.def("read_bytes", [](const nb::bytes &contents) {
    auto copy =
        std::make_shared<std::string>(contents.c_str(), contents.size());
    return mapped(readPrograms({*copy, copy}), wrap);
  });
  module.def("write_bytes", [](const Programs &programs) {
    std::string contents;
    writePrograms(mapped(programs, unwrap), [&](Bytes bytes) {
      contents.append(bytes.data(), bytes.size());
    });
    return nb::bytes(contents.data(), contents.size());
  });
}

static void bindDevice(nb::module_ &module) {
  nb::class_<SharedDevice>(module, "Device")
      .def_prop_ro("id",
                   [](const SharedDevice &it) { return it.device->info().id; })
      .def_prop_ro(
          "target",
          [](const SharedDevice &it) {
            return llvm::formatv("{0}", toJSON(it.device->target())).str();
          })
      .def_prop_ro("tuning_steps",
                   [](const SharedDevice &it) {
                     return std::pair(it.tuningStepsDone.load(),
                                      it.tuningStepsInAll.load());
                   })
      .def_prop_ro("kernels", [](const SharedDevice &it) {
        return std::pair(it.kernelsDone.load(), it.kernelsInAll.load());
      });
  module.def(
      "open_device",
      [](const std::string &name, bool validate) {
        return SharedDevice::open(name, validate, pollSignals);
      },
      "name"_a, "validate"_a = false, WithoutGil());

  nb::class_<DeviceBuffer>(module, "Memory")
      .def_prop_ro("address", &DeviceBuffer::address);
}

static void bindSession(nb::module_ &module) {
  using Addresses = std::vector<uint64_t>;
  nb::class_<Session::Readback>(module, "Readback")
      .def_ro("ticket", &Session::Readback::ticket);
  nb::class_<Session>(module, "Session")
      .def("__init__",
           [](Session *self, SharedDevice &device) {
             Unlocked unlocked;
             new (self) Session(device.shared_from_this());
           })
      .def(
          "add",
          [](Session &self, const Compiled &it) {
            return self.add(it.program);
          },
          WithoutGil())
      .def(
          "run",
          [](Session &self, size_t function,
             const std::vector<Input> &arguments,
             const std::vector<Output> &results) {
            self.run(function, mapped(arguments, bytesOf),
                     mapped(results, roomOf));
          },
          "function"_a, "arguments"_a, "results"_a.noconvert(), WithoutGil())
      .def(
          "queue",
          [](Session &self, size_t function, const Addresses &arguments,
             const Addresses &results, uint64_t stream) {
            self.queue(function, arguments, results, stream);
          },
          WithoutGil())
      .def("wait", &Session::wait, WithoutGil())
      .def("allocate", &Session::allocate, WithoutGil())
      .def(
          "profile",
          [](Session &self, size_t function,
             const std::vector<Input> &arguments) {
            return self.profile(function, mapped(arguments, bytesOf));
          },
          WithoutGil())
      .def("device_bytes", &Session::deviceBytes, WithoutGil())
      .def("variables", &Session::variables, WithoutGil())
      .def(
          "read",
          [](Session &self, const std::string &variable, const Output &to) {
            self.read(variable, roomOf(to));
          },
          "variable"_a, "bits"_a.noconvert(), WithoutGil())
      .def(
          "write",
          [](Session &self, const std::string &variable, const Input &from) {
            self.write(variable, bytesOf(from));
          },
          WithoutGil())
      .def("reset", &Session::reset, WithoutGil())
      .def("make_readback", &Session::makeReadback, WithoutGil())
      .def("start_read", &Session::startRead, WithoutGil())
      .def(
          "finish_read",
          [](Session &self, const Session::Readback &readback,
             const Output &to) { self.finishRead(readback, roomOf(to)); },
          "readback"_a, "bits"_a.noconvert(), WithoutGil());
}

NB_MODULE(_native, module) {
  // Libraries such as PyTorch keep models until the process ends.
  nb::set_leak_warnings(false);
  translateFaults();
  module.attr("__version__") = TOSAGPU_VERSION;
  bindDescriptions(module);
  bindDevice(module);
  bindCompiler(module);
  bindFiles(module);
  bindSession(module);
  bindDlpack(module);
}
