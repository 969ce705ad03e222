//===- TensorsTest.cpp - .npy files, inline values and comparison ---------===//

#include "Outcomes.h"
#include "Tensors/Elements.h"
#include "Tensors/Values.h"

using namespace tosagpu;
using namespace tosagpu::test;
using namespace std::string_literals;
using enum ElementType;
using testing::AllOf;
using testing::HasSubstr;

static auto refused(const std::string &fragment) {
  return failsWith(FailureKind::BadInput, fragment);
}

/// The tensor as text, or the failure.
static std::string shown(llvm::Expected<HostTensor> tensor) {
  if (!tensor)
    return outcome(tensor.takeError());
  std::string text;
  llvm::raw_string_ostream os(text);
  printTensor(os, *tensor, /*shorten=*/true);
  return text;
}

static llvm::Expected<HostTensor> parse(llvm::StringRef text,
                                        const TensorSpec &spec) {
  return PendingValue(text).read(spec, [](const llvm::Twine &) {});
}

//===----------------------------------------------------------------------===//
// .npy files. The tool's tests read what NumPy really writes.
//===----------------------------------------------------------------------===//

static std::string npy(const std::string &header, const std::string &data) {
  return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header +
         data;
}

static std::string npy(const std::string &type, const std::string &shape,
                       const std::string &data,
                       const std::string &order = "False") {
  return npy("{'descr': '" + type + "', 'fortran_order': " + order +
                 ", 'shape': " + shape + ", }\n",
             data);
}

/// Notes come first in the result.
static std::string read(llvm::StringRef file, const TensorSpec &spec) {
  std::string notes;
  std::string text = shown(
      readNpy(llvm::MemoryBuffer::getMemBufferCopy(file), spec,
              [&](const llvm::Twine &note) { notes += note.str() + "; "; }));
  return notes + text;
}

template <typename T> static std::string bytesOf(std::vector<T> values) {
  return {reinterpret_cast<char *>(values.data()), values.size() * sizeof(T)};
}

TEST(Npy, ReadsWhatItWrites) {
  for (ElementType type : everyValue<ElementType>())
    for (const Shape &shape : {Shape{}, Shape{5}, Shape{2, 1, 3}}) {
      TensorSpec spec{shape, type};
      std::string file;
      llvm::raw_string_ostream os(file);
      writeNpy(os, must(randomTensor(spec, 1)));
      EXPECT_EQ((file.size() - spec.bytes()) % 64, 0u);
      EXPECT_EQ(read(file, spec), shown(randomTensor(spec, 1)));
    }
}

TEST(Npy, ReadsOtherOrders) {
  EXPECT_EQ(read(npy(">i2", "(2, 3)", "\0\1\0\4\0\2\0\5\0\3\1\0"s, "True"),
                 {{2, 3}, I16}),
            "2x3xi16=[1 2 3][4 5 256]");
  EXPECT_EQ(
      read(npy("{\"shape\":(2L,),'fortran_order':False,'descr':'|i1'}", "\1\2"),
           {{2}, I8}),
      "2xi8=1 2");
}

TEST(Npy, NormalisesBooleans) {
  for (const char *order : {"False", "True"})
    EXPECT_EQ(read(npy("|b1", "(3,)", "\0\2\xFF"s, order), {{3}, Bool}),
              "3xi1=0 1 1");
}

TEST(Npy, ConvertsNumPysDefaults) {
  std::string reals = npy("<f8", "(2,)", bytesOf<double>({-3, 0.1}));
  EXPECT_EQ(read(reals, {{2}, F16}), "converted float64 to f16; 2xf16=-3 0.1");
  EXPECT_THAT(read(reals, {{2}, I32}), refused("0.1 at [1] does not fit"));
  std::string integers = npy("<i8", "(2,)", bytesOf<int64_t>({-1, 70000}));
  EXPECT_EQ(read(integers, {{2}, I32}),
            "converted int64 to i32; 2xi32=-1 70000");
  EXPECT_EQ(read(integers, {{2}, I64}), "2xi64=-1 70000");
  EXPECT_THAT(read(integers, {{2}, I16}), refused("70000 at [1] does not fit"));
  EXPECT_THAT(read(integers, {{2}, F16}), refused("70000 at [1] does not fit"));
}

TEST(Npy, SaysWhatWasExpectedAndWhatCame) {
  EXPECT_THAT(
      read(npy("<f2", "(2,)", "abcd"), {{2}, BF16}),
      refused("expected 2xbf16, but the file holds float16 of shape (2)"));
  EXPECT_THAT(read(npy("<f1", "(2,)", "ab"), {{2}, F8E4M3}), refused("e5m2"));
  EXPECT_THAT(read(npy("<f4", "(4294967296, 4294967296)", ""), {{2}, F32}),
              refused("shape (4294967296, 4294967296)"));
  EXPECT_THAT(read(npy("<f4", "(-2,)", ""), {{2}, F32}), refused("damaged"));
  EXPECT_THAT(read(npy("{'descr': '<f4'}", "abcd"), {{}, F32}),
              refused("damaged"));
  EXPECT_THAT(read("\x93NUMPY\4\0\0\0"s, {{2}, F32}), refused("version 4"));
  EXPECT_THAT(read("1 2", {{2}, F32}), refused("not a .npy file"));
}

