// Whole kernels that plain clang builds, with and without optimisation, give the host's results.
#include "tests/emulator/Support.h"

#include <algorithm>
#include <numeric>

namespace {

class Programs : public testing::TestWithParam<const char *> {
protected:
  hip::Module module = loadKernels("Programs", GetParam());
};
INSTANTIATE_TEST_SUITE_P(Builds, Programs, testing::Values("O3", "O0"));

template <typename Function> auto tabulate(u32 count, Function function) {
  std::vector<decltype(function(0u))> values(count);
  for (u32 index = 0; index < count; ++index)
    values[index] = function(index);
  return values;
}

TEST_P(Programs, ThreadsKnowTheirPlace) {
  hip::Buffer<u32> results(15 * 14 * 12);
  module.launch("indices", {{3, 2, 4}, {5, 7, 3}}, results.pointer);
  EXPECT_EQ(results.read(), tabulate(results.count, [](u32 i) {
              return i % 15 | i / 15 % 14 << 8 | i / 210 << 16;
            }));
}

TEST_P(Programs, TiledMatrixProduct) {
  constexpr u32 size = 48;
  auto a = tabulate(size * size, [](u32 i) { return f32(i % 13) - 6; });
  auto b = tabulate(size * size, [](u32 i) { return f32(i % 7) / 4; });
  hip::Buffer<f32> left(a), right(b), product(a.size());
  module.launch("multiply", {{3, 3}, {16, 16}}, left.pointer, right.pointer, product.pointer, size);
  EXPECT_EQ(product.read(), tabulate(size * size, [&](u32 i) {
              f32 sum = 0;
              for (u32 k = 0; k < size; ++k)
                sum += a[i / size * size + k] * b[k * size + i % size];
              return sum;
            }));
}

template <typename T> void checkSort(const hip::Module &module) {
  Random random;
  auto values = tabulate(1024, [&](u32) { return T(random()); });
  hip::Buffer<T> onCard(values);
  module.launch("sort" + std::to_string(8 * sizeof(T)), {{1}, {1024}, 1024 * sizeof(T)},
                onCard.pointer);
  std::ranges::sort(values);
  EXPECT_EQ(onCard.read(), values);
}

TEST_P(Programs, SortInDynamicLds) {
  checkSort<i8>(module);
  checkSort<i16>(module);
  checkSort<i64>(module);
}

TEST_P(Programs, RecursiveAndIndirectCalls) {
  hip::Buffer<u32> results(100);
  module.launch("calls", {{1}, {100}}, results.pointer);
  constexpr u32 fibonacci[] = {0, 1, 1, 2, 3, 5, 8, 13};
  EXPECT_EQ(results.read(),
            tabulate(100, [&](u32 i) { return i % 3 ? fibonacci[i % 8] : i % 8 * (i % 8); }));
}

TEST_P(Programs, FlatPointersReachEachAddressSpace) {
  hip::Buffer<u32> results(128);
  module.launch("addressSpaces", {{1}, {128}}, results.pointer);
  EXPECT_EQ(results.read(), tabulate(128, [](u32 i) {
              u32 count = i ? std::ranges::count(std::to_string(i * 7919), '0' + i % 10) : 0;
              return 100 * count + (i % 2 ? 100 : 1);
            }));
}

TEST_P(Programs, RegistersSpill) {
  auto values = tabulate(124, [](u32 i) { return i * i; });
  hip::Buffer<u32> inputs(values), results(64);
  module.launch("spills", {{1}, {64}}, results.pointer, inputs.pointer);
  EXPECT_EQ(results.read(), tabulate(64, [&](u32 i) {
              return std::accumulate(values.rend() - 60 - i, values.rend() - i, 0u,
                                     [](u32 sum, u32 value) { return sum * 3 + value; });
            }));
}

template <typename T> void checkAtomics(const hip::Module &module, const std::string &type) {
  hip::Buffer<T> inMemory(7), fromShared(7);
  module.launch("atomics_" + type, {{1}, {200}}, inMemory.pointer, fromShared.pointer);
  for (std::vector<T> cells : {inMemory.read(), fromShared.read()}) {
    cells[5] += cells[6]; // the last value exchanged, and all those before it
    cells.pop_back();
    EXPECT_EQ(cells, (std::vector<T>{19900, -19900, -50, 149, 19900, 19900})) << type;
  }
}

TEST_P(Programs, Atomics) {
  checkAtomics<i32>(module, "i32");
  checkAtomics<i64>(module, "i64");
  checkAtomics<f32>(module, "f32");
  checkAtomics<f64>(module, "f64");
}

TEST_P(Programs, AtomicSumsHandOutDisjointRanges) {
  hip::Buffer<u32> counter(1), results(5000);
  module.launch("tickets", {{1}, {100}}, counter.pointer, results.pointer);
  std::vector<u32> lengths = results.read();
  u32 end = 0, ranges = 0;
  for (; lengths[end] != 0; end += lengths[end])
    ++ranges;
  EXPECT_EQ(ranges, 66u);
  EXPECT_EQ(counter.read()[0], end);
}

TEST_P(Programs, LanesExchangeValues) {
  hip::Buffer<u32> results(8 * 128);
  module.launch("lanes", {{1}, {128}}, results.pointer);
  EXPECT_EQ(results.read(), tabulate(8 * 128, [size = waveSize()](u32 i) {
              u32 thread = i / 8, lane = thread % size, first = 1000 + thread - lane;
              bool isActive = thread % 4 > 1;
              const u32 wanted[] = {lane,
                                    first + (lane * 5 + 1) % size,
                                    first + (lane - 3) % size,
                                    first + (lane ^ 6),
                                    lane % 16 < 2 ? 7 : first + lane - 2,
                                    first + 17,
                                    isActive ? first + 2 : 0,
                                    isActive ? (size - 8) / 2 : 0};
              return wanted[i % 8];
            }));
}

TEST_P(Programs, WavesAndBlocksCanWaitForLaterOnes) {
  u32 waves = 4 * 128 / waveSize();
  hip::Buffer<u32> turn(1), order(waves);
  module.launch("waitForLater", {{4}, {128}}, turn.pointer, order.pointer);
  EXPECT_EQ(order.read(), tabulate(waves, [&](u32 i) { return waves - 1 - i; }));
}

TEST_P(Programs, StreamsRunAtOnceAndWaitForEvents) {
  hip::Buffer<u32> flags(std::vector<u32>{1, 0, 0, 0});
  void *streams[3], *done;
  for (void *&stream : streams)
    hip::call("hipStreamCreate", &stream);
  hip::call("hipEventCreate", &done);
  // The first kernel ends only after the last has run, and the copy must wait for both.
  module.launch("awaitThenSet", {{}, {}, 0, streams[0]}, flags.pointer, 1, 2);
  hip::call("hipEventRecord", done, streams[0]);
  hip::call("hipStreamWaitEvent", streams[1], done, 0);
  hip::call("hipMemcpyDtoDAsync", flags.pointer + 3, flags.pointer + 2, sizeof(u32), streams[1]);
  module.launch("awaitThenSet", {{}, {}, 0, streams[2]}, flags.pointer, 0, 1);
  hip::call("hipDeviceSynchronize");
  EXPECT_EQ(flags.read(), std::vector<u32>(4, 1));
  for (void *stream : streams)
    hip::call("hipStreamDestroy", stream);
}

TEST(Runtime, CopiesOfAnySizeAndAlignment) {
  Random random;
  auto bytes = tabulate(5'000'003, [&](u32) { return u8(random()); });
  hip::Buffer<u8> onCard(bytes);
  for (size_t size : {1, 7, 4099, 2'000'001}) {
    hip::call("hipMemcpyDtoD", onCard.pointer + 3, onCard.pointer + bytes.size() - size, size);
    std::copy(bytes.end() - size, bytes.end(), bytes.begin() + 3);
    hip::call("hipMemset", onCard.pointer + bytes.size() - size, 9, size);
    std::fill(bytes.end() - size, bytes.end(), 9);
  }
  EXPECT_TRUE(onCard.read() == bytes);
}

} // namespace
