//===- ProgressTest.cpp - Parallel work, and the line that counts it ------===//

#include "../../tools/tosa-run/Progress.h"
#include "Base/Parallel.h"

#include <gmock/gmock.h>

using namespace tosagpu;
using namespace std::chrono_literals;

static std::string shownDuringWork(std::chrono::milliseconds patience) {
  std::string shown;
  llvm::raw_string_ostream os(shown);
  std::vector<int> visits(3);
  forEachInParallel(
      3, [&](size_t index) { ++visits[index]; },
      ProgressLine(os, "creating pipelines", patience));
  EXPECT_THAT(visits, testing::Each(1));
  return shown;
}

TEST(Progress, SaysNothingOfAShortWait) { EXPECT_EQ(shownDuringWork(1h), ""); }

TEST(Progress, CountsInOneLineAndErasesIt) {
  std::string blank(std::strlen("creating pipelines: 0 of 3"), ' ');
  EXPECT_THAT(shownDuringWork(0ms),
              testing::MatchesRegex("(\rcreating pipelines: [0-2] of 3)+\r" +
                                    blank + "\r"));
}
