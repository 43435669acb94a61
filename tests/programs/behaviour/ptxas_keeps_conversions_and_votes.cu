// flags:
//
// ptxas 13.0 miscompiles the plain PTX for each of these kernels.
#include "check.cuh"

__global__ void convert(const unsigned long long *in, unsigned *own, unsigned long long *out) {
  unsigned lane = blockIdx.x * 32 + threadIdx.x, first = in[lane] >> 32;
  unsigned *source = short(in[lane + 1]) != 0 ? &first : &own[lane];
  float any = __syncthreads_or(1) != 0;
  __shared__ unsigned totals[2];
  if (threadIdx.x < 2)
    totals[threadIdx.x] = 5;
  __syncthreads();
  if (*source != 0)
    atomicMax(totals, 0U);
  __syncthreads();
  out[lane] = __float_as_uint(any);
}

__global__ void vote(const unsigned *in, unsigned *counts, unsigned *out, int passes) {
  unsigned lane = in[threadIdx.x], everyone = ~0U;
  for (int pass = 0; pass < passes; ++pass) {
    everyone &= __ballot_sync(~0U, 1);
    int rounds = lane % 3;
    if (lane % 2 == 0)
      goto middle;
  top:
    out[threadIdx.x] = rounds;
  middle:
    if (lane % 4 != 0)
      atomicAdd(&counts[threadIdx.x], 1);
    if (rounds-- > 0)
      goto top;
  }
  out[threadIdx.x] = everyone;
}

__global__ void negate(const short *in, long long *out) {
  out[0] = short(-(in[0] | in[1]));
  out[1] = short(in[1] < 0 ? -in[1] : in[1]);
}

int main() {
  Buffer<short> shorts(std::vector<short>{0, -32768});
  Buffer<long long> negated(2);
  negate<<<1, 1>>>(shorts.ptr, negated.ptr);
  for (long long lowest : negated.read())
    expect_equal("the lowest short, negated", lowest, -32768);

  std::vector<unsigned> lanes(32);
  for (unsigned i = 0; i < 32; ++i)
    lanes[i] = i;
  Buffer<unsigned> in(lanes), counts(32), votes(32);
  Buffer<unsigned long long> words(33), bits(32);
  convert<<<1, 32>>>(words.ptr, counts.ptr, bits.ptr);
  expect_equal("true as a float", bits.read()[7], to_bits(1.0F));
  vote<<<1, 32>>>(in.ptr, counts.ptr, votes.ptr, 4);
  for (unsigned everyone : votes.read())
    expect_equal("lanes that voted", everyone, ~0U);
  return finish();
}
