//===- tosagpu-opt.cpp - mlir-opt with tosa-gpu built in ------------------===//

#include "Base/FileFormat.h"
#include "Import/Bounds.h"
#include "Support/Failure.h"
#include "Support/MapFile.h"
#include "Support/StagedFiles.h"
#include "Support/TargetFile.h"
#include "Support/Tool.h"
#include "tosagpu/Registration.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace tosagpu;

/// `--help-hidden` still shows all that mlir-opt has.
static void hideGeneralOptions() {
  for (auto &[name, option] : llvm::cl::getRegisteredOptions())
    if (!name.starts_with("tosa") && !name.starts_with("help") &&
        !llvm::is_contained({"o", "pass-pipeline", "emit-bytecode",
                             "mlir-print-debuginfo", "mlir-print-ir-after-all",
                             "version"},
                            name))
      option->setHiddenFlag(llvm::cl::Hidden);
}

/// MLIR's parser recurses as deep as the text nests.
static llvm::Error checkText(llvm::MemoryBufferRef file) {
  if (mlir::isBytecode(file))
    return llvm::Error::success();
  if (llvm::Error error = refuseKnownFormat(file.getBuffer(), FileRole::Graph))
    return atPlace(file.getBufferIdentifier(), std::move(error));
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(file), {});
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  mlir::SourceMgrDiagnosticHandler printer(sources, &context);
  Findings findings;
  checkTextBounds(sources, context, findings);
  return findings.summary();
}

/// MLIR's own driver deletes an earlier output when a pass fails. Passes give
/// their own diagnostics, so their failure is only stored in `result`.
static llvm::Error optimise(llvm::ArrayRef<const char *> arguments,
                            mlir::LogicalResult &result) {
  mlir::DialectRegistry registry;
  registerDialects(registry);
  registerPasses();
  std::string overview =
      mlir::registerCLIOptions("Lowers TOSA to GPU kernels\n", registry);
  hideGeneralOptions();
  setVersion("tosagpu-opt");
  auto [input, output] = mlir::parseCLIOptions(
      arguments.size(), const_cast<char **>(arguments.data()), overview);
  auto config = mlir::MlirOptMainConfig::createFromCLOptions();

  FileOrError file = config.shouldShowDialects() || config.shouldListPasses()
                         ? llvm::MemoryBuffer::getMemBuffer("")
                         : mapFileOrStdin(input, /*terminated=*/true);
  if (!file)
    return file.takeError();
  if (llvm::Error error = checkText(**file))
    return error;
  if (llvm::Error error = StagedFiles::checkDestinations(output))
    return error;
  StagedFiles files;
  if (llvm::Error error = files.add(output, [&](llvm::raw_ostream &os) {
        result = mlir::MlirOptMain(os, std::move(*file), registry, config);
      }))
    return error;
  return succeeded(result) ? files.commit() : llvm::Error::success();
}

int main(int argc, const char **argv) {
  mlir::LogicalResult result = mlir::success();
  int status = runTool(argc, argv, [&](llvm::ArrayRef<const char *> arguments) {
    return optimise(arguments, result);
  });
  // As mlir-opt, it exits with 1 whatever went wrong.
  return status != 0 || failed(result);
}
