// flags: -Wno-nan-infinity-disabled
// flags: -Wno-nan-infinity-disabled -DOPT_OUT -use_fast_math -G
// needs: ftz(off) no_nans(off) reproducible(off)
//
// A region reaches each kind of operation, and each spelling of a Math API call.
#include "include/flushing.cuh"

#if __has_include(<cuda/std/cmath>)
#include <cuda/std/cmath>
#endif

using Vector = float __attribute__((ext_vector_type(4)));

// A bit for each operation that flushed.
#define FLUSHING_OPERATIONS                                                                        \
  [&] {                                                                                            \
    float x = IN(kTiny);                                                                           \
    float one = IN(1.F);                                                                           \
    float assigned = x;                                                                            \
    assigned *= one;                                                                               \
    float mixed = x;                                                                               \
    mixed *= IN(1.0);                                                                              \
    Vector vector = Vector{one, x, one, one} * one;                                                \
    _Complex float complex = __builtin_complex(x, x);                                              \
    _Complex float unit = __builtin_complex(one, IN(0.F));                                         \
    float results[] = {x + IN(0.F),                                                                \
                       x / one,                                                                    \
                       -(-x * one),                                                                \
                       assigned,                                                                   \
                       mixed,                                                                      \
                       vector.y,                                                                   \
                       __real__(complex * unit),                                                   \
                       __imag__(complex / unit),                                                   \
                       float(IN(double(kTiny))),                                                   \
                       float(to_bits(double(x)) != 0),                                             \
                       float(x > 0),                                                               \
                       float(bool(x)),                                                             \
                       fabsf(x),                                                                   \
                       std::abs(x),                                                                \
                       std::sqrt(x),                                                               \
                       max(x, IN(0.F)),                                                            \
                       __builtin_fmaxf(x, IN(0.F)),                                                \
                       std::fma(x, one, IN(0.F)),                                                  \
                       std::ceil(x),                                                               \
                       __fmul_rn(x, one),                                                          \
                       float(__float2int_ru(x))};                                                  \
    uint32_t flushed = 0;                                                                          \
    for (float result : results)                                                                   \
      flushed = flushed << 1 | (to_bits(result) << 33 == 0);                                       \
    return flushed;                                                                                \
  }()
constexpr uint32_t kAllOperations = (1 << 21) - 1;

// Here the intrinsic is far from the sine.
constexpr float kLarge = 1e7F;
#define IS_INTRINSIC(sine) (to_bits(sine(IN(kLarge))) == to_bits(__sinf(IN(kLarge))))
#if __has_include(<cuda/std/cmath>)
#define LIBCUDACXX_SINE cuda::std::sin
#else
#define LIBCUDACXX_SINE std::sin
#endif
#define EXPECT_INTRINSICS(want)                                                                    \
  EXPECT(IS_INTRINSIC(sinf), want);                                                                \
  EXPECT(IS_INTRINSIC(::sin), want);                                                               \
  EXPECT(IS_INTRINSIC(std::sin), want);                                                            \
  EXPECT(IS_INTRINSIC(LIBCUDACXX_SINE), want);                                                     \
  EXPECT(IS_INTRINSIC(__builtin_sinf), want);

// It has a name from the Math API, but it is the user's.
namespace user {
__device__ float sin(float x) { return sinf(x); }
} // namespace user

#ifdef OPT_OUT
constexpr bool kFileIsFast = true;
#else
constexpr bool kFileIsFast = false;
#endif

__global__ void operations(Log *out) {
  EXPECT((FLUSHING_OPERATIONS), kFileIsFast ? kAllOperations : 0);
  EXPECT_INTRINSICS(kFileIsFast)
#ifdef OPT_OUT
#pragma xvcc fp precise
#else
#pragma xvcc fp use_fast_math(on)
#endif
  EXPECT((FLUSHING_OPERATIONS), kFileIsFast ? 0 : kAllOperations);
  EXPECT_INTRINSICS(!kFileIsFast)
  EXPECT(IS_INTRINSIC(user::sin), kFileIsFast);
  float (*pointer)(float) = sinf;
  EXPECT(IS_INTRINSIC(IN(pointer)), kFileIsFast);
  pointer = std::sin;
  EXPECT(IS_INTRINSIC(IN(pointer)), kFileIsFast);
}

