//===- CompilerTest.cpp - The compiler inside another program -------------===//

#include "Compiler/Compiler.h"
#include "Outcomes.h"
#include "Programs.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "tosagpu/Registration.h"

#include <atomic>
#include <pthread.h>
#include <thread>

using namespace tosagpu;
using namespace tosagpu::test;
using testing::HasSubstr;

static constexpr llvm::StringLiteral kLinear = R"(!z = tensor<1xf32>
func.func @main(%x: tensor<1x?x2xf32>, %w: tensor<1x2x3xf32> {tosagpu.weight = "w"}) -> tensor<1x?x3xf32> {
  %z = arith.constant dense<0.0> : !z
  %y = tosa.matmul %x, %w, %z, %z : (tensor<1x?x2xf32>, tensor<1x2x3xf32>, !z, !z) -> tensor<1x?x3xf32>
  return %y : tensor<1x?x3xf32>
})";

static constexpr std::array<float, 6> kNumbers{1, 2, 3, 4, 5, 6};

static LoadOptions linearOptions(int64_t rows) {
  LoadOptions options;
  options.inputShape = [rows](size_t) { return Shape{1, rows, 2}; };
  options.weights["w"] = {
      {{1, 2, 3}, ElementType::F32},
      {reinterpret_cast<const char *>(kNumbers.data()), sizeof(kNumbers)}};
  return options;
}

static llvm::Expected<Program> compile(llvm::StringRef source,
                                       const LoadOptions &options) {
  llvm::Expected<Model> model = Model::load({source, "model.mlir"}, options);
  if (!model)
    return model.takeError();
  auto programs = std::move(*model).compile(Target(), true, {});
  if (!programs)
    return programs.takeError();
  return programs->front();
}

static std::string compiledFile(int64_t rows) {
  return fileOf(llvm::cantFail(compile(kLinear, linearOptions(rows))));
}

TEST(Compiler, TakesWeightsFromMemoryWithoutACopy) {
  // The text is not followed by a zero.
  std::string text = kLinear.str() + "}}}";
  llvm::Expected<Program> program =
      compile(llvm::StringRef(text).drop_back(3), linearOptions(5));
  ASSERT_TRUE(static_cast<bool>(program)) << toString(program.takeError());
  EXPECT_EQ(program->results[0].spec.str(), "1x5x3xf32");
  EXPECT_EQ(llvm::count_if(program->buffers,
                           [](const Buffer &buffer) {
                             return buffer.contents.data() ==
                                    reinterpret_cast<const char *>(
                                        kNumbers.data());
                           }),
            1);
}

TEST(Compiler, GivesDiagnosticsAsValuesAndPrintsNothing) {
  std::vector<Message> messages;
  auto failureOf = [&](llvm::StringRef source, LoadOptions options) {
    messages.clear();
    options.onMessage = [&](Message message) {
      messages.push_back(std::move(message));
    };
    testing::internal::CaptureStderr();
    std::string result = outcome(compile(source, options).takeError());
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    return result;
  };

  EXPECT_THAT(failureOf("\n  nonsense", {}),
              failsWith(FailureKind::BadInput, "model.mlir"));
  ASSERT_EQ(messages.size(), 1u);
  EXPECT_EQ(std::tie(messages[0].file, messages[0].line, messages[0].column),
            std::tuple("model.mlir", 2u, 3u));

  LoadOptions options = linearOptions(1);
  options.weights["w"].bytes = options.weights["w"].bytes.drop_back();
  EXPECT_THAT(failureOf(kLinear, options),
              failsWith(FailureKind::BadInput, "invalid"));
  ASSERT_EQ(messages.size(), 1u);
  EXPECT_THAT(
      messages[0].text,
      HasSubstr("'w': expected 1x2x3xf32, but got 1x2x3xf32 in 23 bytes"));

  // This one arises only in selection.
  EXPECT_THAT(failureOf(R"(func.func @main(%x: tensor<2xf64>) -> tensor<2xf64> {
      %y, %z = math.sincos %x : tensor<2xf64> loc("block.0"("net.py":7:9))
      return %y : tensor<2xf64>
    })",
                        {}),
              failsWith(FailureKind::Unsupported, "1 unsupported"));
  ASSERT_EQ(messages.size(), 2u);
  EXPECT_EQ(messages[0].severity, Message::Severity::Note);
  EXPECT_EQ(messages[1].severity, Message::Severity::Error);
  EXPECT_EQ(std::tie(messages[1].name, messages[1].file, messages[1].line),
            std::tuple("block.0", "net.py", 7u));
}

TEST(Compiler, ReadsBytecodeWithoutForking) {
  mlir::DialectRegistry registry;
  registerDialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  auto module = mlir::parseSourceString<mlir::ModuleOp>(kLinear, &context);
  std::string bytecode;
  llvm::raw_string_ostream os(bytecode);
  ASSERT_TRUE(succeeded(mlir::writeBytecodeToFile(*module, os)));

  static std::atomic<int> forks;
  pthread_atfork([] { ++forks; }, nullptr, nullptr);
  LoadOptions options = linearOptions(1);
  EXPECT_EQ(outcome(compile(bytecode, options).takeError()), "ok");
  EXPECT_EQ(forks, 0);
  options.mayFork = true;
  EXPECT_EQ(outcome(compile(bytecode, options).takeError()), "ok");
  EXPECT_EQ(forks, 1);
}

TEST(Compiler, GivesTheSameProgramsOnSeveralThreads) {
  std::array<std::string, 16> files;
  {
    std::vector<std::jthread> threads;
    threads.reserve(files.size());
    for (size_t i = 0; i < files.size(); ++i)
      threads.emplace_back(
          [&, i] { files[i] = compiledFile(int64_t{1} << i % 8); });
  }
  for (auto [i, file] : llvm::enumerate(files))
    EXPECT_TRUE(file == compiledFile(int64_t{1} << i % 8)) << i;
}
