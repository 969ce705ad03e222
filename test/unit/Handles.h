//===- Handles.h - The C interface, in tests --------------------*- C++ -*-===//

#ifndef TOSAGPU_TEST_UNIT_HANDLES_H
#define TOSAGPU_TEST_UNIT_HANDLES_H

#include "Outcomes.h"
#include "Programs.h"
#include "tosagpu/Runtime.h"

namespace tosagpu::test {

inline std::string outcome(const TosaGpuError *error) {
  std::string text =
      error ? "exit " + std::to_string(error->kind) + ": " + error->message
            : "ok";
  tosaGpuErrorFree(error);
  return text;
}

inline auto refused(const std::string &fragment) {
  return failsWith(FailureKind::BadInput, fragment);
}

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

inline Owned<TosaGpuDevice> openBest(const char *name = nullptr) {
  TosaGpuDevice *device = nullptr;
  EXPECT_EQ(outcome(tosaGpuDeviceOpen(name, &device)), "ok");
  return {device, tosaGpuDeviceFree};
}

template <typename Programs>
Owned<TosaGpuProgram> load(TosaGpuDevice *device, const Programs &from) {
  // At an odd address, and gone before the first run.
  std::string file = "?" + fileOf(from);
  TosaGpuProgram *program = nullptr;
  EXPECT_EQ(outcome(tosaGpuProgramLoadMemory(device, &file[1], file.size() - 1,
                                             &program)),
            "ok");
  return {program, tosaGpuProgramFree};
}

inline Owned<TosaGpuBuffer> upload(TosaGpuDevice *device, const Words &words) {
  TosaGpuBuffer *buffer = nullptr;
  EXPECT_EQ(outcome(tosaGpuBufferCreate(device, 4 * words.size(), &buffer)),
            "ok");
  EXPECT_EQ(
      outcome(tosaGpuBufferWrite(buffer, 0, words.data(), 4 * words.size())),
      "ok");
  return {buffer, tosaGpuBufferFree};
}

inline Words download(const Owned<TosaGpuBuffer> &buffer, size_t count) {
  Words words(count);
  EXPECT_EQ(
      outcome(tosaGpuBufferRead(buffer.get(), 0, words.data(), 4 * count)),
      "ok");
  return words;
}

inline std::string run(const Owned<TosaGpuProgram> &program,
                       const std::vector<TosaGpuBuffer *> &arguments,
                       const std::vector<TosaGpuBuffer *> &results) {
  return outcome(tosaGpuProgramRun(program.get(), arguments.data(),
                                   arguments.size(), results.data(),
                                   results.size()));
}

} // namespace tosagpu::test

#endif // TOSAGPU_TEST_UNIT_HANDLES_H
