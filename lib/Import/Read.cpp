//===- Read.cpp - From a file to a verified module ------------------------===//

#include "Import/Bounds.h"
#include "Import/Constants.h"
#include "Import/Import.h"
#include "Import/Scanner.h"
#include "Import/Steps.h"
#include "Import/Versions.h"
#include "Support/MapFile.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/BuryPointer.h"

using namespace mlir;
using namespace tosagpu;

using ModuleOrError = llvm::Expected<OwningOpRef<ModuleOp>>;

/// MLIR's verifier stops at a function's first fault, so TOSA's operators are
/// first verified one by one.
static llvm::Error verifyModule(ModuleOp module, WeightSource weights) {
  Findings findings;
  module.walk([&](Operation *op) {
    if (!op->isRegistered())
      reportOperatorOfOtherVersion(op->getName().getStringRef(), op->getLoc(),
                                   findings);
  });
  supplyWeights(module, weights, findings);
  if (findings.empty())
    resolveConstants(module, findings);
  if (!findings.empty())
    return findings.summary();

  // Verifiers read the constants among their operands, and trust them.
  DenseSet<Operation *> faulty;
  module.walk([&](Operation *op) {
    if (!isFromDialect(op, "tosa") || op->getNumRegions() != 0 ||
        op->mightHaveTrait<OpTrait::IsTerminator>() || !isMemoryEffectFree(op))
      return;
    auto isFaulty = [&](Value operand) {
      return faulty.contains(operand.getDefiningOp());
    };
    bool usesFaulty = llvm::any_of(op->getOperands(), isFaulty);
    bool isValid = !usesFaulty && findings.verify(op);
    if (!isValid && (op->getNumOperands() == 0 || isShapeOperator(op)))
      faulty.insert(op);
  });
  if (findings.empty())
    findings.verify(module);
  return findings.summary();
}

static ModuleOrError readText(const llvm::SourceMgr &sources,
                              MLIRContext &context) {
  Findings findings;
  checkTextBounds(sources, context, findings);
  if (!findings.empty())
    return findings.summary();
  llvm::SourceMgr upgraded;
  upgraded.AddNewSourceBuffer(upgradeSyntax(sources, context, findings),
                              SMLoc());
  if (!findings.empty())
    return findings.summary();

  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(
      upgraded, ParserConfig(&context, /*verifyAfterParse=*/false));
  if (!module)
    return fail(FailureKind::BadInput, "this is not valid MLIR");
  return module;
}

/// The LLVM release in the header of `bytecode`, if MLIR's own tools wrote it.
static std::optional<unsigned> releaseOf(StringRef bytecode) {
  // The producer follows the magic number and a one-byte format version.
  StringRef producer = bytecode.substr(5);
  unsigned release = 0;
  if (!producer.consume_front("MLIR") || producer.consumeInteger(10, release))
    return std::nullopt;
  return release;
}

/// A time limit many times what valid bytecode takes to read. Operations are
/// slow to read but limited in number, so the bulk of a large file is weights.
static std::chrono::microseconds timeoutFor(StringRef bytecode) {
  using namespace std::chrono_literals;
  int64_t bytes = std::ssize(bytecode);
  return 500ms +
         1us * (std::min<int64_t>(bytes, 32 * kMaxOperations) + bytes / 64);
}

static ModuleOrError
readBytecode(const std::shared_ptr<llvm::SourceMgr> &sources, StringRef bytes,
             MLIRContext &context, Trial trial) {
  OwningOpRef<ModuleOp> module;
  auto parse = [&] {
    module = parseSourceFile<ModuleOp>(
        sources, ParserConfig(&context, /*verifyAfterParse=*/false));
  };
  // MLIR's reader trusts the sizes and references that it reads. Damage makes
  // it corrupt the heap, ask for terabytes, or follow a cycle for ever.
  if (!trial || trial(parse, timeoutFor(bytes)))
    parse();
  if (module)
    return module;

  std::optional<unsigned> release = releaseOf(bytes);
  if (!release || *release == LLVM_VERSION_MAJOR)
    return fail(FailureKind::BadInput, "this is not valid MLIR bytecode");
  return fail(FailureKind::Unsupported,
              "this bytecode is from MLIR {0}, and TOSA's bytecode changes "
              "between versions, but tosa-gpu reads that of MLIR {1}; export "
              "the model as text, or convert it with the mlir-opt of MLIR {0}",
              *release, LLVM_VERSION_MAJOR);
}

/// Files that users may try by mistake, of which MLIR's parser would say
/// nothing, or only that it met an unexpected character.
static llvm::Error refuseOtherFormats(StringRef bytes) {
  if (bytes.ltrim().empty())
    return fail(FailureKind::BadInput, "the file is empty");
  if (llvm::Error error = refuseKnownFormat(bytes, FileRole::Graph))
    return error;
  if (bytes.take_front(256).contains('\0'))
    return fail(FailureKind::BadInput,
                "this is neither MLIR text, MLIR bytecode, a TOSA flatbuffer "
                "nor a compiled program");
  return llvm::Error::success();
}

static ModuleOrError
readUnverified(const std::shared_ptr<llvm::SourceMgr> &sources,
               MLIRContext &context, Trial trial) {
  llvm::MemoryBufferRef file = mainFile(*sources);
  if (isBytecode(file))
    return readBytecode(sources, file.getBuffer(), context, trial);
  if (isFlatbuffer(file))
    return readFlatbuffer(file, context);
  if (llvm::Error error = refuseOtherFormats(file.getBuffer()))
    return error;
  return readText(*sources, context);
}

ModuleOrError
tosagpu::readModule(const std::shared_ptr<llvm::SourceMgr> &sources,
                    MLIRContext &context, WeightSource weights, Trial trial) {
  ModuleOrError module = readUnverified(sources, context, trial);
  if (!module)
    return module;
  Findings findings;
  checkModuleBounds(**module, findings);
  if (!findings.empty()) {
    // Destroying it would recurse as deep as it nests.
    llvm::BuryPointer(module->release().getOperation());
    return findings.summary();
  }
  if (llvm::Error error = verifyModule(**module, weights))
    return error;
  return module;
}