// The square is 1 + 2^-11 + 2^-24, and only a fused operation sees the last term.
constexpr float kRoot = 1 + 0x1p-12F;
constexpr float kRounded = 1 + 0x1p-11F;

__global__ void fusion(Log *out) {
#pragma xvcc fp fmad(on)
  {
#pragma xvcc push
#pragma xvcc fp fmad(off)
    float product = IN(kRoot) * IN(kRoot);
#pragma xvcc pop
    EXPECT(product - IN(kRounded), 0);
  }
  {
    float product = IN(kRoot) * IN(kRoot);
#pragma xvcc fp fmad(off)
    EXPECT(product - IN(kRounded), 0);
  }
#ifndef __CUDACC_DEBUG__
  float incremented = IN(kRoot) * IN(kRoot);
  EXPECT(--incremented, 0x1p-11F + 0x1p-24F);
  float separate = IN(kRoot) * IN(kRoot);
#pragma xvcc fp fmad(off)
  EXPECT(--separate, 0x1p-11F);
#endif
}

// Code outside a region learns nothing from what the region assumed.
__global__ void assumptions(Log *out, float *sink) {
#pragma xvcc fp precise
  float nan = F32(kNaN32);
  float infinity = F32(kInf32);
  float copy;
  {
#pragma xvcc fp no_nans(on) no_infs(on)
    sink[0] = nan * 2 + infinity;
    sink[1] = nan < infinity ? sqrtf(nan) : expf(infinity);
    copy = nan;
  }
  EXPECT(isnan(nan), true);
  EXPECT(std::isnan(copy), true);
  EXPECT(nan != nan, true); // NOLINT(misc-redundant-expression)
  EXPECT(isinf(infinity), true);
  EXPECT(std::isfinite(infinity), false);
}

// Whether a product and a sum fuse, whether a sum is regrouped, and whether NaN is overlooked.
#define EXPECT_POLICY(fuses, regroups, overlooksNan)                                               \
  EXPECT(to_bits(IN(kRoot) * IN(kRoot) - IN(kRounded)) != 0, fuses);                               \
  EXPECT(to_bits(IN(1.F) + 0x1p30F - 0x1p30F) != 0, regroups);                                     \
  EXPECT(!isnan(F32(kNaN32)), overlooksNan);

#pragma xvcc fp precise no_signed_zeros(on)
#pragma float_control(precise, off, push)
#pragma xvcc push
#pragma xvcc fp fmad(off)
__device__ void whileImprecise(Log *out){EXPECT_POLICY(false, true, true)}
#pragma float_control(pop)
__device__ void afterClangsPop(Log *out){EXPECT_POLICY(false, false, false)}
#pragma xvcc pop

__global__ void clangPragmas(Log *out) {
  whileImprecise(out);
  afterClangsPop(out);
  {
#pragma clang fp contract(off) reassociate(on)
      EXPECT_POLICY(false, true, false){
#pragma STDC FP_CONTRACT ON
          EXPECT_POLICY(true, true, false)} {
#pragma float_control(precise, on)
          EXPECT_POLICY(false, false, false)}
#pragma xvcc fp reassociate(off)
      EXPECT_POLICY(false, false, false)} EXPECT_POLICY(true, false, false) {
#pragma clang fp reciprocal(on)
    EXPECT(IN(5.F) / 3.F, 5 * (1 / 3.F));
  }
  EXPECT_BITS(IN(5.F) / 3.F, 0x3fd55555);
}

int main() {
  Buffer<float> sink(2);
  RUN(operations);
  RUN(fusion);
  RUN(assumptions, sink.ptr);
  RUN(clangPragmas);
  return finish();
}
