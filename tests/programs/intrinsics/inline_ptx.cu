// flags: -use_fast_math
// Inline PTX gives the results of the PTX manual, whatever the flags. On NVIDIA this checks the
// references, and on the other targets the translation.
#include "rows.cuh"

#include <algorithm>

using u16 = uint16_t;
using u32 = uint32_t;
using s32 = int32_t;
using u64 = uint64_t;
using s64 = int64_t;
using f32 = float;
using f64 = double;
using Wide = __int128;

#define REGISTER_u16 "h"
#define REGISTER_u32 "r"
#define REGISTER_s32 "r"
#define REGISTER_u64 "l"
#define REGISTER_s64 "l"
#define REGISTER_f32 "f"
#define REGISTER_f64 "d"

// In `text`, %0 is the result and %1, %2 and %3 are a, b and c.
#define PTX(R, A, B, C, text, ...)                                                                 \
  EXPRESSION_ROW(                                                                                  \
      text, R(A, B, C),                                                                            \
      [&] {                                                                                        \
        R result;                                                                                  \
        asm volatile(text                                                                          \
                     : "=" REGISTER_##R(result)                                                    \
                     : REGISTER_##A(a), REGISTER_##B(b), REGISTER_##C(c), "l"(scratch)             \
                     : "memory");                                                                  \
        return result;                                                                             \
      }(),                                                                                         \
      __VA_ARGS__)
#define ALL(T, text, ...) PTX(T, T, T, T, text, __VA_ARGS__)
#define BINARY(T, instruction, ...) ALL(T, instruction " %0, %1, %2;", __VA_ARGS__)
#define TERNARY(T, instruction, ...) ALL(T, instruction " %0, %1, %2, %3;", __VA_ARGS__)
#define UNARY(R, A, instruction, ...) PTX(R, A, u32, u32, instruction " %0, %1;", __VA_ARGS__)

template <class Bit> u64 eachBit(unsigned width, Bit bit) {
  u64 result = 0;
  for (unsigned i = 0; i < width; ++i)
    result |= u64(bit(i) & 1) << i;
  return result;
}

template <class T> T field(T a, unsigned start, unsigned length) {
  unsigned top = 8 * sizeof a - 1;
  u64 sign = std::is_signed_v<T> && length != 0 ? a >> std::min(start + length - 1, top) : 0;
  return eachBit(top + 1, [&](unsigned i) {
    return i < length && start + i <= top ? a >> (start + i) : sign;
  });
}

template <class T> u32 leadingBit(T a) {
  u32 found = ~0U;
  for (unsigned i = 0; i < 8 * sizeof a; ++i)
    if ((a >> i & 1) != (a < 0))
      found = i;
  return found;
}

template <class Pick> u32 permuted(u32 a, u32 b, Pick pick) {
  return eachBit(32, [&](unsigned i) {
    unsigned choice = pick(i / 8);
    return (u64{b} << 32 | a) >> (choice % 8 * 8 + (choice % 16 >= 8 ? 7 : i % 8));
  });
}

template <class T> T clamped(long double x) {
  return std::isnan(x) ? 0
                       : T(std::clamp<long double>(x, std::numeric_limits<T>::min(),
                                                   std::numeric_limits<T>::max()));
}

