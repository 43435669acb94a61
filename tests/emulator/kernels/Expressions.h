// Expressions on three 64-bit inputs, which the card and the host both compile from this text.
#pragma once

#include "Device.h"

template <typename T, int count> using Vector = T __attribute__((ext_vector_type(count)));

template <typename T> DEVICE T view(u64 bits) {
  T value;
  __builtin_memcpy(&value, &bits, sizeof value);
  return value;
}

// All NaNs count as one value.
template <typename T> DEVICE u64 resultBits(T value) {
  u64 bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  return value == value ? bits : ~0ul;
}
template <typename T, int count> DEVICE u64 resultBits(Vector<T, count> values) {
  u64 bits = 0;
  for (int index = 0; index < count; ++index)
    bits = bits << 8 * sizeof(T) ^ resultBits(T(values[index]));
  return bits;
}

template <typename T> DEVICE T smaller(T a, T b) { return a < b ? a : b; }
template <typename T> DEVICE T larger(T a, T b) { return a > b ? a : b; }
template <typename T> DEVICE T divisor(T b) { return b == 0 || b == T(-1) ? 7 : b; }
template <typename T> DEVICE T within(T a, T low, T high) { return a > low && a < high ? a : 1; }
template <typename T> DEVICE T quiet(T a) { return a != a ? T(__builtin_nanf("")) : a; }
template <typename T> DEVICE u32 relations(T a, T b) {
  return (a < b) | (a <= b) << 1 | (a == b) << 2 | (a != b) << 3 | (a >= b) << 4 | (a > b) << 5 |
         !(a < b) << 6 | !(a >= b) << 7;
}
template <typename T> DEVICE u32 classes(T a) {
  return __builtin_isfpclass(a, 0x003) | __builtin_isfpclass(a, 0x204) << 1 |
         __builtin_isfpclass(a, 0x108) << 2 | __builtin_isfpclass(a, 0x090) << 3 |
         __builtin_isfpclass(a, 0x060) << 4 | __builtin_isfpclass(a, 0x03c) << 5;
}
template <typename T> DEVICE u32 collatzSteps(T a) {
  u32 steps = 0;
  for (; a > 1 && steps < 40; ++steps)
    a = a % 2 ? 3 * a + 1 : a / 2;
  return steps;
}
template <typename T> DEVICE u64 splitFloat(T a) {
  int exponent = 0;
  T fraction = __builtin_isfinite(a) ? T(__builtin_frexp(a, &exponent)) : a;
  return resultBits(fraction) + exponent;
}
// A double holds enough of the sum for the second rounding to be harmless.
DEVICE inline f16 fusedOnHost(f16 a, f16 b, f16 c) { return f16(__builtin_fma(a, b, c)); }
template <typename T, int count> DEVICE T replaceAndPick(T a, T b, u32 replaced, u32 picked) {
  Vector<T, count> values;
  for (int index = 0; index < count; ++index)
    values[index] = a * (index + 1);
  values[replaced % count] = b;
  return values[picked % count];
}

#define ELEMENTWISE(name, ...) __builtin_elementwise_##name(__VA_ARGS__)
#ifdef __HIP__
#define FUSED_HALF __builtin_fmaf16
#else
#define FUSED_HALF fusedOnHost
#endif

// clang-format off
#define INTEGER_EXPRESSIONS(X, T, U, width)                                                        \
  X(T, sum, T(U(a) + U(b) - U(c) * 3u))                                                            \
  X(T, product, T(1u * U(a) * U(b) + U(c)))                                                        \
  X(T, quotient, T(a / divisor(b) ^ a % divisor(c)))                                               \
  X(T, byConstant, T(a / 7 ^ b % 100))                                                             \
  X(T, logic, T((a & ~b) ^ (b | ~c) ^ ~(a ^ c) * 2ul ^ ((a & b) | (~a & c)) * 4ul))                \
  X(T, shifts, T(U(a) << (b & (width - 1)) ^ a >> (c & (width - 1)) ^ b >> 3))                     \
  X(T, order, T(smaller(a, b) ^ larger(larger(a, b), c) * 2ul ^ larger<T>(smaller<T>(c, 90), 5)))  \
  X(T, relations, relations(a, b))                                                                 \
  X(T, saturating, T(ELEMENTWISE(add_sat, a, b) ^ ELEMENTWISE(sub_sat, a, c) * 2ul))               \
  X(T, counts, __builtin_clzg(U(a), 99) | __builtin_ctzg(U(b), 99) << 8 | __builtin_popcountg(U(c)) << 16)

