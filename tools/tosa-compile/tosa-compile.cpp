//===- tosa-compile.cpp - Compiles a TOSA graph to a .tgp file ------------===//

#include "Compiler/Compiler.h"
#include "KernelIR/IR.h"
#include "Kernels/KernelKey.h"
#include "Launch/Chooser.h"
#include "Launch/TuningRecord.h"
#include "Program/Limits.h"
#include "Program/ModulePlan.h"
#include "Report.h"
#include "Spirv/Spirv.h"
#include "Support/Failure.h"
#include "Support/StagedFiles.h"
#include "Support/TargetFile.h"
#include "Support/Tool.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <filesystem>

using namespace tosagpu;
namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

static constexpr const char *kOverview =
    R"(compiles a TOSA graph, without a device

  tosa-compile model.mlir -o model.tgp

  tosa-run and libtosagpu_runtime run the result. Exits with 2 for a wrong graph
  or command line, 3 for what is valid but unsupported, and 4 if the system fails.
)";

namespace {

struct Flags {
  cl::OptionCategory category{"tosa-compile options"};
  cl::cat ours{category};

  cl::opt<std::string> file{cl::Positional, ours, cl::desc("FILE")};
  cl::opt<std::string> output{
      "o", ours, cl::value_desc("F.tgp"),
      cl::desc("The file to write, or - for standard output")};
  cl::list<std::string> functions{
      "function", ours, cl::value_desc("NAME"),
      cl::desc(
          "A function to compile (default: main, or the only public one);\n"
          "may be repeated, also for more shapes of the same one")};
  cl::list<std::string> shapes{
      "shape", ours, cl::value_desc("8x3x224x224"),
      cl::desc("One for each argument that has dynamic dimensions, function\n"
               "by function")};
  cl::list<std::string> weights{
      "weights", ours, cl::value_desc("F.safetensors"),
      cl::desc("Supplies the weights that the graph only names: a file, an\n"
               "index.json of shards, or a folder; may be repeated")};
  cl::opt<bool> externalWeights{
      "external-weights", ours,
      cl::desc("Leave the weights in their files, and store only their paths")};
  std::string targetHelp =
      kTargetHelp.str() +
      "\n(default: baseline); may be repeated, and loading takes the best";
  cl::list<std::string> targets{"target", ours, cl::value_desc("T"),
                                cl::desc(targetHelp)};
  cl::opt<bool> noFusion{"no-fusion", ours,
                         cl::desc("Give each operation kernels of its own")};
  cl::opt<std::string> tuning{
      "tuning", ours, cl::value_desc("F.json"),
      cl::desc("Choose the winners in a file that tosa-run --tune wrote")};
  cl::opt<std::string> prefer{
      "prefer", ours, cl::Hidden, cl::value_desc("REGEX"),
      cl::desc("Choose a candidate with such a key, where there is one")};
  cl::opt<std::string> kernelFolder{
      "dump-kernels", ours, cl::value_desc("DIR"),
      cl::desc("Also write each kernel to DIR, as a .spv or .ptx file,\n"
               "and its kernel IR as a .kir file")};
  cl::opt<std::string> report{
      "report", ours, cl::value_desc("F.json"),
      cl::desc("Also write the program's dispatches and memory as JSON")};

  std::vector<std::string> destinations() const {
    std::vector<std::string> paths{output};
    if (report.getNumOccurrences())
      paths.push_back(report);
    return paths;
  }
};

} // namespace

static Error checkFlags(const Flags &flags) {
  if (flags.file.empty())
    return fail(FailureKind::BadInput, "no FILE to compile; see --help");
  if (flags.output.empty())
    return fail(FailureKind::BadInput, "no file to write; pass -o F.tgp");
  if (isStandardOutput(flags.output) && isStandardOutput(flags.report))
    return fail(FailureKind::BadInput,
                "the program and the report cannot both go to standard output");
  if (flags.output == "-" && llvm::outs().is_displayed())
    return fail(FailureKind::BadInput, "a program is not text; pass -o F.tgp");
  if (flags.externalWeights && isStandardOutput(flags.output))
    return fail(FailureKind::BadInput,
                "--external-weights stores paths from the program's folder, so "
                "-o must name a file");
  if (flags.kernelFolder.getNumOccurrences() &&
      (flags.kernelFolder.empty() || (fs::exists(flags.kernelFolder) &&
                                      !fs::is_directory(flags.kernelFolder))))
    return fail(FailureKind::BadInput,
                "--dump-kernels needs a folder, but got '{0}'",
                flags.kernelFolder.getValue());
  std::vector<std::string> sources{flags.file, flags.tuning};
  llvm::append_range(sources, flags.targets);
  return StagedFiles::checkDestinations(flags.destinations(), sources);
}

