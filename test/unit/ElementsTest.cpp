//===- ElementsTest.cpp - Element conversions, held to APFloat ------------===//

#include "Tensors/Elements.h"

#include "Outcomes.h"

#include "llvm/ADT/APFloat.h"

#include <cmath>

using namespace tosagpu;
using namespace tosagpu::test;
using llvm::APFloat;

namespace {

class FloatElements : public testing::TestWithParam<ElementType> {
protected:
  ElementType type = GetParam();
  unsigned width = 8 * byteSize(type);

  const llvm::fltSemantics &semantics() const {
    switch (type) {
    case ElementType::F8E4M3:
      return APFloat::Float8E4M3FN();
    case ElementType::F8E5M2:
      return APFloat::Float8E5M2();
    case ElementType::F16:
      return APFloat::IEEEhalf();
    case ElementType::BF16:
      return APFloat::BFloat();
    default:
      return APFloat::IEEEsingle();
    }
  }

  /// Every pattern of a narrow type. Of f32, both ends of every 2^20.
  std::vector<uint32_t> patterns() const {
    std::vector<uint32_t> all;
    uint64_t step = width == 32 ? 1 << 20 : 1;
    for (uint64_t bits = 0; bits >> width == 0; bits += step) {
      all.push_back(bits);
      if (step > 1)
        all.push_back(bits + step - 1);
    }
    return all;
  }

  double decode(uint32_t bits) const {
    return APFloat(semantics(), llvm::APInt(width, bits)).convertToDouble();
  }

  void expectRounding(double value) const {
    APFloat wanted(value);
    bool inexact = false;
    wanted.convert(semantics(), APFloat::rmNearestTiesToEven, &inexact);
    uint32_t bits = 0;
    storeFloat(type, value, reinterpret_cast<char *>(&bits));
    if (wanted.isNaN())
      ASSERT_TRUE(std::isnan(decode(bits))) << value;
    else
      ASSERT_EQ(bits, wanted.bitcastToAPInt().getZExtValue()) << value;
  }
};

} // namespace

INSTANTIATE_TEST_SUITE_P(All, FloatElements,
                         testing::Values(ElementType::F8E4M3,
                                         ElementType::F8E5M2, ElementType::F16,
                                         ElementType::BF16, ElementType::F32),
                         [](const auto &info) {
                           return std::string(nameOf(info.param));
                         });

TEST_P(FloatElements, Load) {
  for (uint32_t bits : patterns()) {
    double value = loadFloat(type, reinterpret_cast<char *>(&bits));
    if (std::isnan(decode(bits)))
      ASSERT_TRUE(std::isnan(value)) << bits;
    else
      ASSERT_EQ(std::bit_cast<uint64_t>(value),
                std::bit_cast<uint64_t>(decode(bits)));
  }
}

TEST_P(FloatElements, StoreAtAndAroundEveryTie) {
  for (double extreme : {1e300, -1e300, 1e-300, -5e-324})
    expectRounding(extreme);
  for (uint32_t bits : patterns()) {
    double value = decode(bits);
    ASSERT_NO_FATAL_FAILURE(expectRounding(value));
    if (!std::isfinite(value) || value == 0)
      continue;
    // Stepping up too reaches the tie at which a format overflows.
    double half = (value - decode(bits - 1)) / 2;
    for (double tie : {value - half, value + half})
      for (double toward : {0.0, tie, 2 * tie})
        ASSERT_NO_FATAL_FAILURE(expectRounding(std::nextafter(tie, toward)));
  }
}

TEST_P(FloatElements, TextRoundTrips) {
  for (uint32_t bits : patterns()) {
    std::string text = formatElement(type, reinterpret_cast<char *>(&bits));
    uint32_t parsed = 0;
    ASSERT_EQ(
        outcome(parseElement(type, text, reinterpret_cast<char *>(&parsed))),
        "ok");
    if (std::isnan(decode(bits)))
      ASSERT_TRUE(text == "nan" && std::isnan(decode(parsed))) << text;
    else
      ASSERT_EQ(parsed, bits) << text;
  }
}

static std::string reprint(ElementType type, llvm::StringRef text) {
  char element[sizeof(uint64_t)];
  std::string result = outcome(parseElement(type, text, element));
  return result == "ok" ? formatElement(type, element) : result;
}

TEST(Elements, PrintFewDigits) {
  EXPECT_EQ(reprint(ElementType::F32, "0.1"), "0.1");
  EXPECT_EQ(reprint(ElementType::F16, "0.1"), "0.1");
  EXPECT_EQ(reprint(ElementType::BF16, "3.14159"), "3.14");
  EXPECT_EQ(reprint(ElementType::F32, "+2E5"), "200000");
  EXPECT_EQ(reprint(ElementType::F16, "-Inf"), "-inf");
  EXPECT_EQ(reprint(ElementType::F16, "-1e-999"), "-0");
  EXPECT_EQ(reprint(ElementType::Bool, "True"), "1");
  EXPECT_EQ(reprint(ElementType::Bool, "false"), "0");
  EXPECT_EQ(reprint(ElementType::I8, "-128"), "-128");
  EXPECT_EQ(reprint(ElementType::U16, "65535"), "65535");
  EXPECT_EQ(reprint(ElementType::I64, "9007199254740993"), "9007199254740993");
}

TEST(Elements, RoundTextOnce) {
  // Just above a tie, but a double would make it one.
  EXPECT_EQ(reprint(ElementType::F16, "2049.0000000000000000001"), "2050");
}

TEST(Elements, RefuseWhatIsNotOfTheType) {
  using enum ElementType;
  for (auto [type, text] : {std::pair{I8, "128"},
                            {U8, "-1"},
                            {Bool, "2"},
                            {F16, "65520"},
                            {F8E4M3, "inf"},
                            {F8E4M3, "465"},
                            {F32, "1e999"}})
    EXPECT_THAT(reprint(type, text),
                failsWith(FailureKind::BadInput, "not fit"));
  for (auto [type, text] : {std::pair{I32, "1.5"},
                            {I32, "true"},
                            {F32, "1e"},
                            {F32, "1.2.3"},
                            {F32, "-"},
                            {F32, ""},
                            {I8, ""}})
    EXPECT_THAT(reprint(type, text),
                failsWith(FailureKind::BadInput, "not a value"));
}
