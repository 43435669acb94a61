// flags: -arch=sm_90 -ffp-nvidia-bits
// flags: -arch=sm_90 -ffp-nvidia-bits -use_fast_math -DFAST
// needs: intrinsics(off) fmad(on) reproducible(off)
// On NVIDIA these functions are the toolkit's, and ptxas fuses them. Every checksum is an H200's.
#include "check.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

constexpr unsigned count = 1 << 16;

/// `a` takes every value, and the others are mostly near 1.
template <class T, class Call> __global__ void apply(Call call, uint16_t *out) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  auto other = [&](unsigned factor) {
    unsigned bits = i * factor >> 11;
    return from_bits<T>(i % 8 == 0 ? bits : (bits & 0x83ff) + to_bits(T(0.5F)));
  };
  out[i] = to_bits(call(from_bits<T>(i), other(0x9e3779b1), other(0x85ebca77), other(0xc2b2ae3d)));
}

template <class T, class Call> uint64_t checksumOf(Call call) {
  Buffer<uint16_t> out(count);
  apply<T><<<count / 256, 256>>>(call, out.ptr);
  uint64_t checksum = 0;
  for (uint16_t bits : out.read())
    checksum = (checksum ^ checksum >> 32 ^ bits) * 0x9e3779b97f4a7c15;
  return checksum;
}

#define CHECK(name, expression, ofHalves, ofBfloats)                                               \
  struct name {                                                                                    \
    template <class T>                                                                             \
    __device__ T operator()(T a, [[maybe_unused]] T b, [[maybe_unused]] T c,                       \
                            [[maybe_unused]] T d) const {                                          \
      return expression;                                                                           \
    }                                                                                              \
  };                                                                                               \
  static const bool checked##name = (checks.push_back([] {                                         \
    expect_equal(#name " of halves", checksumOf<__half>(name()), ofHalves);                        \
    expect_equal(#name " of bfloats", checksumOf<__nv_bfloat16>(name()), ofBfloats);               \
  }),                                                                                              \
                                     true)

static std::vector<void (*)()> checks;

template <class T>
using PairOf = std::conditional_t<std::is_same_v<T, __half>, __half2, __nv_bfloat162>;

template <class T> __device__ T acrossPair(T a, T b, T c, T d) {
  PairOf<T> products = PairOf<T>(a, b) * PairOf<T>(c, d);
  return products.x + products.y;
}

template <class T> __device__ T inPairs(T a, T b, T c, T d) {
  using Pair = PairOf<T>;
  Pair result = Pair(a, b) * Pair(c, a) - Pair(d, c) * Pair(b, d);
  return __hmax(result.x, result.y);
}

template <class T> __device__ T withOtherUse(T product, T c) {
  return __hmax(product + c, product);
}

CHECK(Sum, a *b + c, 0xffe48caf14ab7fe0, 0x9c334f976155b227);
CHECK(Difference, c - a * b, 0xa73128234bda90a7, 0x93b1388834e98bde);
CHECK(TwoProducts, a *b + c * d, 0xcdf93cebbde9fa48, 0xadd3a7973b7de64e);
CHECK(TwoSums, __hmax(a *b + c, d - a * b), 0xdad89580fc5a3a25, 0xeca45b6adf040c8);
CHECK(Negated, -(a *b) + c, 0xa73128234bda90a7, 0x93b1388834e98bde);
CHECK(Saturated, __hadd_sat(a *b, c), 0x91db12e5f08d926, 0x6882260e83fa7784);
CHECK(Pairs, inPairs(a, b, c, d), 0x1506ed77754eca9c, 0xf80e1e021be4d361);
CHECK(AcrossPair, acrossPair(a, b, c, d), 0x599f8369befe2865, 0x8dfca059d25335f);
CHECK(OtherUse, withOtherUse(a *b, c), 0x653d39adce1e8bc1, 0x2ab57733cc004c3);
CHECK(RoundedProduct, __hmul_rn(a, b) + c, 0x1190dd2d299d2abb, 0x5f60bd7b78ba022);
CHECK(RoundedSum, __hadd_rn(a *b, c), 0x1190dd2d299d2abb, 0x5f60bd7b78ba022);
CHECK(Quotient, a / b, 0xed04ddb77209b42c, 0xbe9c6245e38a3004);
CHECK(Reciprocal, hrcp(a), 0xa5da2e819f0396de, 0xf363c07575e6959d);
CHECK(Root, hsqrt(a), 0xe0f8883afb33506b, 0x127912987055c233);
CHECK(Exponential, hexp(a), 0x43c9cbbaa97f06ee, 0x29b320619913b5b8);
CHECK(Logarithm, hlog(a), 0xa9f530865df4926, 0x30e6bdc9d704b408);
CHECK(Tanh, htanh_approx(a), 0xc7b14875ebac3bee, 0x32d58521c3af4cc8);
CHECK(Maximum, __hmax(a, b), 0x108910d2ab79a156, 0x728dedcd0dc7c716);
CHECK(Size, __habs(a), 0xc86e60bbd03911fd, 0x900f3505734f558);
CHECK(Negation, __hneg(a), 0x5fb089914c429727, 0xe25c0b579c8b88b1);
#ifdef FAST
CHECK(FastSine, hsin(a), 0x887b786e86bd652b, 0x1e5603203d10465a);
CHECK(FastCosine, hcos(a), 0x449c39d5754213a6, 0xf05e40bb6c4a991d);
CHECK(FastTanh, htanh(a), 0x3bcd840c7f9d594f, 0x8a3aeda72cff7e80);
#else
CHECK(Sine, hsin(a), 0x887b786e86bd652b, 0x74073645b7cce7c9);
#endif

int main() {
  for (auto check : checks)
    check();
  return finish();
}
