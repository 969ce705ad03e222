//===- Progress.cpp - A line on the terminal during a long wait -----------===//

#include "Progress.h"

#include "llvm/Support/FormatVariadic.h"

using namespace tosagpu;

void ProgressLine::operator()(size_t done, size_t total) {
  auto now = std::chrono::steady_clock::now();
  if (done == 0)
    start = now;
  if (done < total && now - start >= delay) {
    std::string line = llvm::formatv("{0}: {1} of {2}", activity, done, total);
    width = line.size();
    os << "\r" + line;
  } else if (width) {
    os << "\r" + std::string(std::exchange(width, 0), ' ') + "\r";
  }
}
