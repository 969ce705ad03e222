//===- Report.cpp - What ran, where and how fast --------------------------===//

#include "Report.h"

#include "Runtime/Submissions.h"
#include "Support/TargetFile.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatAdapters.h"
#include "llvm/Support/FormatVariadic.h"

using namespace tosagpu;
namespace json = llvm::json;
using llvm::formatv;

/// The rate per microsecond, divided by `scale`, of `things` done in each
/// execution. Zero if a coarse clock saw no time pass.
static double rate(uint64_t things, DispatchTime time, double scale) {
  double all =
      static_cast<double>(things) * static_cast<double>(time.executions);
  return time.total.count() > 0 ? all / time.total.count() / scale : 0;
}

static double gigabytesPerSecond(const Dispatch &dispatch, DispatchTime time) {
  return rate(dispatch.bytesMoved, time, 1e3);
}

static double teraflopsPerSecond(const Dispatch &dispatch, DispatchTime time) {
  return rate(dispatch.flops, time, 1e6);
}

namespace {

/// The dispatches that share a location.
struct SourceOperation {
  Microseconds time{};
  unsigned dispatches = 0;
};

} // namespace

/// The source operations with their locations, the slowest first.
static auto sourceOperations(const Report &report) {
  llvm::MapVector<llvm::StringRef, SourceOperation> sums;
  for (auto [dispatch, time] : llvm::drop_begin(
           llvm::zip_equal(report.program().dispatches, *report.profile),
           report.program().setupCount)) {
    SourceOperation &sum = sums[dispatch.location];
    sum.time += time.total;
    ++sum.dispatches;
  }
  auto operations = sums.takeVector();
  llvm::sort(operations, [](const auto &first, const auto &second) {
    return std::pair(-first.second.time, first.first) <
           std::pair(-second.second.time, second.first);
  });
  return operations;
}

static double share(Microseconds part, Microseconds total) {
  return total.count() > 0 ? part / total : 0;
}

void tosagpu::printProfile(llvm::raw_ostream &os, const Report &report) {
  const Program &program = report.program();
  llvm::ArrayRef<DispatchTime> times = *report.profile;
  size_t width = llvm::StringRef("location").size();
  for (const Dispatch &dispatch : program.dispatches)
    width = std::max(width, dispatch.location.size());
  Microseconds total{};
  for (DispatchTime time : times)
    total += time.total;

  os << formatv("{0,11} {1,6} {2,9} {3,8}  {4}  key\n", "time (us)", "share",
                "GB/s", "TFLOP/s", llvm::left_justify("location", width));
  for (auto [dispatch, time] : llvm::drop_begin(
           llvm::zip_equal(program.dispatches, times), program.setupCount))
    os << formatv(
        "{0,11:F1} {1,6:P1} {2,9:F1} {3,8:F3}  {4}  {5}{6}\n",
        time.total.count(), share(time.total, total),
        gigabytesPerSecond(dispatch, time), teraflopsPerSecond(dispatch, time),
        llvm::left_justify(dispatch.location, width),
        program.kernels[dispatch.kernel].key,
        time.executions == 1 ? ""
                             : formatv(" ({0} times)", time.executions).str());
  os << formatv("{0,11:F1} in all, with no overlap between dispatches\n",
                total.count());

  os << formatv("\n{0,11} {1,6} {2,10}  source operation\n", "time (us)",
                "share", "dispatches");
  for (auto [location, sum] : sourceOperations(report))
    os << formatv("{0,11:F1} {1,6:P1} {2,10}  {3}\n", sum.time.count(),
                  share(sum.time, total), sum.dispatches, location);
}

void tosagpu::printBenchmark(llvm::raw_ostream &os, const Benchmark &times) {
  os << formatv("device time: {0:F1} us (median of {1} runs; {2:F1} to "
                "{3:F1})\nwall time:   {4:F1} us (with submitting and "
                "waiting)\n",
                times.median.count(), times.runs, times.fastest.count(),
                times.slowest.count(), times.wall.count());
}

/// JSON must be UTF-8, which paths and drivers' names need not be.
static std::string text(llvm::StringRef bytes) { return json::fixUTF8(bytes); }

void tosagpu::writeDispatch(json::OStream &out, const Report &report,
                            const Program &program, size_t index) {
  const Dispatch &dispatch = program.dispatches[index];
  out.attribute("key", text(program.kernels[dispatch.kernel].key));
  out.attribute("location", text(dispatch.location));
  out.attribute("grid", json::Array(dispatch.grid));
  out.attribute("barrier", dispatch.barrierBefore);
  out.attribute("bytes", dispatch.bytesMoved);
  out.attribute("flops", dispatch.flops);
  if (!report.profile)
    return;
  DispatchTime time = (*report.profile)[index];
  out.attribute("time_us", time.total.count());
  out.attribute("executions", time.executions);
  out.attribute("gb_per_s", gigabytesPerSecond(dispatch, time));
  out.attribute("tflop_per_s", teraflopsPerSecond(dispatch, time));
}

