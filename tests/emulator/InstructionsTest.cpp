// The MODE register, the approximate instructions, and what stops a program.
#include "tests/emulator/Support.h"

#include <cmath>
#include <numbers>

namespace {

enum Rounding { nearest, up, down, towardZero };
enum Denormals { flushBoth, flushResults, flushSources, keep };

constexpr u32 singleMode(Rounding rounding, Denormals denormals = keep) {
  return rounding | denormals << 4 | keep << 6;
}
constexpr u32 doubleMode(Rounding rounding, Denormals denormals = keep) {
  return rounding << 2 | keep << 4 | denormals << 6;
}

template <typename Result, typename Source>
std::vector<Result> runAll(const char *kernel, const std::vector<Source> &pairs, u32 mode) {
  static hip::Module module = loadKernels("Instructions");
  hip::Buffer<Source> inputs(pairs);
  hip::Buffer<Result> results(pairs.size() / 2);
  module.launch(kernel, {{}, {unsigned(results.count)}}, inputs.pointer, results.pointer, mode);
  return results.read();
}

template <typename T> T run(const char *kernel, T a, T b = 0, u32 mode = singleMode(nearest)) {
  return runAll<T, T>(kernel, {a, b}, mode)[0];
}

TEST(Mode, EachFormatHasItsOwnRounding) {
  EXPECT_EQ(run("add_f32", 1.f, 1e-9f, singleMode(up)), 0x1.000002p0f);
  EXPECT_EQ(run("add_f32", -1.f, -1e-9f, singleMode(down)), -0x1.000002p0f);
  EXPECT_EQ(run("add_f32", -1.f, 1e-9f, singleMode(towardZero)), -0x1.fffffep-1f);
  EXPECT_EQ(run("add_f32", 1.f, 1e-9f, doubleMode(up)), 1.f);
  EXPECT_EQ(run("add_f64", 1., 1e-20, doubleMode(up)), 0x1.0000000000001p0);
  EXPECT_EQ(run("add_f64", 1., 1e-20, singleMode(up)), 1.);
  EXPECT_EQ(runAll<f32>("convert_u32", std::vector{~0u, 0u}, singleMode(down))[0], 0x1.fffffep31f);
  EXPECT_FALSE(std::signbit(runAll<f32>("convert_u32", std::vector{0u, 0u}, singleMode(down))[0]));
}

TEST(Mode, SourcesAndResultsAreFlushedSeparately) {
  for (Denormals denormals : {flushBoth, flushResults, flushSources, keep}) {
    bool keepsSources = denormals & 1, keepsResults = denormals & 2;
    u32 single = singleMode(nearest, denormals), wide = doubleMode(nearest, denormals);
    EXPECT_EQ(run("mul_f32", 0x1p-130f, 0x1p30f, single), keepsSources ? 0x1p-100f : 0);
    EXPECT_EQ(run("mul_f32", 0x1p-100f, 0x1p-30f, single), keepsResults ? 0x1p-130f : 0);
    EXPECT_TRUE(std::signbit(run("mul_f32", -0x1p-100f, 0x1p-30f, single)));
    EXPECT_EQ(run("mul_f64", 0x1p-1030, 0x1p30, wide), keepsSources ? 0x1p-1000 : 0);
    EXPECT_EQ(run("mul_f64", 0x1p-1030, 1., single), 0x1p-1030);
  }
}

TEST(Mode, StartsAsTheKernelDescriptorSays) {
  for (auto [build, wanted] : {std::pair{"O3", 0x1p-127f}, {"flush", 0.f}}) {
    hip::Buffer<f32> value(std::vector{0x1p-126f});
    loadKernels("Instructions", build).launch("half", {}, value.pointer);
    EXPECT_EQ(value.read()[0], wanted) << build;
  }
}

TEST(Mode, OnlyGfx90aFlushesTheHalvesOfADotProduct) {
  auto pair = [](f16 low, f16 high) {
    return std::bit_cast<u16>(low) | u32(std::bit_cast<u16>(high)) << 16;
  };
  EXPECT_EQ(
      runAll<f32>("dot_f16", std::vector{pair(3, 0x1p-20), pair(-5, 1024)}, singleMode(nearest))[0],
      card() == "gfx90a" ? -11 : -11 + 0x1p-10f);
}

template <typename T> f64 worstError(const char *kernel, long double (*exact)(long double)) {
  Random random;
  std::vector<T> pairs(2048);
  for (T &input : pairs)
    input = T(0.01 + 30 * random.fraction());
  std::vector<T> results = runAll<T>(kernel, pairs, singleMode(nearest));
  EXPECT_EQ(results, runAll<T>(kernel, pairs, singleMode(nearest)));
  f64 worst = 0;
  for (size_t index = 0; index < results.size(); ++index) {
    long double wanted = exact(pairs[2 * index]);
    int digits = std::numeric_limits<T>::digits - 1 - std::ilogb(wanted);
    worst = std::max<f64>(worst, std::ldexp(std::fabs(results[index] - wanted), digits));
  }
  return worst;
}

TEST(Approximations, ComeCloseToTheirBoundsAndKeepThem) {
  auto reciprocal = [](long double x) { return 1 / x; };
  for (f64 share : {worstError<f32>("rcp_f32", reciprocal), worstError<f32>("sqrt_f32", sqrtl),
                    worstError<f32>("rsq_f32", [](long double x) { return 1 / sqrtl(x); }),
                    worstError<f32>("exp_f32", exp2l), worstError<f32>("log_f32", log2l),
                    worstError<f64>("rcp_f64", reciprocal) / 0x1p29}) {
    EXPECT_GT(share, 0.95);
    EXPECT_LE(share, 1);
  }
}

TEST(Approximations, ErrAbsolutelyNearTheSinesZero) {
  f64 worst = 0;
  for (int step = 1; step <= 100; ++step) {
    f32 turns = step * 0x1p-30F;
    worst =
        std::max(worst, std::abs(run("sin_f32", turns) - std::sin(2 * std::numbers::pi * turns)));
  }
  EXPECT_GT(worst, 0.9 * 0x1p-24);
  EXPECT_LE(worst, 1.01 * 0x1p-24);
}

TEST(Approximations, AreExactInTheGuidesExamples) {
  EXPECT_EQ(run("rcp_f32", -2.f), -0.5f);
  EXPECT_EQ(run("rcp_f32", -0.f), -INFINITY);
  EXPECT_EQ(run("sqrt_f32", 4.f), 2.f);
  EXPECT_EQ(run("rsq_f32", 4.f), 0.5f);
  EXPECT_EQ(run("exp_f32", -0.f), 1.f);
  EXPECT_EQ(run("log_f32", 1.f), 0.f);
  EXPECT_EQ(run("sin_f32", 0.25f), 1.f);
  EXPECT_EQ(run("cos_f32", 0.5f), -1.f);
  EXPECT_EQ(run("cos_f32", 0x1.fffffep127f), 1.f);
  EXPECT_TRUE(std::isnan(run("sin_f32", INFINITY)));
}

TEST(Approximations, FlushDenormalsInEveryMode) {
  EXPECT_EQ(run("log_f32", 0x1p-130f), -INFINITY);
  EXPECT_EQ(run("exp_f32", -130.f), 0.f);
  EXPECT_EQ(run("rcp_f32", 0x1p127f), 0.f);
}

void runOnTenWords(const char *kernel, u32 index) {
  hip::Buffer<u32> values(10);
  loadKernels("Instructions").launch(kernel, {}, values.pointer, index);
  hip::call("hipDeviceSynchronize");
}

void expectStop(const char *kernel, u32 index, const std::string &message) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(runOnTenWords(kernel, index), testing::ExitedWithCode(xvcc::emulate::stoppedStatus),
              message + ".*in kernel " + kernel + R"(, block \(0, 0, 0\), wave 0)");
}

TEST(Faults, AccessesOutOfBounds) {
  for (const char *kernel : {"writeMemory", "readMemory", "writeShared", "writeScratch"})
    runOnTenWords(kernel, 9);
  expectStop("writeMemory", 10, "write of 4 bytes at .*, offset 40 of an allocation of 40 bytes");
  expectStop("readMemory", 10, "read of 4 bytes at .*, offset 40 of an allocation of 40 bytes");
  expectStop("writeShared", 10, "offset 40 of the block's 40 bytes of LDS");
  expectStop("writeScratch", 100, "offset 40. of the thread's .* bytes of scratch memory");
}

TEST(Faults, UnknownInstructions) {
  expectStop("unimplemented", 0, "unknown instruction 'v_cubeid_f32 ");
  expectStop("undefined", 0, "unknown instruction: 0xffffffff");
}

TEST(Faults, ATrapReachesTheRuntime) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(runOnTenWords("trap", 0), "HSA_STATUS_ERROR_EXCEPTION");
}

} // namespace
