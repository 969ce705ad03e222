//===- tosa-compile.cpp - Compiles a TOSA graph to a .tgp file ------------===//

#include "Compiler/Compiler.h"
#include "Program/Limits.h"
#include "Program/ProgramFile.h"
#include "Support/Failure.h"
#include "Support/StagedFiles.h"
#include "Support/Tool.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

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
  cl::opt<std::string> function{
      "function", ours, cl::value_desc("NAME"),
      cl::desc(
          "The function to compile (default: main, or the only public one)")};
  cl::list<std::string> shapes{
      "shape", ours, cl::value_desc("8x3x224x224"),
      cl::desc("One for each argument that has dynamic dimensions")};
  cl::list<std::string> weights{
      "weights", ours, cl::value_desc("F.safetensors"),
      cl::desc(
          "Supplies the weights that the graph only names; may be repeated")};
  cl::opt<std::string> target{
      "target", ours, cl::init("baseline"), cl::value_desc("T"),
      cl::desc("baseline, sm_80, sm_90a, or a file saved from\n"
               "tosa-run --list-devices (default: baseline)")};
  cl::opt<bool> noFusion{"no-fusion", ours,
                         cl::desc("Give each operation kernels of its own")};
  cl::opt<std::string> kernelFolder{
      "dump-kernels", ours, cl::value_desc("DIR"),
      cl::desc("Also write each kernel to DIR, as a .spv or .ptx file")};
};

} // namespace

static Error checkFlags(const Flags &flags) {
  if (flags.file.empty())
    return fail(FailureKind::BadInput, "no FILE to compile; see --help");
  if (flags.output.empty())
    return fail(FailureKind::BadInput, "no file to write; pass -o F.tgp");
  if (flags.output == "-" && llvm::outs().is_displayed())
    return fail(FailureKind::BadInput, "a program is not text; pass -o F.tgp");
  if (flags.kernelFolder.getNumOccurrences() &&
      (flags.kernelFolder.empty() || (fs::exists(flags.kernelFolder) &&
                                      !fs::is_directory(flags.kernelFolder))))
    return fail(FailureKind::BadInput,
                "--dump-kernels needs a folder, but got '{0}'",
                flags.kernelFolder.getValue());
  std::vector<std::string> sources(flags.weights.begin(), flags.weights.end());
  sources.insert(sources.end(), {flags.file, flags.target});
  return StagedFiles::checkDestinations({flags.output}, sources);
}

static Expected<Shape> parseShape(StringRef text) {
  Shape shape;
  if (text.empty())
    return shape;
  for (StringRef digits : llvm::split(text, 'x'))
    if (digits.getAsInteger(10, shape.emplace_back()) || shape.back() <= 0)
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
  Expected<Model> model =
      Model::load(flags.file, flags.function, flags.weights, nextShape);
  if (model && used != flags.shapes.size())
    return fail(FailureKind::BadInput,
                "expected {0} --shape, one for each argument with dynamic "
                "dimensions, but got {1}",
                used, flags.shapes.size());
  return model;
}

/// Where the graph and its sources lay must neither change the bytes, nor be
/// shipped with them. A location may also be a layer's name, like `/head/fc`.
static void forgetFolders(Program &program) {
  llvm::Regex inFile("^.*/([^/]*:[0-9]+:[0-9]+( and [0-9]+ more)?)$");
  auto shorten = [&](std::string &location) {
    location = inFile.sub("\\1", location);
  };
  for (Dispatch &dispatch : program.dispatches)
    shorten(dispatch.location);
  for (Segment &segment : program.segments)
    shorten(segment.location);
}

static Error addKernels(StagedFiles &files, const Program &program,
                        StringRef folder) {
  for (auto [index, kernel] : llvm::enumerate(program.kernels)) {
    StringRef code = codeOf(kernel);
    const char *suffix = kernel.requirements.features.sm ? "ptx" : "spv";
    if (Error error = files.add(llvm::formatv("{0}/{1}_{2}.{3}", folder, index,
                                              familyOf(kernel), suffix)
                                    .str(),
                                [code](llvm::raw_ostream &os) { os << code; }))
      return error;
  }
  return Error::success();
}

static Error deliver(const Program &program, const Flags &flags) {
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
        writeProgram(os, program);
      }))
    return error;
  if (!folder.empty())
    if (Error error = addKernels(files, program, folder))
      return error;
  if (Error error = files.commit())
    return error;
  removeFolder.release();
  return Error::success();
}

static Error compile(llvm::ArrayRef<const char *> arguments) {
  static Flags flags;
  if (Error error =
          parseFlags("tosa-compile", arguments, flags.category, kOverview))
    return error;
  if (Error error = checkFlags(flags))
    return error;
  Expected<Target> target = loadTarget(flags.target);
  if (!target)
    return target.takeError();
  Expected<Model> model = loadModel(flags);
  if (!model)
    return model.takeError();
  // A lowered module was made for some target, which need not be the default.
  bool mustSuitTarget = !model->isLowered() || flags.target.getNumOccurrences();
  Expected<Program> program =
      std::move(*model).compile(*target, !flags.noFusion);
  if (!program)
    return program.takeError();
  if (mustSuitTarget)
    if (Error error = checkProgram(*program, *target))
      return error;
  forgetFolders(*program);
  return deliver(*program, flags);
}

int main(int argc, const char **argv) { return runTool(argc, argv, compile); }