static Expected<Shape> parseShape(StringRef text) {
  Shape shape;
  if (text.empty())
    return shape;
  for (StringRef digits : llvm::split(text, 'x'))
    if (digits.getAsInteger(10, shape.emplace_back()) || shape.back() < 0)
      return fail(FailureKind::BadInput,
                  "expected a --shape like 8x3x224x224, but got '{0}'", text);
  return shape;
}

static Expected<Model> loadModel(const Flags &flags) {
  size_t used = 0;
  auto nextShape = [&](size_t) -> Expected<Shape> {
    if (used == flags.shapes.size())
      return fail(FailureKind::BadInput, "there is no --shape for it");
    return parseShape(flags.shapes[used++]);
  };
  Expected<Model> model = Model::loadForTool(
      flags.file, {{flags.functions.begin(), flags.functions.end()},
                   {flags.weights.begin(), flags.weights.end()},
                   nextShape});
  if (model && used != flags.shapes.size())
    return fail(FailureKind::BadInput,
                "expected {0} --shape, one for each argument with dynamic "
                "dimensions, but got {1}",
                used, flags.shapes.size());
  return model;
}

/// Names each file from the folder of `output`, so that they can move together.
/// A link among the files stays one, as a hub's cache makes them.
static std::vector<WeightFile> namedFrom(StringRef output,
                                         std::vector<WeightFile> files) {
  namespace stdfs = std::filesystem;
  auto real = [](const stdfs::path &path) {
    std::error_code ignored;
    return stdfs::weakly_canonical(stdfs::absolute(path, ignored), ignored);
  };
  stdfs::path folder = real(output.str()).parent_path();
  for (WeightFile &file : files) {
    stdfs::path path = "." / stdfs::path(file.name);
    file.name =
        (real(path.parent_path()) / path.filename()).lexically_relative(folder);
  }
  return files;
}

/// Rebuilds the IR of `kernel` from its key. In a stored program the key is
/// only a label, and may mean other code in this release, or nothing.
static Expected<ir::Kernel> rebuildIR(const KernelBinary &kernel,
                                      bool wasStored) {
  auto refuse = [](const char *reason) {
    return fail(FailureKind::Unsupported, "{0}", reason);
  };
  std::optional<KernelKey> key =
      llvm::expectedToOptional(KernelKey::parse(kernel.key));
  if (!key)
    return refuse("this release does not know its key");
  if (!wasStored)
    return key->build();
  // PTX depends on constants that a stored program no longer lists.
  if (kernel.requirements.features.isPtx() || key->features.isPtx())
    return refuse("stored PTX cannot be checked against its key");
  ir::Kernel code = key->build();
  if (writeSpirv(code) != kernel.spirv)
    return refuse("its key gives other code in this release");
  return code;
}

/// Adds the paths of the .kir files that cannot be written to `withoutIR`.
static Error addKernels(StagedFiles &files, llvm::ArrayRef<Program> programs,
                        StringRef folder, bool wasStored,
                        std::vector<std::string> &withoutIR) {
  std::vector<const KernelBinary *> kernels;
  for (const Program &program : programs)
    llvm::append_range(kernels, llvm::make_pointer_range(program.kernels));
  for (auto [index, kernel] :
       llvm::enumerate(llvm::make_pointee_range(kernels))) {
    std::string stem =
        llvm::formatv("{0}/{1}_{2}", folder, index, familyOf(kernel));
    std::string path =
        stem + (kernel.requirements.features.isPtx() ? ".ptx" : ".spv");
    if (Error error =
            files.add(path, [code = codeOf(kernel)](llvm::raw_ostream &os) {
              os << code;
            }))
      return error;

    Expected<ir::Kernel> code = rebuildIR(kernel, wasStored);
    if (!code) {
      printNote(path + " gets no .kir file: " + toString(code.takeError()));
      withoutIR.push_back(stem + ".kir");
      continue;
    }
    auto print = [code = std::move(*code), key = kernel.key](
                     llvm::raw_ostream &os) { ir::print(os, code, key); };
    if (Error error = files.add(stem + ".kir", std::move(print)))
      return error;
  }
  return Error::success();
}

static Error writeOutputs(const Report &report, const Flags &flags,
                          llvm::ArrayRef<WeightFile> outside, bool wasStored) {
  StringRef folder = flags.kernelFolder;
  bool isNew = !folder.empty() && !fs::exists(folder);
  if (std::error_code error =
          isNew ? fs::create_directories(folder) : std::error_code())
    return fail(FailureKind::System, "cannot create {0}: {1}", folder,
                error.message());
  llvm::scope_exit removeFolder([&] {
    if (isNew)
      llvm::consumeError(llvm::errorCodeToError(fs::remove(folder)));
  });

  StagedFiles files;
  if (Error error = files.add(flags.output, [&](llvm::raw_ostream &os) {
        auto write = [&](Bytes bytes) { os.write(bytes.data(), bytes.size()); };
        writePrograms(report.programs, write, outside);
      }))
    return error;
  if (!flags.report.empty())
    if (Error error = files.add(flags.report, [&](llvm::raw_ostream &os) {
          writeJSON(os, report);
        }))
      return error;
  std::vector<std::string> withoutIR;
  if (!folder.empty())
    if (Error error =
            addKernels(files, report.programs, folder, wasStored, withoutIR))
      return error;
  if (Error error = files.commit())
    return error;
  removeFolder.release();
  // A .kir file from an earlier dump would pass for that of the new code.
  for (const std::string &path : withoutIR)
    std::ignore = fs::remove(path);
  return Error::success();
}