inline f32 flushed(f32 x) { return std::fabs(x) < 0x1p-126F ? std::copysign(0.0F, x) : x; }
inline f32 towardZero(long double x) {
  auto nearest = f32(x);
  return std::fabs(nearest) > std::fabs(x) ? std::nextafter(nearest, 0.0F) : nearest;
}
inline f32 fromHalf(u32 bits) {
  int exponent = bits >> 10 & 31;
  f32 size = exponent == 31
                 ? (bits % 1024 != 0 ? NAN : INFINITY)
                 : std::ldexp(bits % 1024 + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
  return (bits & 0x8000) != 0 ? -size : size;
}

__host__ __device__ void listRows(Rows &rows){
    BINARY(s32, "add.sat.s32", clamped<s32>(s64{a} + b)) BINARY(u16, "sub.u16", a - b) BINARY(
        s32, "mul.hi.s32",
        s64{a} * b >> 32) TERNARY(u64, "mad.hi.u64",
                                  u64(static_cast<unsigned __int128>(a) * b >> 64) +
                                      c) PTX(s64, s32, s32, s64, "mad.wide.s32 %0, %1, %2, %3;",
                                             Wide(a) * b + c)
        BINARY(s32, "mul24.hi.s32", s64{field(a, 0, 24)} * field(b, 0, 24) >> 16) TERNARY(
            u32, "mad24.lo.u32",
            field(a, 0, 24) * field(b, 0, 24) + c) TERNARY(s32, "sad.s32", std::abs(s64{a} - b) + c)
            ALL(s32,
                "{ .reg .s32 t; shr.s32 t, %2, 8; and.b32 t, t, -4; or.b32 t, t, 1; rem.s32 %0, "
                "%1, t; }",
                a % ((b >> 8 & -4) |
                     1)) ALL(u64, "{ .reg .u64 t; or.b64 t, %2, 1; div.u64 %0, %1, t; }",
                             a / (b | 1)) BINARY(s64,
                                                 "min.s64", std::min(a, b)) BINARY(u32, "max.u32",
                                                                                   std::max(a, b))
                UNARY(s32, s32, "abs.s32", std::abs(s64{a})) TERNARY(
                    u32, "dp2a.hi.u32.s32",
                    c + (a & 0xffff) * int8_t(b >> 16) +
                        (a >> 16) *
                            int8_t(b >>
                                   24)) ALL(u32,
                                            "{ .reg .u32 t; sub.cc.u32 t, %1, %2; subc.cc.u32 t, "
                                            "%3, "
                                            "%1; subc.u32 %0, 0, 0; }",
                                            s64{c} - a - (a < b) < 0
                                                ? ~0U
                                                : 0) ALL(u64,
                                                         "{ .reg .u64 t; mad.lo.cc.u64 t, %1, %2, "
                                                         "%3; "
                                                         "madc.hi.u64 %0, %1, %2, 0; }",
                                                         (static_cast<unsigned __int128>(a) * b +
                                                          c) >>
                                                             64)

                    ALL(u32, "lop3.b32 %0, %1, %2, %3, (0xf0 & 0xcc) ^ ~0xaa & 0xff;", (a & b) ^ ~c) UNARY(u32, u32, "cnot.b32", a == 0) PTX(u64, u64, u32, u32, "shl.b64 %0, %1, %2;", b < 64 ? a << b : 0) PTX(s32, s32, u32, u32, "shr.s32 %0, %1, %2;", a >> std::min(b, 31U)) PTX(u16,
                                                                                                                                                                                                                                                                                       u16,
                                                                                                                                                                                                                                                                                       u32,
                                                                                                                                                                                                                                                                                       u32, "shr.u16 %0, %1, %2;", b < 16 ? a >> b : 0) TERNARY(u32, "shf.r.wrap.b32", (u64{b} << 32 | a) >> c % 32) TERNARY(u32, "shf.l.clamp.b32", (u64{b} << 32 | a) << std::min(c, 32U) >> 32) PTX(s32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                       s32, u32, u32, "bfe.s32 %0, %1, %2, %3;", field(a, b % 256, c % 256)) PTX(u64,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                 u64,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                 u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                 u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                 "{ .reg .u32 s, n; and.b32 s, %2, 127; and.b32 n, %3, 127; "
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                 "bfe.u64 %0, %1, s, n; }",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                 field(a,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                       b % 128,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                       c % 128)) ALL(u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                     "bfi.b32 %0, %1, %2, %3, 11;",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                     eachBit(
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                         32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                         [&](unsigned i) {
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                           return i - c % 256 <
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                          11
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                      ? a >>
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                            (i -
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                             c % 256)
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                      : b >>
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                            i;
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                         })) BINARY(u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    "bmsk.clamp."
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    "b32",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    eachBit(
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        [&](unsigned
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                i) {
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                          return i >=
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                     a &&
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                 i - a <
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                     b;
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        })) PTX(s32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                s32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                u32, u32, "szext.wrap.s32 %0, %1, %2;", field(a, 0, b % 32)) UNARY(u32, s64, "bfind.s64", leadingBit(a)) UNARY(u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                               u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                               "bfind.shiftamt.u32", a == 0 ? ~0U : 31 - leadingBit(a)) UNARY(u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                              u64,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                              "clz.b64",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                              63 - leadingBit(a)) UNARY(u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        u64,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        "popc.b64",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        __builtin_popcountll(
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                            a)) UNARY(u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                      u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                      "brev.b32",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                      eachBit(
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                          32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                          [&](unsigned i) {
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                            return a >>
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                   (31 -
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    i);
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                          })) TERNARY(u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                      "prmt.b32",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                      permuted(a,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                               b,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                               [&](unsigned i) {
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                 return c >>
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        4 * i;
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                               })) TERNARY(u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                           "prmt.b32.f4e",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                           permuted(a,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    b,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    [&](unsigned i) {
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                      return c % 4 +
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                             i;
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    })) TERNARY(u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                "prmt.b32.b4e",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                permuted(
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    a,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    b,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    [&](unsigned
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                            i) {
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                      return (c % 4 -
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                              i) %
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                             8;
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    })) TERNARY(u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                "prmt.b32.rc8",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                permuted(
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    a,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    b,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    [&](unsigned) {
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                      return c %
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                             4;
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    })) TERNARY(u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                "prmt.b32.ecl",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                permuted(a,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                         b,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                         [&](unsigned i) {
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                           return std::
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                               max(c % 4,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                   i);
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                         })) TERNARY(u32,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                     "prmt.b32.ecr",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                     permuted(a,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                              b,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                              [&](unsigned
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                      i) {
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                return std::
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    min(c % 4,
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        i);
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                              }))
                        TERNARY(
                            u32, "prmt.b32.rc16",
                            permuted(a, b, [&](unsigned i) { return c % 2 * 2 + i % 2; }))

                            BINARY(f32, "add.f32", a + b) BINARY(f32, "sub.rn.ftz.f32", flushed(flushed(a) - flushed(b))) BINARY(f32, "mul.rz.f32", towardZero(f64{a} * b)) BINARY(
                                f32, "mul.sat.f32",
                                a *b > 0 ? std::min(a * b, 1.0F)
                                         : 0) ALL(f32,
                                                  "{ .reg .f32 t; mul.rn.f32 t, %1, %2; add.rn.f32 "
                                                  "%0, "
                                                  "t, %3; }",
                                                  opaque(a *b) +
                                                      c) TERNARY(f64, "fma.rn.f64", std::fma(a, b, c))
                                BINARY(f32, "div.rn.f32", a / b) UNARY(f64, f64, "sqrt.rn.f64", std::sqrt(a)) UNARY(
                                    f32, f32,
                                    "rcp.rn.f32",
                                    1 / a) UNARY(f32, f32, "neg.f32",
                                                 -a) UNARY(f32, f32, "abs.ftz.f32", std::fabs(flushed(a)))
                                    ALL(f32, "max.f32 %0, %1, 0f3f800000;", a > 1 ? a : 1) ALL(f64, "mul.f64 %0, %1, -1.5e3;", a * -1500) BINARY(
                                        f64, "copysign.f64",
                                        std::copysign(
                                            b, a)) PTX(u32, f32, u32,
                                                       u32, "{ .reg .pred p; testp.subnormal.f32 p, %1; selp.u32 %0, 1, 0, p; }",
                                                       std::
                                                               fpclassify(a) ==
                                                           FP_SUBNORMAL)

                                        PTX(u32, f32, f32, u32,
                                            "set.ltu."
                                            "u32.f32 "
                                            "%0, %1, "
                                            "%2;",
                                            a >= b
                                                ? 0
                                                : ~0U) PTX(f32, s32, s32, u32, "set.ge.f32.s32 %0, %1, %2;",
                                                           a >=
                                                               b) ALL(u32,
                                                                      "{ "
                                                                      ".reg "
                                                                      ".pred "
                                                                      "p<3>; "
                                                                      "setp."
                                                                      "hi."
                                                                      "u32 "
                                                                      "p0, "
                                                                      "%1, "
                                                                      "%3; "
                                                                      "setp."
                                                                      "lo."
                                                                      "and."
                                                                      "u32 "
                                                                      "p1|p2,"
                                                                      " %1, "
                                                                      "%2, "
                                                                      "!p0;"
                                                                      "mov."
                                                                      "u32 "
                                                                      "%0, "
                                                                      "0; "
                                                                      "@p1 "
                                                                      "add."
                                                                      "u32 "
                                                                      "%0, "
                                                                      "%0, "
                                                                      "1; "
                                                                      "@!p2 "
                                                                      "add."
                                                                      "u32 "
                                                                      "%0, "
                                                                      "%0, "
                                                                      "2; }",
                                                                      (a < b && a <= c) +
                                                                          (a >= b && a <= c
                                                                               ? 0
                                                                               : 2))
                                            PTX(u32, u32, u32, f32,
                                                "sl"
                                                "ct"
                                                ".u"
                                                "32"
                                                ".f"
                                                "32"
                                                " %"
                                                "0,"
                                                " %"
                                                "1,"
                                                " %"
                                                "2,"
                                                " %"
                                                "3"
                                                ";",
                                                c >= 0 ? a
                                                       : b)
                                                ALL(u32,
                                                    "{ .reg .pred p; mov.u32 %0, 1; "
                                                    "setp.lt.u32 p, %1, %2; @p bra "
                                                    "DONE; /* else */\n"
                                                    "{ bra.uni DONE; DONE: mov.u32 "
                                                    "%0, 2; } // the inner label\n "
                                                    "DONE: }",
                                                    a < b ? 1
                                                          : 2)

                                                    PTX(u64, u32, u32, u32, "mov.b64 %0, {%1, %2};",
                                                        u64{b} << 32 |
                                                            a) PTX(u16, u64, u32,
                                                                   u32, "{ .reg .b16 x, y, w; mov.b64 {x, y, %0, w}, %1; }",
                                                                   a >>
                                                                       32)
                                                        UNARY(s32, s32, "cvt.s32.s8", int8_t(a)) UNARY(
                                                            s32, s64,
                                                            "cvt.sat.s16.s64",
                                                            clamped<
                                                                int16_t>(a)) UNARY(u32,
                                                                                   s32, "cvt.sat.u8.s32",
                                                                                   clamped<uint8_t>(a))
                                                            UNARY(u32, f32, "cvt.rpi.u16.f32", clamped<u16>(std::ceil(a))) UNARY(
                                                                s32, f32,
                                                                "cvt.rmi.ftz.s32."
                                                                "f32",
                                                                clamped<s32>(std::floor(flushed(
                                                                    a)))) UNARY(f32, u64, "cvt.rz.f32.u64", towardZero(a))
                                                                UNARY(f32, u16, "cvt.rn.f32.s16", int16_t(a)) UNARY(
                                                                    f32, f64,
                                                                    "cvt.rz.f32.f64",
                                                                    towardZero(
                                                                        a)) UNARY(f64, f32, "cvt.f64.f32", a)
                                                                    UNARY(f64, f64, "cvt.rni.f64.f64", std::rint(a)) UNARY(
                                                                        f32,
                                                                        f32, "cvt.sat.f32.f32",
                                                                        a > 0 ? std::min(a, 1.0F)
                                                                              : 0)
                                                                        UNARY(f32, u16,
                                                                              "cvt"
                                                                              ".f3"
                                                                              "2."
                                                                              "f1"
                                                                              "6",
                                                                              fromHalf(a))
                                                                            PTX(f32, s32, u32, u32,
                                                                                "{"
                                                                                " "
                                                                                "."
                                                                                "r"
                                                                                "e"
                                                                                "g"
                                                                                " "
                                                                                "."
                                                                                "f"
                                                                                "1"
                                                                                "6"
                                                                                " "
                                                                                "h"
                                                                                ";"
                                                                                " "
                                                                                "c"
                                                                                "v"
                                                                                "t"
                                                                                "."
                                                                                "r"
                                                                                "n"
                                                                                "."
                                                                                "f"
                                                                                "1"
                                                                                "6"
                                                                                "."
                                                                                "s"
                                                                                "8"
                                                                                " "
                                                                                "h"
                                                                                ","
                                                                                " "
                                                                                "%"
                                                                                "1"
                                                                                ";"
                                                                                " "
                                                                                "c"
                                                                                "v"
                                                                                "t"
                                                                                "."
                                                                                "f"
                                                                                "3"
                                                                                "2"
                                                                                "."
                                                                                "f"
                                                                                "1"
                                                                                "6"
                                                                                " "
                                                                                "%"
                                                                                "0"
                                                                                ","
                                                                                " "
                                                                                "h"
                                                                                ";"
                                                                                " "
                                                                                "}",
                                                                                int8_t(a))
                                                                                PTX(f32, u32, u32,
                                                                                    u32,
                                                                                    "{ .reg "
                                                                                    ".b32 t; "
                                                                                    ".reg .b16 "
                                                                                    "x, y; "
                                                                                    "sub.f16x2 "
                                                                                    "t, %1, "
                                                                                    "%1; "
                                                                                    "mov.b32 "
                                                                                    "{x, y}, "
                                                                                    "t; "
                                                                                    "cvt.f32."
                                                                                    "f16 %0, "
                                                                                    "y; }",
                                                                                    fromHalf(a >>
                                                                                             16) -
                                                                                        fromHalf(
                                                                                            a >>
                                                                                            16))

                                                                                    ALL(s32,
                                                                                        "st."
                                                                                        "global"
                                                                                        ".v2."
                                                                                        "u32 "
                                                                                        "[%4], "
                                                                                        "{%1, "
                                                                                        "%2}; "
                                                                                        "ld."
                                                                                        "global"
                                                                                        ".s8 "
                                                                                        "%0, "
                                                                                        "[%4+5]"
                                                                                        ";",
                                                                                        int8_t(b >>
                                                                                               8))
                                                                                        ALL(u32,
                                                                                            "st"
                                                                                            ".r"
                                                                                            "el"
                                                                                            "ea"
                                                                                            "se"
                                                                                            ".g"
                                                                                            "pu"
                                                                                            ".u"
                                                                                            "32"
                                                                                            " ["
                                                                                            "%4"
                                                                                            "],"
                                                                                            " %"
                                                                                            "1;"
                                                                                            " r"
                                                                                            "ed"
                                                                                            ".g"
                                                                                            "lo"
                                                                                            "ba"
                                                                                            "l."
                                                                                            "ma"
                                                                                            "x."
                                                                                            "s3"
                                                                                            "2 "
                                                                                            "[%"
                                                                                            "4]"
                                                                                            ", "
                                                                                            "%2"
                                                                                            "; "
                                                                                            "fe"
                                                                                            "nc"
                                                                                            "e."
                                                                                            "sc"
                                                                                            ".g"
                                                                                            "pu"
                                                                                            "; "
                                                                                            "ld"
                                                                                            ".a"
                                                                                            "cq"
                                                                                            "ui"
                                                                                            "re"
                                                                                            ".g"
                                                                                            "pu"
                                                                                            ".u"
                                                                                            "32"
                                                                                            " %"
                                                                                            "0,"
                                                                                            " ["
                                                                                            "%4"
                                                                                            "]"
                                                                                            ";",
                                                                                            std::max<
                                                                                                s32>(
                                                                                                a,
                                                                                                b))
                                                                                            ALL(u32,
                                                                                                "{ "
                                                                                                ".r"
                                                                                                "eg"
                                                                                                " ."
                                                                                                "b3"
                                                                                                "2 "
                                                                                                "t;"
                                                                                                " s"
                                                                                                "t."
                                                                                                "u3"
                                                                                                "2 "
                                                                                                "[%"
                                                                                                "4]"
                                                                                                ", "
                                                                                                "%1"
                                                                                                "; "
                                                                                                "at"
                                                                                                "om"
                                                                                                ".c"
                                                                                                "as"
                                                                                                ".b"
                                                                                                "32"
                                                                                                " t"
                                                                                                ", "
                                                                                                "[%"
                                                                                                "4]"
                                                                                                ", "
                                                                                                "%2"
                                                                                                ", "
                                                                                                "%3"
                                                                                                "; "
                                                                                                "ld"
                                                                                                ".v"
                                                                                                "ol"
                                                                                                "at"
                                                                                                "il"
                                                                                                "e."
                                                                                                "u3"
                                                                                                "2 "
                                                                                                "%0"
                                                                                                ", "
                                                                                                "[%"
                                                                                                "4]"
                                                                                                "; "
                                                                                                "xo"
                                                                                                "r."
                                                                                                "b3"
                                                                                                "2 "
                                                                                                "%0"
                                                                                                ", "
                                                                                                "%0"
                                                                                                ", "
                                                                                                "t;"
                                                                                                " "
                                                                                                "}",
                                                                                                a == b
                                                                                                    ? a ^ c
                                                                                                    : 0)}

// The carry, a scope and a register may each outlive one statement.
__device__ u32 addSettingCarry(u32 a, u32 b) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}
__device__ u32 addWithCarry(u32 a, u32 b) {
  asm volatile("addc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}

__global__ void acrossStatements(Log *out) {
  u32 all = IN(~0U);
  u32 low = addSettingCarry(all, 3);
  u32 high = addWithCarry(5, 0);
  EXPECT(u64{high} << 32 | low, 0x600000002);

  asm volatile("{ .reg .u32 kept; shr.u32 kept, %0, %1;" ::"r"(all), "n"(28));
  asm volatile("add.u32 %0, kept, WARP_SZ; }" : "=r"(low));
  EXPECT(low, 47);

  __shared__ u32 shared[2];
  asm volatile("st.shared.u32 [%0+4], %1;" ::"r"(u32(__cvta_generic_to_shared(shared))), "r"(low)
               : "memory");
  EXPECT(shared[1], 47);
}

__global__ void inWarps(u32 *wrong) {
  u32 lane, below, value, isInside, votes;
  asm("mov.u32 %0, %%laneid; mov.u32 %1, %%lanemask_lt;" : "=r"(lane), "=r"(below));
  asm volatile("{ .reg .pred p; shfl.sync.up.b32 %0|p, %3, 3, 0x1800, -1; selp.u32 %1, 1, 0, p;"
               "vote.sync.ballot.b32 %2, !p, -1; bar.sync 0; }"
               : "=&r"(value), "=&r"(isInside), "=r"(votes)
               : "r"(threadIdx.x));
  if (lane != threadIdx.x % 32 || below != (1U << lane) - 1 || isInside != (lane % 8 >= 3) ||
      value != threadIdx.x - 3 * isInside || votes != 0x07070707)
    atomicAdd(wrong, 1);
}

int main(int argc, char **argv) {
  checkRows(argc, argv, 79);
  RUN(acrossStatements);
  Buffer<u32> wrong(1);
  inWarps<<<1, 64>>>(wrong.ptr);
  expect_equal("threads with a wrong value", wrong.read()[0], 0);
  return finish();
}