static void writePorts(json::OStream &out, llvm::StringRef key,
                       llvm::ArrayRef<Port> ports) {
  json::Array list;
  for (const Port &port : ports) {
    json::Object described{{"name", text(port.name)},
                           {"type", port.typeName()},
                           {"shape", json::Array(port.spec.shape)}};
    const auto &[scales, zeroPoints, axis] = port.quantization;
    if (!scales.empty()) {
      described["scales"] = json::Array(scales);
      described["zero_points"] = json::Array(zeroPoints);
    }
    if (scales.size() > 1)
      described["quantized_axis"] = axis;
    list.push_back(std::move(described));
  }
  out.attribute(key, std::move(list));
}

static json::Object describe(const Program &program,
                             const PipelineStatistics &pipeline) {
  const Dispatch &dispatch = program.dispatches[pipeline.dispatch];
  json::Object all;
  for (const auto &[name, value] : pipeline.values)
    all[text(name)] = value;
  return json::Object{{"key", text(program.kernels[dispatch.kernel].key)},
                      {"location", text(dispatch.location)},
                      {"registers", pipeline.registers()},
                      {"spills", pipeline.spills()},
                      {"instructions", pipeline.instructions()},
                      {"driver", std::move(all)}};
}

static void writeFunction(json::OStream &out, const Report &report,
                          const Program &program) {
  out.attribute("function", text(program.name));
  writePorts(out, "arguments", program.arguments);
  writePorts(out, "results", program.results);
  writePorts(out, "variables", program.variables);
  out.attribute("submissions",
                llvm::count_if(submissionsOf(program, report.device.target),
                               std::not_fn(isIdle)));
  out.attribute("setup_dispatches", program.setupCount);
  out.attributeArray("dispatches", [&] {
    for (size_t index = program.setupCount; index < program.dispatches.size();
         ++index)
      out.object([&] { writeDispatch(out, report, program, index); });
  });
}

void tosagpu::writeJSON(llvm::raw_ostream &os, const Report &report) {
  json::OStream out(os, /*IndentSize=*/2);
  out.object([&] {
    if (report.hasRun()) {
      out.attribute("device", text(report.device.target.name));
      out.attribute("driver", text(report.device.driver));
    }
    out.attribute("target", text(report.target));
    out.attribute("arena_bytes", std::ranges::max_element(report.programs, {},
                                                          &Program::arenaBytes)
                                     ->arenaBytes);
    out.attribute("device_bytes", report.deviceBytes);
    out.attribute("pipelines", pipelineCount(report.programs));
    if (report.hasRun()) {
      out.attribute("parse_ms", report.parseTime.count() / 1e3);
      out.attribute("compile_ms", report.compileTime.count() / 1e3);
      out.attribute("load_ms", report.loadTime.count() / 1e3);
    }
    if (const std::optional<Benchmark> &times = report.benchmark) {
      out.attribute("median_us", times->median.count());
      out.attribute("min_us", times->fastest.count());
      out.attribute("max_us", times->slowest.count());
      out.attribute("burst_us", times->burst.count());
      out.attribute("wall_us", times->wall.count());
      out.attribute("runs", times->runs);
    }
    writeFunction(out, report, report.program());
    if (report.programs.size() > 1)
      out.attributeArray("functions", [&] {
        for (const Program &program : report.programs)
          out.object([&] {
            out.attribute(
                "target",
                text(program.target.empty() ? report.target : program.target));
            writeFunction(out, report, program);
          });
      });
    if (!report.statistics.empty())
      out.attributeArray("statistics", [&] {
        for (const PipelineStatistics &pipeline : report.statistics)
          out.value(describe(report.program(), pipeline));
      });
    if (report.profile)
      out.attributeArray("operations", [&] {
        for (auto [location, sum] : sourceOperations(report))
          out.value(json::Object{{"location", text(location)},
                                 {"time_us", sum.time.count()},
                                 {"dispatches", sum.dispatches}});
      });
  });
  os << "\n";
}

void tosagpu::writeJSON(llvm::raw_ostream &os,
                        llvm::ArrayRef<DeviceInfo> devices) {
  json::Array list;
  for (const DeviceInfo &device : devices) {
    list.push_back(toJSON(device.target));
    json::Object &description = *list.back().getAsObject();
    description["device"] = device.id;
    description["driver"] = text(device.driver);
  }
  os << formatv("{0:2}\n", json::Value(std::move(list)));
}
