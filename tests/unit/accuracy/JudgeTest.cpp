// The checker must fail wrong results, or its passes mean nothing.
#include "tests/accuracy/Judge.h"
#include "tests/accuracy/Samples.h"

#include <algorithm>
#include <gtest/gtest.h>

using namespace xvcc::accuracy;

namespace {

/// Whether the first result passes if it is `steps` from the correctly rounded one.
bool passesOffBy(const char *name, const char *arguments, int steps) {
  const Function &function = *findFunction(name);
  const Expectation expected =
      expect(function, mpfrReference(function.family()), parseArguments(function, arguments));
  const Type type = function.precision();
  const Slot results[] = {slotAtStep(type, stepOf(type, expected.results[0].rounded) + steps),
                          expected.results[1].rounded};
  return judge(function, expected, results, false).share <= 1;
}

bool passes(const char *name, const char *arguments, long double result, bool flushes = false) {
  const Function &function = *findFunction(name);
  const Expectation expected =
      expect(function, mpfrReference(function.family()), parseArguments(function, arguments));
  const Slot slot = slotOf(function.signature.result[0], result);
  return judge(function, expected, &slot, flushes).share <= 1;
}

TEST(Judge, CountsStepsFromTheCorrectlyRoundedResult) {
  for (const int sign : {-1, 1}) {
    EXPECT_TRUE(passesOffBy("sinf", "0.7", 2 * sign));
    EXPECT_FALSE(passesOffBy("sinf", "0.7", 3 * sign));
    EXPECT_TRUE(passesOffBy("exp", "-740", sign));
    EXPECT_FALSE(passesOffBy("exp", "-740", 2 * sign));
    EXPECT_FALSE(passesOffBy("sqrt", "2", sign));
  }
}

TEST(Judge, BreaksTiesAsIeeeDoes) {
  EXPECT_TRUE(passes("ldexpf", "0x1.8p-100,-49", 0x1p-148L));
  EXPECT_FALSE(passes("ldexpf", "0x1.8p-100,-49", 0x1p-149L));
  EXPECT_TRUE(passes("fma", "3,0x1.0000000000001p0,-0x1p-1000", 0x1.8000000000001p1L));
  EXPECT_FALSE(passes("fma", "3,0x1.0000000000001p0,-0x1p-1000", 0x1.8000000000002p1L));
}

TEST(Judge, AllowsNoErrorInSpecialValues) {
  EXPECT_TRUE(passes("sinf", "-0", -0.0L));
  EXPECT_FALSE(passes("sinf", "-0", 0));
  EXPECT_FALSE(passes("cosf", "0", 0x1.fffffep-1L));
  EXPECT_FALSE(passes("logf", "-1", -HUGE_VALL));
  EXPECT_FALSE(passes("pow", "1,0.3", 0x1.0000000000001p0L));
  EXPECT_FALSE(passes("expf", "1", NAN));
  EXPECT_FALSE(passes("ilogbf", "8", 4));
}

TEST(Judge, KnowsFlushing) {
  EXPECT_TRUE(passes("expf", "-90", 0, true));
  EXPECT_FALSE(passes("expf", "-90", 0));
  EXPECT_FALSE(passes("expf", "-90", expl(-90), true));
  EXPECT_FALSE(passes("expf", "-87", 0, true));
}

TEST(Judge, AppliesBoundsByRegion) {
  EXPECT_FALSE(passesOffBy("j0f", "3", 10));
  EXPECT_TRUE(passesOffBy("j0f", "20", 10));
  EXPECT_FALSE(passesOffBy("j0f", "20", 17));
  EXPECT_TRUE(passesOffBy("j0f", "200", 17));
  EXPECT_FALSE(passesOffBy("j0f", "200", 5000));
}

TEST(References, AgreeWithEachOther) {
  for (const Function &function : allFunctions()) {
    Sampler sampler(function, 1);
    for (int i = 0; i < 20; ++i) {
      const Arguments arguments = sampler.ordinary();
      const Value wide = wideReference(function.family())(function, arguments)[0];
      const Value mpfr = mpfrReference(function.family())(function, arguments)[0];
      EXPECT_LE(std::fabs(wide.high - mpfr.high), 0x1p-54L * std::fabs(mpfr.high))
          << function.name << "(" << formatArguments(function, arguments) << ")";
    }
  }
}

TEST(Landmarks, IncludeZerosAndOverflow) {
  const auto has = [](const char *name, float wanted) {
    const std::vector<Slot> landmarks = findLandmarks(*findFunction(name));
    return std::ranges::any_of(
        landmarks, [&](Slot slot) { return std::fabs(unpack<float>(slot) - wanted) < 1e-5F; });
  };
  EXPECT_TRUE(has("j0f", 2.4048256F));
  EXPECT_TRUE(has("lgammaf", -2.4570247F));
  EXPECT_TRUE(has("expf", 88.72284F));
}

} // namespace