static Expected<Tuner> tunerFor(const Flags &flags, const Target &target) {
  if (!flags.tuning.getNumOccurrences())
    return preferKeys(flags.prefer);
  TuningRecord record(target);
  if (Error error = record.read(flags.tuning, printNote))
    return error;
  return record.tuner();
}

static Expected<std::vector<Target>> loadTargets(const Flags &flags) {
  std::vector<Target> targets;
  for (const std::string &name : flags.targets) {
    Expected<Target> target = loadTarget(name);
    if (!target)
      return target.takeError();
    if (!llvm::is_contained(targets, *target))
      targets.push_back(*target);
  }
  return targets.empty() ? std::vector{Target()} : targets;
}

static Expected<std::vector<Program>>
compileForEach(Model model, llvm::ArrayRef<Target> targets,
               const Flags &flags) {
  bool wasStored = model.isLowered();
  if (wasStored && targets.size() > 1)
    return fail(
        FailureKind::BadInput,
        "{0}: its kernels are already chosen, so it takes one --target at most",
        flags.file.getValue());
  if (flags.targets.empty() && !model.storedPrograms().empty())
    return model.storedPrograms().vec();
  std::vector<Program> all;
  for (auto [index, target] : llvm::enumerate(targets)) {
    Expected<Tuner> tuner = tunerFor(flags, target);
    if (!tuner)
      return tuner.takeError();
    // NOLINTBEGIN(bugprone-use-after-move): only a single target moves it.
    Expected<std::vector<Program>> programs =
        targets.size() == 1
            ? std::move(model).compile(target, !flags.noFusion, *tuner)
            : model.compile(target, !flags.noFusion, *tuner);
    // NOLINTEND(bugprone-use-after-move)
    if (!programs)
      return programs.takeError();
    for (Program &program : *programs) {
      // A lowered module was made for some target, which need not be the
      // default.
      if (!wasStored || !flags.targets.empty())
        checkProgram(program, target);
      program.alternative = index;
      program.maxRegisters = targets.size() > 1 ? target.maxRegisters : 0;
      all.push_back(std::move(program));
    }
  }
  return all;
}

static Error compile(llvm::ArrayRef<const char *> arguments) {
  static Flags flags;
  if (Error error =
          parseFlags("tosa-compile", arguments, flags.category, kOverview))
    return error;
  if (Error error = checkFlags(flags))
    return error;
  Expected<std::vector<Target>> targets = loadTargets(flags);
  if (!targets)
    return targets.takeError();
  Expected<Model> model = loadModel(flags);
  if (!model)
    return model.takeError();
  std::vector<std::string> weightPaths;
  for (const WeightFile &file : model->weightFiles())
    weightPaths.push_back(file.name);
  if (Error error =
          StagedFiles::checkDestinations(flags.destinations(), weightPaths))
    return error;
  std::vector<WeightFile> outside;
  if (flags.externalWeights) {
    outside = namedFrom(flags.output, model->weightFiles());
    if (outside.empty())
      return fail(FailureKind::BadInput, "--external-weights needs --weights");
    for (StringRef path : weightPaths)
      if (!fs::is_regular_file(path))
        return fail(FailureKind::BadInput,
                    "--external-weights needs files that can be read again, "
                    "but {0} is none",
                    path);
  }

  bool wasStored = model->isLowered();
  const Target &first = targets->front();
  Report report{.device = {.target = first}};
  if (Error error = compileForEach(std::move(*model), *targets, flags)
                        .moveInto(report.programs))
    return error;
  std::ranges::for_each(report.programs, stripDirectories);
  const std::string &stored = report.program().target;
  report.target = stored.empty() ? first.name : stored;
  if (!flags.report.empty()) {
    std::vector<Program> loaded = report.programs;
    std::erase_if(loaded, std::mem_fn(&Program::alternative));
    ModulePlan plan(first.maxAllocationBytes);
    plan.add(loaded);
    report.deviceBytes = plan.deviceBytes();
  }
  return writeOutputs(report, flags, outside, wasStored);
}

int main(int argc, const char **argv) { return runTool(argc, argv, compile); }