TEST(Npy, RefusesEveryCut) {
  std::string file = npy("<f8", "(2,)", bytesOf<double>({1, 2}));
  for (size_t length = 0; length < file.size(); ++length)
    EXPECT_THAT(read(file.substr(0, length), {{2}, F32}), refused("cut off"));
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

TEST(Values, TakeEverySpelling) {
  for (const char *text :
       {"2x2xf32=1 2 3 4", "2x2xf32=1,2, 3,4", "2x2xf32=[1 2][3 4]",
        "2x2xf32=[[1., 2],\n[3, 4e0]]"})
    EXPECT_EQ(shown(parse(text, {{2, 2}, F32})), "2x2xf32=[1 2][3 4]");
  EXPECT_EQ(shown(parse("7xi16=-9", {{7}, I16})), "7xi16=-9 -9 -9 -9 -9 -9 -9");
  EXPECT_EQ(shown(parse("f32=1.5", {{}, F32})), "f32=1.5");
  EXPECT_EQ(shown(parse("2xi1=true false", {{2}, Bool})), "2xi1=1 0");
}

TEST(Values, ReadRawFiles) {
  Scratch scratch;
  std::string path = scratch.write("a=b.bin", "\1\0\2\0"s);
  EXPECT_EQ(shown(parse("2xi16=@" + path, {{2}, I16})), "2xi16=1 2");
  EXPECT_EQ(shown(parse("4xi1=@" + path, {{4}, Bool})), "4xi1=1 0 1 0");
  EXPECT_THAT(shown(parse("3xi8=@" + path, {{3}, I8})),
              refused("expected 3 bytes for 3xi8, but the file holds 4"));
  EXPECT_THAT(shown(parse("3xi8=@" + scratch.path(), {{3}, I8})),
              refused("cannot read"));
}

TEST(Values, RefuseMistakes) {
  TensorSpec spec{{3}, F32};
  EXPECT_THAT(shown(parse("3xf32=1 2", spec)), refused("expected 3 values"));
  EXPECT_THAT(shown(parse("3xf32=", spec)), refused("but got 0"));
  EXPECT_THAT(shown(parse("3xf16=1", spec)), refused("expected 3xf32"));
  EXPECT_THAT(shown(parse("x.npy", spec)), refused("@FILE.npy"));
}

TEST(Values, RandomIsSeededAndInRange) {
  HostTensor reals = must(randomTensor({{1000}, F32}, 0));
  HostTensor integers = must(randomTensor({{1000}, I32}, 0));
  EXPECT_EQ(reals.bytes(), must(randomTensor(reals.spec(), 0)).bytes());
  EXPECT_NE(reals.bytes(), must(randomTensor(reals.spec(), 1)).bytes());
  std::set<double> tenths, values;
  for (int64_t i = 0; i < 1000; ++i) {
    tenths.insert(std::floor(10 * loadFloat(F32, reals.element(i))));
    values.insert(loadInteger(I32, integers.element(i)));
  }
  EXPECT_THAT(tenths, AllOf(testing::SizeIs(20), testing::Contains(-10),
                            testing::Contains(9)));
  EXPECT_THAT(values, testing::ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
}

TEST(Values, ShortenToTheEndsOfEachAxis) {
  std::string text = "2x150xi32=";
  for (int i = 0; i < 300; ++i)
    text += std::to_string(i) + " ";
  EXPECT_EQ(shown(parse(text, {{2, 150}, I32})),
            "2x150xi32=[0 1 2 ... 147 148 149][150 151 152 ... 297 298 299]");
  EXPECT_EQ(shown(parse("300x1x1xi8=1", {{300, 1, 1}, I8})),
            "300x1x1xi8=[[1]]...[[1]]");
}

//===----------------------------------------------------------------------===//
// Comparison
//===----------------------------------------------------------------------===//

static std::string compared(const TensorSpec &spec, const std::string &actual,
                            const std::string &expected, Tolerance tolerance) {
  return outcome(compare(must(parse(spec.str() + "=" + actual, spec)),
                         must(parse(spec.str() + "=" + expected, spec)),
                         tolerance));
}

TEST(Compare, NamesTheFirstAndTheWorst) {
  EXPECT_THAT(compared({{2, 3}, F32}, "1 2.5 3 4 9 7", "1 2 3 4 5 6", {0.1, 0}),
              AllOf(failsWith(FailureKind::Mismatch, "3 of 6 elements"),
                    HasSubstr("first at [0, 1]: got 2.5, expected 2"),
                    HasSubstr("worst at [1, 1]: got 9, expected 5")));
}

TEST(Compare, AddsBothTolerances) {
  EXPECT_EQ(compared({{}, F16}, "-13", "-8", {1, 0.5}), "ok");
  EXPECT_NE(compared({{}, F16}, "-13.5", "-8", {1, 0.5}), "ok");
}

TEST(Compare, KnowsSpecialValues) {
  EXPECT_EQ(compared({{3}, F32}, "nan inf -0", "-nan inf 0", {}), "ok");
  EXPECT_THAT(compared({{4}, F32}, "nan 1 inf 3e38", "1 nan -inf inf", {1, 1}),
              HasSubstr("4 of 4"));
}

TEST(Compare, HoldsIntegersExact) {
  EXPECT_NE(compared({{}, I64}, "9007199254740993", "9007199254740992", {9, 9}),
            "ok");
}
