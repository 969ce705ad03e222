//===- WriteVariants.cpp - Every variant, for a driver to compile ---------===//
//
// Writes a program with a dispatch of each variant that selection could take
// for a target. It is only to be compiled: its constants and its buffers make
// no sense.
//
//===----------------------------------------------------------------------===//

#include "Launch/Chooser.h"
#include "Program/ProgramFile.h"
#include "Support/Failure.h"
#include "Support/TargetFile.h"
#include "Support/Tool.h"
#include "Variants.h"

using namespace tosagpu;

static bool unrollsALoop(const ir::Region &region) {
  return llvm::any_of(region.instructions, [](const ir::Instruction &inst) {
    return (inst.opcode == ir::Opcode::For &&
            ir::Unroll(inst.detail) == ir::Unroll::Yes) ||
           unrollsALoop(inst.body);
  });
}

static llvm::Error writeVariants(llvm::ArrayRef<const char *> arguments) {
  if (arguments.size() != 2)
    return fail(FailureKind::BadInput, "usage: WriteVariants TARGET > F.tgp");
  llvm::Expected<Target> target = loadTarget(arguments[1]);
  if (!target)
    return target.takeError();
  std::vector<KernelKey> keys;
  appendVariants(keys, {target->features},
                 static_cast<KernelKey::Family *>(nullptr));

  constexpr uint32_t kBytes = 4;
  Program program{
      .name = "variants", .buffers = {{.bytes = kBytes}}, .arenaBytes = kBytes};
  for (const KernelKey &key : keys) {
    ir::Kernel kernel = key.build();
    if (checkKernel(requirementsOf(kernel), *target) ||
        excessRegisters(kernel, *target))
      continue;
    // With small constants a driver folds much of a kernel away, and with large
    // ones it unrolls for hours.
    uint32_t constant = unrollsALoop(kernel.body) ? 3 : 96;
    program.dispatches.push_back(
        {.kernel = static_cast<uint32_t>(program.kernels.size()),
         .constants = std::vector(kernel.constantCount, constant),
         .buffers = std::vector(kernel.buffers.total(), 0u)});
    program.kernels.push_back(key.assemble());
  }
  writePrograms({&program, 1}, [](Bytes bytes) {
    llvm::outs().write(bytes.data(), bytes.size());
  });
  return llvm::Error::success();
}

int main(int argc, const char **argv) {
  return runTool(argc, argv, writeVariants);
}
