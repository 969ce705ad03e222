//===- Outcomes.h - Errors and scratch files in tests -----------*- C++ -*-===//

#ifndef TOSAGPU_TEST_UNIT_OUTCOMES_H
#define TOSAGPU_TEST_UNIT_OUTCOMES_H

#include "Support/Catching.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gmock/gmock.h>

namespace tosagpu::test {

/// An Error as text that matchers can read: `ok`, or `exit 2: the message`.
inline std::string outcome(llvm::Error error) {
  std::string text = "ok";
  llvm::handleAllErrors(std::move(error), [&](const Failure &failure) {
    text = llvm::formatv("exit {0}: {1}", static_cast<int>(failure.kind),
                         failure.text);
  });
  return text;
}

template <typename T> std::string outcome(llvm::Expected<T> value) {
  return outcome(value.takeError());
}

/// The same for work that throws.
template <std::invocable Work> std::string outcome(Work work) {
  return outcome(catching([&] { work(); }));
}

inline auto failsWith(FailureKind kind, const std::string &fragment) {
  return testing::AllOf(
      testing::StartsWith("exit " + std::to_string(static_cast<int>(kind))),
      testing::HasSubstr(fragment));
}

/// The value, without which the test cannot go on.
template <typename T> T must(llvm::Expected<T> value) {
  return llvm::ExitOnError("unexpected failure: ")(std::move(value));
}

/// A folder that lasts as long as a test.
class Scratch {
public:
  Scratch() {
    EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("tosagpu-test", folder));
  }
  ~Scratch() { EXPECT_FALSE(llvm::sys::fs::remove_directories(folder)); }

  std::string path(llvm::StringRef name = "") const {
    return (folder + "/" + name).str();
  }

  std::string write(llvm::StringRef name, llvm::StringRef contents) const {
    std::error_code error;
    llvm::raw_fd_ostream(path(name), error) << contents;
    return path(name);
  }

  std::string read(llvm::StringRef name) const {
    auto file = llvm::MemoryBuffer::getFile(path(name));
    return file ? (*file)->getBuffer().str() : "<missing>";
  }

  std::vector<std::string> names() const {
    std::vector<std::string> names;
    std::error_code error;
    for (llvm::sys::fs::directory_iterator entry(folder, error), end;
         entry != end; entry.increment(error))
      names.push_back(entry->path().substr(folder.size() + 1));
    return names;
  }

private:
  llvm::SmallString<128> folder;
};

} // namespace tosagpu::test

#endif // TOSAGPU_TEST_UNIT_OUTCOMES_H
