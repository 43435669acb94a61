// Exact and correctly rounded floating-point operations. They run in the host's rounding mode,
// which the caller sets; the caller also flushes denormals.
#include "tools/emulate/isa/Floats.h"
#include "tools/emulate/isa/Integers.h"
#include "tools/emulate/isa/VectorTable.h"

namespace xvcc::emulate {
namespace {

// A double holds enough of a sum of halves for the second rounding to be harmless.
f16 fused(f16 a, f16 b, f16 c) { return f16(__builtin_fma(f64(a), f64(b), f64(c))); }
f32 fused(f32 a, f32 b, f32 c) { return __builtin_fmaf(a, b, c); }
f64 fused(f64 a, f64 b, f64 c) { return __builtin_fma(a, b, c); }

template <typename T> T scale(T x, i32 exponent) {
  if constexpr (sizeof(T) == 8) // a long double holds the exact result
    return T(__builtin_ldexpl(x, larger(-4000, smaller(exponent, 4000))));
  else
    return T(x * fromBits<f64>(u64(larger(-500, smaller(exponent, 500)) + 1023) << 52));
}

template <typename T> T fraction(T x) {
  constexpr BitsOf<T> belowOne = Format<T>::bias * Format<T>::smallestNormal - 1;
  T rest = x - T(__builtin_floor(x));
  return rest == 1 ? fromBits<T>(belowOne) : rest;
}

template <typename T> T unsignalled(T x) { return isNan(x) ? quieted(x) : x; }

template <typename T> T median(T a, T b, T c) {
  if (isNan(a) || isNan(b) || isNan(c))
    return minimum(minimum(a, b), c);
  T largest = maximum(maximum(a, b), c);
  return largest == a ? maximum(b, c) : largest == b ? maximum(a, c) : maximum(a, b);
}

template <bool flushes> f32 addProductsOfHalves(u32 a, u32 b, f32 sum) {
  auto half = [](u32 bits) {
    return f32(flushes ? flushDenormal(fromBits<f16>(bits)) : fromBits<f16>(bits));
  };
  return sum + half(a) * half(b) + half(a >> 16) * half(b >> 16);
}

template <typename T, typename Exponent> void defineFormat(VectorTable &table) {
  table.define<T>("v_add_f#", [](T a, T b) -> T { return a + b; });
  table.define<T>("v_mul_f#", [](T a, T b) -> T { return a * b; });
  table.define<T>("v_fma_f# v_fmac_f# v_fmaak_f# v_fmamk_f# v_fma_legacy_f#",
                  [](T a, T b, T c) { return fused(a, b, c); });
  table.define<T>("v_min_f#", [](T a, T b) { return minimum(a, b); });
  table.define<T>("v_max_f#", [](T a, T b) { return maximum(a, b); });
  table.define<T>("v_min_f#:rdna4",
                  [](T a, T b) { return minimum(unsignalled(a), unsignalled(b)); });
  table.define<T>("v_max_f#:rdna4",
                  [](T a, T b) { return maximum(unsignalled(a), unsignalled(b)); });
  table.define<T>("v_minimum_f#",
                  [](T a, T b) -> T { return isNan(a) || isNan(b) ? T(a + b) : minimum(a, b); });
  table.define<T>("v_maximum_f#",
                  [](T a, T b) -> T { return isNan(a) || isNan(b) ? T(a + b) : maximum(a, b); });
  table.define<T>("v_trunc_f#", [](T a) { return __builtin_elementwise_trunc(a); });
  table.define<T>("v_floor_f#", [](T a) { return __builtin_elementwise_floor(a); });
  table.define<T>("v_ceil_f#", [](T a) { return __builtin_elementwise_ceil(a); });
  table.define<T>("v_rndne_f#", [](T a) { return __builtin_elementwise_roundeven(a); });
  table.define<T>("v_fract_f#", [](T a) { return fraction(a); });
  table.define<T>("v_ldexp_f#", [](T a, Exponent exponent) { return scale(a, exponent); });
  table.define<T>("v_frexp_mant_f#", [](T a) {
    int exponent;
    return isFinite(a) ? T(__builtin_frexp(a, &exponent)) : a;
  });
  table.define<T>("v_frexp_exp_i32_f# v_frexp_exp_i16_f#", [](T a) {
    int exponent = 0;
    if (isFinite(a))
      __builtin_frexp(a, &exponent);
    return Exponent(exponent);
  });
}

template <typename T> void defineNarrowFormat(VectorTable &table) {
  table.define<T>("v_sub_f#", [](T a, T b) -> T { return a - b; });
  table.define<T>("v_subrev_f#", [](T a, T b) -> T { return b - a; });
  table.define<T>("v_min3_f#", [](T a, T b, T c) { return minimum(minimum(a, b), c); });
  table.define<T>("v_max3_f#", [](T a, T b, T c) { return maximum(maximum(a, b), c); });
  table.define<T>("v_minmax_f#", [](T a, T b, T c) { return maximum(minimum(a, b), c); });
  table.define<T>("v_maxmin_f#", [](T a, T b, T c) { return minimum(maximum(a, b), c); });
  table.define<T>("v_med3_f#", [](T a, T b, T c) { return median(a, b, c); });
}

} // namespace

void defineFloatOperations(VectorTable &table) {
  defineFormat<f16, i16>(table);
  defineFormat<f32, i32>(table);
  defineFormat<f64, i32>(table);
  defineNarrowFormat<f16>(table);
  defineNarrowFormat<f32>(table);
  // The product is rounded and flushed by itself.
  table.define(
      "v_mad_f32 v_mac_f32 v_madak_f32 v_madmk_f32",
      [](f32 a, f32 b, f32 c) { return flushDenormal(a * b) + c; }, Denormals::AlwaysFlushed);
  table.define(
      "v_mad_f16 v_mad_legacy_f16 v_mac_f16 v_madak_f16 v_madmk_f16",
      [](f16 a, f16 b, f16 c) { return f16(f32(flushDenormal(f16(f32(a) * f32(b)))) + f32(c)); },
      Denormals::AlwaysFlushed);
  table.define("v_fma_mix_f32", [](f32 a, f32 b, f32 c) { return fused(a, b, c); });
  table.define("v_fma_mixlo_f16 v_fma_mixhi_f16",
               [](f32 a, f32 b, f32 c) { return f16(fused(a, b, c)); });
  table.define("v_dot2_f32_f16 v_dot2c_f32_f16 v_dot2acc_f32_f16",
               [](u32 a, u32 b, f32 sum) { return addProductsOfHalves<false>(a, b, sum); });
  table.define(
      "v_dot2_f32_f16:cdna2 v_dot2c_f32_f16:cdna2",
      [](u32 a, u32 b, f32 sum) { return addProductsOfHalves<true>(a, b, sum); },
      Denormals::AlwaysFlushed);
  table.define("v_mul_legacy_f32 v_mul_dx9_zero_f32",
               [](f32 a, f32 b) { return a == 0 || b == 0 ? 0 : a * b; });
  table.define("v_pack_b32_f16", [](f16 a, f16 b) { return toBits(a) | u32(toBits(b)) << 16; });
}

} // namespace xvcc::emulate
