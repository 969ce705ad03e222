//===- Tosa.cpp - Fuzzes the reader of .tosa flatbuffers ------------------===//

#include "Fuzzer.h"
#include "Import/Import.h"
#include "Support/Subprocess.h"

#include "mlir/IR/Diagnostics.h"

using namespace tosagpu;

/// MLIR is built without ASan, so it never unpoisons what its headers poison.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0";
}

static std::unique_ptr<mlir::MLIRContext> makeContext() {
  mlir::DialectRegistry registry;
  registerInputDialects(registry);
  auto context = std::make_unique<mlir::MLIRContext>(
      registry, mlir::MLIRContext::Threading::DISABLED);
  context->printOpOnDiagnostic(false);
  context->getDiagEngine().registerHandler([](mlir::Diagnostic &) {});
  return context;
}

void test::fuzz(llvm::StringRef input) {
  if (!isFlatbuffer(*asFile(input)))
    return;
  // A context is slow to make, and never frees an attribute.
  static std::unique_ptr<mlir::MLIRContext> context;
  static unsigned runs = 0;
  if (runs++ % 1000 == 0)
    context = makeContext();

  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(asFile(input), llvm::SMLoc());
  auto module = readModule(sources, *context, {}, succeedsInSubprocess);
  llvm::consumeError(module ? importModule(**module, [](mlir::ModuleOp) {})
                            : module.takeError());
}
