//===- Trace.cpp - A profile for Perfetto ---------------------------------===//

#include "Trace.h"

using namespace tosagpu;
namespace json = llvm::json;

static void writeName(json::OStream &out, llvm::StringRef event,
                      llvm::StringRef name) {
  out.value(
      json::Object{{"name", event},
                   {"ph", "M"},
                   {"pid", 1},
                   {"tid", 1},
                   {"args", json::Object{{"name", json::fixUTF8(name)}}}});
}

static void writeSlices(json::OStream &out, const Report &report) {
  const Program &program = report.program();
  // In whole nanoseconds, so that a reader who rounds sees no overlap.
  std::chrono::nanoseconds start{};
  for (size_t index = program.setupCount; index < program.dispatches.size();
       ++index) {
    auto time = std::chrono::round<std::chrono::nanoseconds>(
        (*report.profile)[index].total);
    uint32_t kernel = program.dispatches[index].kernel;
    out.object([&] {
      out.attribute("name", json::fixUTF8(program.kernels[kernel].key));
      out.attribute("ph", "X");
      out.attribute("pid", 1);
      out.attribute("tid", 1);
      out.attribute("ts", Microseconds(start).count());
      out.attribute("dur", Microseconds(time).count());
      out.attributeObject("args",
                          [&] { writeDispatch(out, report, program, index); });
    });
    start += time;
  }
}

void tosagpu::writeTrace(llvm::raw_ostream &os, const Report &report) {
  json::OStream out(os);
  out.object([&] {
    out.attributeArray("traceEvents", [&] {
      writeName(out, "process_name", report.device.target.name);
      writeName(out, "thread_name", report.program().name);
      writeSlices(out, report);
    });
  });
  os << "\n";
}
