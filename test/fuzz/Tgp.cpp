//===- Tgp.cpp - Fuzzes the reader of compiled programs -------------------===//

#include "Fuzzer.h"
#include "Program/FileLayout.h"
#include "Program/Limits.h"
#include "Program/ModulePlan.h"
#include "Program/ProgramFile.h"
#include "Runtime/Submissions.h"
#include "Support/Catching.h"

using namespace tosagpu;

/// Any file of weights that a program names is the same as this.
static HeldBytes findWeights(const std::string &) {
  static const std::string weights(4096, 'w');
  return {weights};
}

static void checkHomes(const Program &program, const std::vector<Home> &homes,
                       const ModulePlan &plan) {
  for (auto [buffer, home] : llvm::zip_equal(program.buffers, homes)) {
    if (home.kind == Home::Kind::Arena)
      test::require(buffer.offset + buffer.bytes <= plan.arenaBytes);
    if (home.kind == Home::Kind::Module || home.kind == Home::Kind::Instance)
      test::require(
          home.place.offset + buffer.bytes <=
          (home.kind == Home::Kind::Module ? plan.weights : plan.state)
              .blockBytes[home.place.block]);
  }
  for (const Dispatch &dispatch :
       llvm::drop_begin(program.dispatches, program.setupCount))
    for (auto [operand, buffer] : llvm::enumerate(dispatch.buffers))
      test::require(homes[buffer].kind != Home::Kind::None &&
                    dispatch.offsetOf(operand) < program.buffers[buffer].bytes);
}

static void exercise(llvm::StringRef file) {
  auto read = [](Bytes bytes) {
    return llvm::expectedToStdOptional(
        catching([&] { return readPrograms({bytes}, findWeights); }));
  };
  std::optional<std::vector<Program>> programs = read(file);
  if (!programs)
    return;
  std::string written;
  writePrograms(*programs, [&](Bytes bytes) {
    written.append(bytes.data(), bytes.size());
  });
  test::require(read(written).has_value());

  llvm::consumeError(catching([&] {
    Target target;
    for (const Program &program : *programs) {
      checkProgram(program, target);
      submissionsOf(program, target);
    }
    ModulePlan plan(target.maxAllocationBytes);
    std::vector<std::vector<Home>> all = plan.add(*programs);
    for (auto [program, homes] : llvm::zip_equal(*programs, all))
      checkHomes(program, homes, plan);
  }));
}

void test::fuzz(llvm::StringRef input) {
  exercise(input);
  if (input.size() < tgp::kDescriptionStart)
    return;
  // No mutation would get past the checksum.
  std::vector<char> sealed(input.begin(), input.end());
  auto &header = *reinterpret_cast<tgp::Header *>(&sealed[tgp::kMagic.size()]);
  header.fileBytes = sealed.size();
  header.descriptionChecksum =
      checksumOf(input.substr(tgp::kDescriptionStart, header.descriptionBytes));
  exercise({sealed.data(), sealed.size()});
}
