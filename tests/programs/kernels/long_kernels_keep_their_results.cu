// The CPU port cuts a long kernel into pieces, and shares the code of its accesses between them.
#include "check.cuh"

#include <cuda_fp16.h>

constexpr int steps = 60;
constexpr int size = 4096;

struct Tables {
  const unsigned char *bytes;
  const short *shorts;
  const uint2 *pairs;
  const unsigned *words;
};

/// Consecutive, interleaved, far apart, wrapping and scattered, in elements of each size.
__host__ __device__ unsigned mix(Tables in, unsigned short *out, unsigned hash, int i, int step) {
  hash = hash * 31 + in.bytes[i + step] + in.shorts[3 * i + step] + in.words[17 * i + step];
  hash ^= in.words[(i + 7 * step) % 50] + in.shorts[(hash >> 8) % size];
  if ((hash & 3) != 0)
    hash += in.pairs[i + step].x * in.pairs[i + step].y + in.words[i + step];
  out[i * steps + step] = hash;
  __half small = __float2half(static_cast<float>(hash & 15));
  return hash + static_cast<int>(__half2float(small * small + small));
}

__global__ void unrolled(Tables in, unsigned short *out, unsigned *hashes) {
  int i = threadIdx.x;
  unsigned hash = i;
#pragma unroll
  for (int step = 0; step < steps; ++step) {
    hash = mix(in, out, hash, i, step);
    if (step % 20 == 19)
      hash += __syncthreads_count(1);
  }
  hashes[i] = hash;
}

template <class T> std::vector<T> noise() {
  std::vector<T> values(size);
  auto *bytes = reinterpret_cast<unsigned char *>(values.data());
  for (unsigned i = 0; i < size * sizeof(T); ++i)
    bytes[i] = (i * i * 2654435761U) >> 24;
  return values;
}

int main() {
  constexpr int threads = 75;
  auto bytes = noise<unsigned char>();
  auto shorts = noise<short>();
  auto pairs = noise<uint2>();
  auto words = noise<unsigned>();
  Buffer<unsigned char> deviceBytes(bytes);
  Buffer<short> deviceShorts(shorts);
  Buffer<uint2> devicePairs(pairs);
  Buffer<unsigned> deviceWords(words), hashes(threads);
  Buffer<unsigned short> out(threads * steps);
  unrolled<<<1, threads>>>({deviceBytes.ptr, deviceShorts.ptr, devicePairs.ptr, deviceWords.ptr},
                           out.ptr, hashes.ptr);

  std::vector<unsigned> got = hashes.read();
  std::vector<unsigned short> stored(threads * steps);
  for (int i = 0; i < threads; ++i) {
    unsigned hash = i;
    for (int step = 0; step < steps; ++step)
      hash = mix({bytes.data(), shorts.data(), pairs.data(), words.data()}, stored.data(), hash, i,
                 step) +
             (step % 20 == 19 ? threads : 0);
    expect_equal("hash", got[i], hash);
  }
  expect_equal("stores", out.read() == stored, true);
  return finish();
}
