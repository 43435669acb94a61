// MFMA and WMMA, against products of small integers, which every format holds exactly.
#include "tests/emulator/Support.h"

namespace {

using Values = std::vector<f64>;

struct Case {
  std::string cards;
  std::string kernel;
  unsigned size, depth, blocks = 1;
  int lowest = -3, highest = 3;
};

const char *const cdna = "gfx90a gfx942", *const rdna = "gfx1100 gfx1201";

const Case cases[] = {{cdna, "f32_16x16x4f32", 16, 4},
                      {cdna, "f32_32x32x2f32", 32, 2},
                      {cdna, "f32_16x16x16f16", 16, 16},
                      {cdna, "f32_32x32x8f16", 32, 8},
                      {cdna, "f32_16x16x16bf16_1k", 16, 16},
                      {cdna, "f32_32x32x8bf16_1k", 32, 8},
                      {cdna, "f64_16x16x4f64", 16, 4, 1, -1000000, 1000000},
                      {cdna, "f32_32x32x1f32", 32, 1, 2},
                      {cdna, "f32_16x16x4f16", 16, 4, 4},
                      {cdna, "f32_4x4x4f16", 4, 4, 16},
                      {"gfx90a", "f32_16x16x8bf16", 16, 8},
                      {"gfx90a", "f32_32x32x4bf16", 32, 4},
                      {"gfx90a", "i32_16x16x16i8", 16, 16, 1, -128, 127},
                      {"gfx90a", "i32_32x32x8i8", 32, 8, 1, -128, 127},
                      {"gfx942", "f32_16x16x8_xf32", 16, 8},
                      {"gfx942", "f32_32x32x4_xf32", 32, 4},
                      {"gfx942", "i32_16x16x32_i8", 16, 32, 1, -128, 127},
                      {"gfx942", "i32_32x32x16_i8", 32, 16, 1, -128, 127},
                      {rdna, "f32_16x16x16_f16", 16, 16},
                      {rdna, "f32_16x16x16_bf16", 16, 16},
                      {rdna, "f16_16x16x16_f16", 16, 16},
                      {rdna, "bf16_16x16x16_bf16", 16, 16},
                      {rdna, "i32_16x16x16_i8", 16, 16, 1, -128, 127},
                      {rdna, "i32_16x16x16_u8", 16, 16, 1, 0, 255}};

// Enough for any operand.
constexpr size_t capacity = 2048;

bool isAmong(const std::string &cards) { return cards.find(card()) != cards.npos; }

Values multiply(const std::string &kernel, const Values &a, const Values &b, const Values &c,
                const std::string &build = "O3") {
  hip::Buffer<f64> left(a), right(b), sums(c);
  loadKernels("Matrices", build)
      .launch(kernel, {{}, {waveSize()}}, left.pointer, right.pointer, sums.pointer);
  return sums.read();
}

f64 firstSum(const std::string &kernel, f64 a, f64 b, f64 c = 0) {
  return multiply(kernel, Values(capacity, a), Values(capacity, b), Values(capacity, c))[0];
}

Values productOf(const Case &shape, const Values &a, const Values &b, Values sums) {
  sums.resize(size_t(shape.blocks) * shape.size * shape.size);
  for (size_t index = 0; index < sums.size(); ++index) {
    size_t row = index / shape.size, column = row / shape.size * shape.size + index % shape.size;
    for (unsigned step = 0; step < shape.depth; ++step)
      sums[index] += a[row * shape.depth + step] * b[column * shape.depth + step];
  }
  return sums;
}

class Matrices : public testing::Test {
  void SetUp() override {
    if (!isAmong(cdna) && !isAmong(rdna))
      GTEST_SKIP() << "the card has no matrix instructions";
  }
};

TEST_F(Matrices, EachShapeGivesItsProduct) {
  Random random;
  for (const Case &shape : cases) {
    if (!isAmong(shape.cards))
      continue;
    Values a(capacity), b(capacity), c(capacity);
    for (Values *values : {&a, &b, &c})
      for (f64 &value : *values)
        value = shape.lowest + int(random() % (shape.highest - shape.lowest + 1));
    for (const char *build : {"O3", "accumulators"})
      for (bool isConstant : {false, true}) {
        std::string kernel = shape.kernel + (isConstant ? "_constant" : "");
        Values wanted = productOf(shape, a, b, isConstant ? Values(capacity, 2) : c);
        Values found = multiply(kernel, a, b, c, build);
        found.resize(wanted.size());
        EXPECT_EQ(found, wanted) << kernel << ", " << build;
      }
  }
}

TEST_F(Matrices, InactiveLanesTakePart) {
  hip::Buffer<f32> sums(waveSize());
  loadKernels("Matrices").launch("masked", {{}, {waveSize()}}, sums.pointer);
  EXPECT_EQ(sums.read(), std::vector<f32>(waveSize(), 16));
}

TEST_F(Matrices, OnlyGfx90aFlushesDenormalHalves) {
  EXPECT_EQ(firstSum(isAmong(cdna) ? "f32_16x16x16f16" : "f32_16x16x16_f16", 0x1p-20, 1),
            card() == "gfx90a" ? 0 : 0x1p-16);
}

TEST_F(Matrices, Xf32HasElevenBits) {
  if (card() != "gfx942")
    GTEST_SKIP();
  EXPECT_EQ(firstSum("f32_16x16x8_xf32", 1 + 0x1p-10 + 0x1.8p-11, 1), 8 + 0x1p-7);
}

TEST_F(Matrices, IntegersWrapUnlessClamped) {
  if (!isAmong(rdna))
    GTEST_SKIP();
  EXPECT_EQ(firstSum("i32_16x16x16_i8", 1, 1, 0x1p31 - 1), -0x1p31 + 15);
  EXPECT_EQ(firstSum("saturating", 1, 1, 0x1p31 - 1), 0x1p31 - 1);
}

TEST_F(Matrices, Rdna3WritesOneHalfOfEachRegister) {
  if (card() != "gfx1100")
    GTEST_SKIP();
  Values ones(capacity, 1), sums(512, 3), wanted(512, 3);
  std::fill(sums.begin() + 256, sums.end(), 5);
  std::fill(wanted.begin() + 256, wanted.end(), 21);
  EXPECT_EQ(multiply("high_halves", ones, ones, sums), wanted);
}

TEST_F(Matrices, WhatTheEmulatorCannotVouchForStopsTheProgram) {
  if (card() == "gfx1201")
    GTEST_SKIP();
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  Values zeros(capacity), changed(capacity);
  changed[500] = 1;
  EXPECT_EXIT(multiply(isAmong(cdna) ? "permuted" : "uncopied", zeros, changed, zeros),
              testing::ExitedWithCode(xvcc::emulate::stoppedStatus),
              isAmong(cdna) ? "modifier 'blgp'" : "don't repeat lanes 0 to 15 of matrix B");
}

} // namespace