#define FLOAT_EXPRESSIONS(X, T)                                                                    \
  X(T, sum, T(T(a + b) - c))                                                                       \
  X(T, product, T(-a * ELEMENTWISE(abs, b)))                                                       \
  X(T, constants, T(T(T(a * T(0.5)) + T(10)) * T(0.15915494309189532)))                            \
  X(T, quotient, T(a / b))                                                                         \
  X(T, order, T(ELEMENTWISE(maxnum, ELEMENTWISE(minnum, quiet(a), quiet(b)), quiet(c)) + T(0)))    \
  X(T, clamp, T(ELEMENTWISE(minnum, ELEMENTWISE(maxnum, T(a * b), T(0)), T(1)) + T(0)))            \
  X(T, relations, relations(a, b))                                                                 \
  X(T, classes, classes(a))                                                                        \
  X(T, select, a < b ? T(-c) : ELEMENTWISE(copysign, a, b))                                        \
  X(T, floor, resultBits(ELEMENTWISE(floor, a)) ^ resultBits(ELEMENTWISE(ceil, b)) * 3)            \
  X(T, round, resultBits(ELEMENTWISE(roundeven, a)) ^ resultBits(ELEMENTWISE(round, b)) * 3 ^ resultBits(ELEMENTWISE(trunc, c)) * 5) \
  X(T, split, splitFloat(a))                                                                       \
  X(T, toSigned, i64(within<f64>(a, -9e18, 9e18)) ^ i32(within<T>(b, -2e4, 2e4)) ^ i16(within<T>(c, -3e4, 3e4))) \
  X(T, toUnsigned, u64(within<T>(a, 0, 1.8e19)) ^ u32(within<T>(b, 0, 4e9)) ^ u16(within<T>(c, 0, 6e4))) \
  X(T, toOthers, resultBits(f16(a)) ^ resultBits(f32(b)) * 3 ^ resultBits(f64(c)) * 5)             \
  X(u64, to_##T, resultBits(T(a)) ^ resultBits(T(i64(b))) * 3 ^ resultBits(T(u8(c >> 8))) * 5)     \
  X(u32, to_##T, resultBits(T(a)) ^ resultBits(T(i32(b))) * 3 ^ resultBits(T(i16(c))) * 5)

using f16x2 = Vector<f16, 2>;
using f32x2 = Vector<f32, 2>;
using i16x4 = Vector<i16, 4>;
using u16x4 = Vector<u16, 4>;
using u8x8 = Vector<u8, 8>;
using i8x4 = Vector<i8, 4>;

#define EXPRESSIONS(X)                                                                             \
  INTEGER_EXPRESSIONS(X, i8, u8, 8)                                                                \
  INTEGER_EXPRESSIONS(X, i16, u16, 16)                                                             \
  INTEGER_EXPRESSIONS(X, u16, u16, 16)                                                             \
  INTEGER_EXPRESSIONS(X, i32, u32, 32)                                                             \
  INTEGER_EXPRESSIONS(X, u32, u32, 32)                                                             \
  INTEGER_EXPRESSIONS(X, i64, u64, 64)                                                             \
  INTEGER_EXPRESSIONS(X, u64, u64, 64)                                                             \
  FLOAT_EXPRESSIONS(X, f16)                                                                        \
  FLOAT_EXPRESSIONS(X, f32)                                                                        \
  FLOAT_EXPRESSIONS(X, f64)                                                                        \
  X(f32, reciprocal, 1 / a)                                                                        \
  X(f64, reciprocal, 1 / a)                                                                        \
  X(f32, root, __builtin_sqrtf(a))                                                                 \
  X(f64, root, __builtin_sqrt(a))                                                                  \
  X(f16, fused, FUSED_HALF(a, -b, c))                                                              \
  X(f32, fused, __builtin_fmaf(a, -b, __builtin_fmaf(b, 3.25f, c)))                                \
  X(f64, fused, __builtin_fma(a, -b, __builtin_fma(b, 3.25, c)))                                   \
  X(f16x2, mixed, __builtin_fmaf(a.y, -b.x, c.y))                                                  \
  X(f16x2, mixedBack, (f16x2{c.x, f16(__builtin_fmaf(a.x, b.y, 2.0f))}))                           \
  X(f16x2, halves, (f16x2{f16(a.y + b.x), f16(c.x * a.y)}))                                        \
  X(f16x2, packed, f16x2(f16x2(a * -b.yx) + f16(2)) + c.xx)                                        \
  X(f32x2, packed, ELEMENTWISE(fma, a * b.yx + 1.0f, -c, b.xx))                                    \
  X(f32x2, shuffled, (f32x2{a.y, b.x} + f32x2{1.0f, 0.0f}))                                        \
  X(f32, scaled, __builtin_ldexpf(a, view<i32>(resultBits(b)) % 300))                              \
  X(f64, scaled, __builtin_ldexp(a, view<i32>(resultBits(b)) % 2200))                              \
  X(i16x4, packed, ELEMENTWISE(max, a >> (b.wzyx & 15), ELEMENTWISE(add_sat, b, c)))               \
  X(u16x4, packed, ELEMENTWISE(min, a * b + c.yxwz, (a << (c & 15)) - u16(3)))                     \
  X(u8x8, bytes, (a + b.s70615243) * c ^ a >> 3)                                                   \
  X(i8x4, dot, a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w + c.y)                                \
  X(u32, high, u32(u64(a) * b >> 32) ^ u32(i64(i32(a)) * i32(c) >> 32))                            \
  X(u32, wide, u64(a) * b + c ^ u64(i64(i32(a)) * i32(c) + b))                                     \
  X(u32, narrow, (a & 0xffffff) * (b >> 8) + c ^ u64(i64(i32(a) >> 8) * (i32(c) >> 8)))            \
  X(u32, fields, (a >> (b & 15) & 0x3ff) + (i32(b << 7) >> 20) + (a & ((1u << c % 32) - 1)))       \
  X(u32, compound, ((a << 2) + b ^ (a + c) << 5) + (a ^ b) + (a << 9 | c))                         \
  X(u32, permuted, __builtin_bswap32(a) ^ __builtin_bitreverse32(b) ^ __builtin_rotateleft32(a, c)) \
  X(u32, distance, larger(a, b) - smaller(a, b) + c + __builtin_clrsb(a) + ELEMENTWISE(abs, i32(b) >> 1)) \
  X(u32, bit, (a >> b % 32 & 1 ? c | 1u << 20 : c & ~(1u << 21)) + (a == 1234 ? 0x4321 : c * 300)) \
  X(u32, loop, collatzSteps(a % 1000))                                                             \
  X(u32, indexed, (replaceAndPick<u32, 32>(a, b, c, c >> 2)))                                      \
  X(u64, indexed, (replaceAndPick<u64, 16>(a, b, c, c >> 2)))                                      \
  X(u64, high, u64((unsigned __int128)a * b >> 64) ^ u64((__int128)i64(a) * i64(c) >> 70))         \
  X(u64, permuted, __builtin_bswap64(a) ^ __builtin_bitreverse64(b) ^ __builtin_rotateright64(a, c)) \
  X(u64, literals, (a + 0xfffffff0 ^ b * 0xffffffff80000000) + (i64(c) < -1000 ? 0x80000000 : -100ul))
// clang-format on

#define DEFINE_EXPRESSION(T, name, expression)                                                     \
  DEVICE inline u64 evaluate_##T##_##name(const u64 *inputs) {                                     \
    [[maybe_unused]] T a = view<T>(inputs[0]), b = view<T>(inputs[1]), c = view<T>(inputs[2]);     \
    return resultBits(expression);                                                                 \
  }
EXPRESSIONS(DEFINE_EXPRESSION)
