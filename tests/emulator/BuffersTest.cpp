// Buffer instructions, and the range that their descriptor gives them.
#include "tests/emulator/Support.h"

namespace {

using Words = std::vector<u32>;

struct Outcome {
  Words result, memory;
};

Outcome access(const char *kernel, u32 bytes, u32 ofLane, u32 ofWave = 0) {
  hip::Buffer<u32> memory(Words{1, 2, 3, 0x84}), result(Words(4, 99));
  loadKernels("Buffers").launch(kernel, {}, memory.pointer, bytes, ofLane, ofWave, result.pointer);
  return {result.read(), memory.read()};
}

TEST(Buffers, EachWordBeyondTheRangeIsZero) {
  EXPECT_EQ(access("loadWords", 16, 0).result, (Words{1, 2, 3, 0x84}));
  EXPECT_EQ(access("loadWords", 12, 4).result, (Words{2, 3, 0, 0}));
  EXPECT_EQ(access("loadWords", 12, 4, 4).result, (Words{3, 0, 0, 0}));
  EXPECT_EQ(access("loadWords", 16, 0x80000000).result, Words(4));
  EXPECT_EQ(access("loadWords", 0, 0).result, Words(4));
}

TEST(Buffers, PartsOfWordsAreLoaded) {
  EXPECT_EQ(access("loadByte", 13, 12).result[0], 0xffffff84);
  EXPECT_EQ(access("loadByte", 12, 12).result[0], 0u);
  EXPECT_EQ(access("loadHalves", 10, 4).result[0], 0x30002u);
  EXPECT_EQ(access("loadHalves", 8, 4).result[0], 2u);
}

// The instruction's own offset, which is 4, moves both ends.
TEST(Buffers, CdnaLoadsStraightIntoLds) {
  if (waveSize() != 64)
    GTEST_SKIP();
  EXPECT_EQ(access("loadIntoShared", 16, 4).result, (Words{77, 3, 0, 0}));
  EXPECT_EQ(access("loadIntoShared", 8, 4).result, (Words{77, 0, 0, 0}));
}

TEST(Buffers, StoresBeyondTheRangeAreDropped) {
  EXPECT_EQ(access("storeWords", 12, 4).memory, (Words{1, 5, 6, 0x84}));
}

TEST(Buffers, AtomicOperationsKeepToTheRange) {
  Outcome inside = access("add", 12, 4, 4), beyond = access("add", 8, 8);
  EXPECT_EQ(inside.result[0], 3u);
  EXPECT_EQ(inside.memory, (Words{1, 2, 13, 0x84}));
  EXPECT_EQ(beyond.result[0], 0u);
  EXPECT_EQ(beyond.memory, (Words{1, 2, 3, 0x84}));
  EXPECT_EQ(access("addOnly", 4, 0).memory, (Words{11, 2, 3, 0x84}));
}

TEST(Buffers, ARangeBeyondTheAllocationOrAStrideStopsTheProgram) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  auto stops = testing::ExitedWithCode(xvcc::emulate::stoppedStatus);
  EXPECT_EXIT(access("storeWords", 32, 4), stops, "offset 16 of an allocation of 16 bytes");
  EXPECT_EXIT(access("strided", 16, 0), stops, "only buffers of plain bytes");
}

} // namespace
