//===- tosagpu-statistics.cpp - Statistics, without the compiler ----------===//
//
// The same as `tosa-run --statistics`, for .tgp files. It needs no LLVM, so it
// can be cross-built for drivers that exist only on Arm.
//
//===----------------------------------------------------------------------===//

#include "Base/Fault.h"
#include "Program/Alternatives.h"
#include "Program/Limits.h"
#include "Program/ProgramFile.h"
#include "Runtime/Device.h"

#include <iostream>

using namespace tosagpu;

static void printStatistics(Device &device, const std::string &path) {
  auto findWeights = [&](const std::string &name) {
    return holdWeights(pathBeside(path, name));
  };
  for (const Program &program :
       bestFor(readPrograms(holdFile(path), findWeights), device.target())) {
    checkProgram(program, device.target());
    std::cout << "file " << path << "\n"
              << statisticsTable(program,
                                 device.backend->statistics(program, {}));
  }
}

int main(int argc, const char **argv) try {
  if (argc < 2)
    throw badInput("usage: tosagpu-statistics F.tgp...");
  std::unique_ptr<Device> device = openDevice("vulkan", {.onlyCompiles = true});
  std::cout << "device " << device->target().name << ", "
            << device->info().driver << "\n";
  for (std::string path : std::span(argv + 1, argc - 1))
    within(path, [&] { printStatistics(*device, path); });
  return 0;
} catch (const Fault &fault) {
  std::cerr << "error: " << fault.what() << "\n";
  return static_cast<int>(fault.kind);
}
