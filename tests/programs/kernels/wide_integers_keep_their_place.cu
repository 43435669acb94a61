// `__int128` is aligned to 16 bytes in every kind of memory.
#include "check.cuh"

struct Entry {
  char tag;
  unsigned __int128 value;
  short after;
};
__constant__ Entry constants[2] = {{}, {1, 20, 300}};

__device__ __noinline__ Entry doubled(Entry entry) {
  entry.value *= 2;
  return entry;
}
__device__ int sumOf(const Entry &entry) { return entry.tag + int(entry.value) + entry.after; }

__global__ void places(Log *out, int before, __int128 scalar, char between, Entry entry,
                       Entry *result) {
  EXPECT(before + int(scalar >> 70) + between, 6);
  EXPECT(sumOf(entry), 654);
  EXPECT(sumOf(constants[IN(1)]), 321);
  __shared__ Entry shared[3];
  Entry local[3] = {};
  shared[IN(2)] = local[IN(1)] = doubled(entry);
  EXPECT(reinterpret_cast<const char *>(local)[IN(sizeof(Entry) + 16)], 100);
  EXPECT(reinterpret_cast<const char *>(shared)[IN(2 * sizeof(Entry) + 16)], 100);
  result[IN(1)] = shared[IN(2)];
}

int main() {
  Buffer<Entry> result(2);
  RUN(places, 1, __int128(2) << 70, 3, (Entry{4, 50, 600}), result.ptr);
  Entry last = result.read()[1];
  expect_equal("written", last.tag + int(last.value) + last.after, 704);
  return finish();
}
