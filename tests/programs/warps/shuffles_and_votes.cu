// flags:
// flags: -G
// Warp operations in blocks of every shape, against what the host works out for each lane.
#include "check.cuh"

constexpr unsigned everyLane = 0xffffffff;

struct Seen {
  unsigned byLane, byCount, tileSum, tileVotes, unanimous, peers, allAlike, active, sumOfSome;
};

__global__ void exchange(const unsigned *input, int distance, Seen *seen) {
  unsigned rank = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  unsigned lane = rank % 32;
  unsigned value = input[rank];
  Seen own = {};
  own.byLane = __shfl_sync(everyLane, value, static_cast<int>(value % 32));
  own.byCount = __shfl_down_sync(everyLane, value, distance, 16);

  unsigned tile = 0xffU << (lane & 24);
  own.tileSum = value;
  for (int step = 4; step > 0; step /= 2)
    own.tileSum += __shfl_xor_sync(tile, own.tileSum, step, 8);
  own.tileVotes = __ballot_sync(tile, value % 3 == 0) & tile;

  own.unanimous = __uni_sync(everyLane, rank < 40) != 0;
  own.peers = __match_any_sync(everyLane, static_cast<unsigned long long>(value % 5) << 40);
  int alike = 0;
  own.allAlike = __match_all_sync(everyLane, rank / 48, &alike) != 0 ? alike : 2;

  unsigned odd = __ballot_sync(everyLane, value % 2);
  if (value % 2 != 0) {
    own.active = __activemask() & ~odd;
    own.sumOfSome = __shfl_sync(odd, value, __ffs(static_cast<int>(odd)) - 1) + value;
  }
  seen[rank] = own;
}

template <class Test> unsigned lanesWhere(const unsigned *warp, Test test) {
  unsigned lanes = 0;
  for (unsigned lane = 0; lane < 32; ++lane)
    lanes |= static_cast<unsigned>(test(warp[lane])) << lane;
  return lanes;
}

void checkBlock(dim3 size) {
  constexpr int distance = 5;
  std::vector<unsigned> values(size.x * size.y * size.z);
  for (unsigned &value : values)
    value = next_random() % 1000;
  Buffer<unsigned> input(values);
  Buffer<Seen> output(values.size());
  exchange<<<1, size>>>(input.ptr, distance, output.ptr);
  std::vector<Seen> seen = output.read();

  for (unsigned rank = 0; rank < values.size(); ++rank) {
    unsigned lane = rank % 32;
    unsigned value = values[rank];
    const unsigned *warp = &values[rank - lane];
    const Seen &own = seen[rank];
    expect_equal("shuffle from any lane", own.byLane, warp[value % 32]);
    expect_equal("shuffle by a variable", own.byCount,
                 lane % 16 + distance < 16 ? warp[lane + distance] : value);
    unsigned tileSum = 0;
    for (unsigned member = 0; member < 8; ++member)
      tileSum += warp[(lane & 24) + member];
    expect_equal("sum of a tile", own.tileSum, tileSum);
    expect_equal("ballot of a tile", own.tileVotes, lanesWhere(warp, [](unsigned other) {
                                                      return other % 3 == 0;
                                                    }) & 0xffU << (lane & 24));
    expect_equal("unanimous", own.unanimous, rank / 32 != 1);
    expect_equal("match any", own.peers,
                 lanesWhere(warp, [&](unsigned other) { return other % 5 == value % 5; }));
    expect_equal("match all", own.allAlike, rank / 32 == 1 ? 2 : 1);
    expect_equal("active lanes that did not branch", own.active, 0);
    unsigned odd = lanesWhere(warp, [](unsigned other) { return other % 2 != 0; });
    expect_equal("shuffle in a branch", own.sumOfSome,
                 value % 2 != 0 ? warp[__builtin_ctz(odd)] + value : 0);
  }
}

int main() {
  for (dim3 size : {dim3(96), dim3(32, 3), dim3(8, 4, 3), dim3(48, 2)})
    checkBlock(size);
  return finish();
}
