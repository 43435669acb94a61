// flags: -fmad=false
// flags: -fmad=false -G
// flags: -DFAST -use_fast_math -Xarch_device -ffast-math -fstrict-aliasing
// flags: -DFAST -use_fast_math -Xarch_device -ffast-math -fstrict-aliasing -fmad=true -G
// needs: ftz(off) no_nans(off) reproducible(off)
// faults: type
//
// Each setting shows in the results of its region, and not on the lines before and after. Without
// FAST the file is strict and the regions opt in; with it, the other way round.
#include "check.cuh"

#include <xvcc/math.h>

#define PRAGMA(text) _Pragma(#text)

// `isRelaxed` is expanded three times, and takes the policy of each place. `apart` keeps the file's
// other settings from having the same effect.
#ifdef FAST
#define CHECK(apart, relaxed, strict, isRelaxed) CHECK_REGION(apart, strict, isRelaxed, true)
#else
#define CHECK(apart, relaxed, strict, isRelaxed) CHECK_REGION(apart, relaxed, isRelaxed, false)
#endif
#define CHECK_REGION(apart, setting, isRelaxed, outside)                                           \
  {                                                                                                \
    PRAGMA(xvcc fp apart)                                                                          \
    EXPECT(isRelaxed, outside);                                                                    \
    PRAGMA(xvcc push)                                                                              \
    PRAGMA(xvcc fp setting)                                                                        \
    EXPECT(isRelaxed, !(outside));                                                                 \
    PRAGMA(xvcc pop)                                                                               \
    EXPECT(isRelaxed, outside);                                                                    \
  }
#define UNMASKED reproducible(off)

#define EVER_DIFFERS(left, right)                                                                  \
  [&] {                                                                                            \
    bool differs = false;                                                                          \
    for (uint32_t bits = 0x3f800001; bits < 0x42000000; bits += 0x54321) {                         \
      float x = F32(bits);                                                                         \
      differs |= to_bits(left) != to_bits(right);                                                  \
    }                                                                                              \
    return differs;                                                                                \
  }()

// Whether a load of a float overlooks the store of an int to the same place.
#define OVERLOOKS_STORE                                                                            \
  [&] {                                                                                            \
    float *real = IN(memory);                                                                      \
    int *integer = IN(reinterpret_cast<int *>(memory));                                            \
    *real = 1;                                                                                     \
    *integer = 0;                                                                                  \
    float loaded = *real;                                                                          \
    return to_bits(loaded) != 0;                                                                   \
  }()

__global__ void nvccSettings(Log *out) {
  // The square is 1 + 2^-11 + 2^-24, which rounds to `rounded`.
  const float root = 1 + 0x1p-12F;
  const float rounded = 1 + 0x1p-11F;
  CHECK(UNMASKED, ftz(on), ftz(off), to_bits(IN(0x1p-126F) * IN(0.5F)) == 0)
  CHECK(reciprocal(off), prec_div(off), prec_div(on),
        EVER_DIFFERS(IN(7.F) / x, __fdiv_rn(IN(7.F), x)))
  // On the CPU the approximate root is the exact one.
  if (EVER_DIFFERS(xvcc::fast_sqrtf(x), __fsqrt_rn(x)))
    CHECK(UNMASKED, prec_sqrt(off), prec_sqrt(on), EVER_DIFFERS(sqrtf(x), __fsqrt_rn(x)))
  CHECK(UNMASKED, fmad(on), fmad(off), to_bits(IN(root) * IN(root) - IN(rounded)) != 0)
  CHECK(UNMASKED, intrinsics(on), intrinsics(off), !EVER_DIFFERS(sinf(x), __sinf(x)))
  CHECK(UNMASKED, use_fast_math(on), use_fast_math(off), !EVER_DIFFERS(logf(x), __logf(x)))
  CHECK(UNMASKED, use_fast_math(on), precise, to_bits(IN(0x1p-126F) * IN(0.5F)) == 0)
}

// The results that show `no_nans` and `no_infs` are unspecified. These are xvcc's.
__global__ void clangSettings(Log *out, float *memory){
    CHECK(UNMASKED, no_nans(on), no_nans(off),
          !isnan(F32(kNaN32))) CHECK(UNMASKED, no_infs(on), no_infs(off), !isinf(F32(kInf32)))
        CHECK(reassociate(off), no_signed_zeros(on), no_signed_zeros(off),
              to_bits(F32(kSign32) + 0.F) != 0) CHECK(UNMASKED, reassociate(on), reassociate(off),
                                                      to_bits(IN(1.F) + 0x1p30F - 0x1p30F) != 0)
            CHECK(prec_div(on), reciprocal(on), reciprocal(off),
                  EVER_DIFFERS(x / 3.F, __fdiv_rn(x, 3.F)))
#ifndef __CUDACC_DEBUG__
                CHECK(UNMASKED, strict_aliasing(on), strict_aliasing(off), OVERLOOKS_STORE)
#endif
}

__global__ void furtherSettings(Log *out) {
  // `reproducible` shows by masking another setting.
  CHECK_REGION(prec_div(off), reproducible(on), EVER_DIFFERS(IN(7.F) / x, __fdiv_rn(IN(7.F), x)),
               true)
  CHECK_REGION(prec_div(off) reproducible(on), reproducible(off),
               EVER_DIFFERS(IN(7.F) / x, __fdiv_rn(IN(7.F), x)), false)

  // The product exceeds `truncated` by three quarters of an ulp.
  const float left = 1 + 0x1.8p-12F;
  const float right = 1 + 0x1p-12F;
  const float truncated = 1 + 0x1.4p-11F;
  CHECK_REGION(fmad(on), fmad(truncate), to_bits(IN(left) * IN(right) - IN(truncated)) == 0, false)
  CHECK_REGION(fmad(truncate), fmad(off), to_bits(IN(left) * IN(right) - IN(truncated)) == 0, true)
}

int main() {
  Buffer<float> memory(1);
  RUN(nvccSettings);
  RUN(clangSettings, memory.ptr);
  RUN(furtherSettings);
  return finish();
}
