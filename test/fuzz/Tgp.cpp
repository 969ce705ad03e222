//===- Tgp.cpp - Fuzzes the reader of compiled programs -------------------===//

#include "Fuzzer.h"
#include "Program/FileLayout.h"
#include "Program/Limits.h"
#include "Program/Program.h"
#include "Runtime/Placement.h"
#include "Runtime/Submissions.h"

using namespace tosagpu;

static void exercise(llvm::StringRef file) {
  auto program = llvm::expectedToStdOptional(readProgram(test::asFile(file)));
  if (!program)
    return;
  std::string written;
  llvm::raw_string_ostream os(written);
  writeProgram(os, *program);
  test::require(
      !llvm::errorToBool(readProgram(test::asFile(written)).takeError()));

  Target target;
  if (llvm::errorToBool(checkProgram(*program, target)))
    return;
  splitIntoSubmissions(*program, target);
  Placement placement = placeBuffers(*program, target.maxAllocationBytes);
  for (auto [buffer, place] :
       llvm::zip_equal(program->buffers, placement.places))
    test::require(place.offset + buffer.bytes + kReadSlack <=
                  placement.blockBytes[place.block]);
  for (const Dispatch &dispatch : program->dispatches)
    for (auto [operand, buffer] : llvm::enumerate(dispatch.buffers))
      test::require(dispatch.offsetOf(operand) <
                    program->buffers[buffer].bytes);
}

void test::fuzz(llvm::StringRef input) {
  exercise(input);
  if (input.size() < tgp::kDescriptionStart)
    return;
  // No mutation would get past the checksum.
  std::vector<char> sealed(input.begin(), input.end());
  auto &header = *reinterpret_cast<tgp::Header *>(&sealed[tgp::kMagic.size()]);
  header.fileBytes = sealed.size();
  header.descriptionChecksum = llvm::xxh3_64bits(
      input.substr(tgp::kDescriptionStart, header.descriptionBytes));
  exercise({sealed.data(), sealed.size()});
}
