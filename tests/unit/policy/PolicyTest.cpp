#include "flags/PolicyItem.h"

#include <gtest/gtest.h>

namespace xvcc {
namespace {

/// Bit n of `choices` changes the nth setting.
Policy withChanged(uint32_t choices) {
  Policy policy;
  for (const SettingInfo &info : allSettings)
    if (choices >> static_cast<int>(info.setting) & 1)
      policy = policy.with(info.setting, !info.onByDefault);
  return policy;
}

TEST(Policy, BitsAreThoseThatVersion01Stored) {
  EXPECT_EQ(Policy::fromBits(0x1801).str(), "ftz(on) fmad(truncate) strict_aliasing(on)");
  EXPECT_EQ(Policy::fromBits(0x2408).str(), "fmad(debug) reproducible(on)");
}

TEST(Policy, EveryPolicySurvivesItsText) {
  for (uint32_t bits = 0; bits < 1U << allSettings.size(); ++bits) {
    Policy plain = withChanged(bits);
    for (Policy policy : {plain, plain.withTruncation(), plain.withDebugFmad()})
      EXPECT_EQ(llvm::cantFail(Policy::parse(policy.str())), policy) << policy.str();
  }
}

TEST(Policy, UseFastMathIsItsFiveSettings) {
  Policy fast = PolicyItem::useFastMath(true).appliedTo(Policy().with(Setting::Fmad, false));
  EXPECT_EQ(fast.str(), "ftz(on) prec_div(off) prec_sqrt(off) intrinsics(on)");
  EXPECT_EQ(PolicyItem::useFastMath(false).appliedTo(fast), Policy());
}

TEST(Policy, ReproducibleMasksAllButFourSettings) {
  Policy everything = withChanged(~0U);
  EXPECT_EQ(everything.effective().str(),
            "ftz(on) fmad(off) reproducible(on) strict_aliasing(on) nvidia_bits(on)");
}

TEST(Policy, PreciseKeepsOnlyNvidiaBits) {
  EXPECT_EQ(PolicyItem::of("precise", "").appliedTo(withChanged(~0U)).str(), "nvidia_bits(on)");
}

TEST(Policy, ReproducibleCodeFusesInADebugBuild) {
  Policy debug = Policy().withDebugFmad();
  EXPECT_FALSE(debug.effective().has(Setting::Fmad));
  EXPECT_TRUE(debug.with(Setting::Reproducible, true).effective().has(Setting::Fmad));
}

TEST(Policy, AnItemIsWholeOrRefused) {
  for (const char *text : {"ftz", "ftz(", "ftz(on", "ftz(on))", "ftz(truncate)", "precise()",
                           "precise(on)", "(on)", ""})
    EXPECT_FALSE(PolicyItem::parse(text)) << text;
}

TEST(Policy, UnknownTextIsRefusedByName) {
  EXPECT_EQ(llvm::toString(Policy::parse("ftz(maybe)").takeError()),
            "'ftz(maybe)' is not a floating-point setting");
}

} // namespace
} // namespace xvcc
