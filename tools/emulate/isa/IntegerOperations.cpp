// The vector unit's integer arithmetic.
#include "tools/emulate/isa/Integers.h"
#include "tools/emulate/isa/VectorTable.h"

#include <limits>

namespace xvcc::emulate {
namespace {

template <typename T> T saturate(i64 exact) {
  return larger<i64>(std::numeric_limits<T>::min(),
                     smaller<i64>(exact, std::numeric_limits<T>::max()));
}

template <typename T> i64 low24(T value) { return extractField(value, 0, 24); }

template <typename T> T distance(T a, T b) { return larger(a, b) - smaller(a, b); }

// Adds `combine` of each pair of fields to `sum`.
template <unsigned width, typename A, typename B, typename Combine>
i64 accumulateFields(A a, B b, i64 sum, Combine combine) {
  for (unsigned offset = 0; offset < 32; offset += width)
    sum += combine(i64(extractField(a, offset, width)), i64(extractField(b, offset, width)));
  return sum;
}

template <unsigned width> i64 sumOfDistances(u32 a, u32 b, u32 sum) {
  return accumulateFields<width>(a, b, sum, [](i64 x, i64 y) { return distance(x, y); });
}

template <unsigned width, typename A, typename B, typename Sum>
void defineDotProduct(VectorTable &table, const std::string &name) {
  static constexpr auto dot = [](A a, B b, Sum sum) {
    return accumulateFields<width>(a, b, sum, [](i64 x, i64 y) { return x * y; });
  };
  table.define(name, [](A a, B b, Sum sum) { return u32(dot(a, b, sum)); });
  table.define(name + ":clamp", [](A a, B b, Sum sum) { return saturate<Sum>(dot(a, b, sum)); });
}

// The digit has a bit for each source that is signed.
template <unsigned width> void defineMixedDotProducts(VectorTable &table, const std::string &name) {
  defineDotProduct<width, u32, u32, i32>(table, name + ":0");
  defineDotProduct<width, i32, u32, i32>(table, name + ":1");
  defineDotProduct<width, u32, i32, i32>(table, name + ":2");
  defineDotProduct<width, i32, i32, i32>(table, name + ":3");
}

template <typename T> void defineOrdering(VectorTable &table, const std::string &type) {
  table.define("v_min_" + type, [](T a, T b) { return smaller(a, b); });
  table.define("v_max_" + type, [](T a, T b) { return larger(a, b); });
  table.define("v_min3_" + type, [](T a, T b, T c) { return smaller(smaller(a, b), c); });
  table.define("v_max3_" + type, [](T a, T b, T c) { return larger(larger(a, b), c); });
  table.define("v_minmax_" + type, [](T a, T b, T c) { return larger(smaller(a, b), c); });
  table.define("v_maxmin_" + type, [](T a, T b, T c) { return smaller(larger(a, b), c); });
  table.define("v_med3_" + type,
               [](T a, T b, T c) { return larger(smaller(a, b), smaller(larger(a, b), c)); });
}

template <typename T> void defineSums(VectorTable &table) {
  using Signed = std::make_signed_t<T>;
  table.define<T>("v_add_u# v_add_i# v_add_nc_u# v_add_nc_i#", [](T a, T b) { return T(a + b); });
  table.define<T>("v_sub_u# v_sub_i# v_sub_nc_u# v_sub_nc_i#", [](T a, T b) { return T(a - b); });
  table.define<T>("v_subrev_u# v_subrev_nc_u#", [](T a, T b) { return T(b - a); });
  table.define<T>("v_add_u#:clamp v_add_nc_u#:clamp",
                  [](T a, T b) { return saturate<T>(i64(a) + b); });
  table.define<T>("v_sub_u#:clamp v_sub_nc_u#:clamp",
                  [](T a, T b) { return saturate<T>(i64(a) - b); });
  table.define<T>("v_subrev_u#:clamp v_subrev_nc_u#:clamp",
                  [](T a, T b) { return saturate<T>(i64(b) - a); });
  table.define<T>("v_add_i#:clamp v_add_nc_i#:clamp",
                  [](Signed a, Signed b) { return saturate<Signed>(i64(a) + b); });
  table.define<T>("v_sub_i#:clamp v_sub_nc_i#:clamp",
                  [](Signed a, Signed b) { return saturate<Signed>(i64(a) - b); });
}

void defineCarries(VectorTable &table) {
  table.define("v_add_co_u32", [](u32 a, u32 b) { return WithFlag{a + b, a + b < a}; });
  table.define("v_sub_co_u32", [](u32 a, u32 b) { return WithFlag{a - b, a < b}; });
  table.define("v_subrev_co_u32", [](u32 a, u32 b) { return WithFlag{b - a, b < a}; });
  table.define("v_addc_co_u32 v_add_co_ci_u32",
               [](u32 a, u32 b, Flag c) { return addWithCarry(a, b, c.set); });
  table.define("v_subb_co_u32 v_sub_co_ci_u32",
               [](u32 a, u32 b, Flag c) { return subtractWithBorrow(a, b, c.set); });
  table.define("v_subbrev_co_u32 v_subrev_co_ci_u32",
               [](u32 a, u32 b, Flag c) { return subtractWithBorrow(b, a, c.set); });
  table.define("v_mad_u64_u32", [](u32 a, u32 b, u64 c) {
    u64 sum = u64(a) * b + c;
    return WithFlag{sum, sum < c};
  });
  // The flag is bit 64 of the exact sum.
  table.define("v_mad_i64_i32", [](i32 a, i32 b, i64 c) {
    __int128 sum = __int128(i64(a) * b) + c;
    return WithFlag{i64(sum), sum < 0};
  });
}

void defineProducts(VectorTable &table) {
  table.define("v_mul_lo_u32", [](u32 a, u32 b) { return a * b; });
  table.define("v_mul_hi_u32", [](u32 a, u32 b) { return u32(u64(a) * b >> 32); });
  table.define("v_mul_hi_i32", [](i32 a, i32 b) { return i32(i64(a) * b >> 32); });
  table.define("v_mul_u32_u24", [](u32 a, u32 b) { return u32(low24(a) * low24(b)); });
  table.define("v_mul_i32_i24", [](i32 a, i32 b) { return u32(low24(a) * low24(b)); });
  table.define("v_mul_hi_u32_u24", [](u32 a, u32 b) { return u32(low24(a) * low24(b) >> 32); });
  table.define("v_mul_hi_i32_i24", [](i32 a, i32 b) { return u32(low24(a) * low24(b) >> 32); });
  table.define("v_mad_u32_u24", [](u32 a, u32 b, u32 c) { return u32(low24(a) * low24(b) + c); });
  table.define("v_mad_i32_i24", [](i32 a, i32 b, u32 c) { return u32(low24(a) * low24(b) + c); });
  table.define("v_mul_lo_u16", [](u16 a, u16 b) { return u16(u32(a) * b); });
  table.define("v_mad_u16 v_mad_i16 v_mad_legacy_u16 v_mad_legacy_i16",
               [](u16 a, u16 b, u16 c) { return u16(u32(a) * b + c); });
  table.define("v_mad_u16:clamp",
               [](u16 a, u16 b, u16 c) { return saturate<u16>(i64(a) * b + c); });
  table.define("v_mad_i16:clamp",
               [](i16 a, i16 b, i16 c) { return saturate<i16>(i64(a) * b + c); });
  table.define("v_mad_u32_u16", [](u16 a, u16 b, u32 c) { return u32(a) * b + c; });
  table.define("v_mad_i32_i16", [](i16 a, i16 b, u32 c) { return u32(a * b) + c; });

  defineDotProduct<16, i32, i32, i32>(table, "v_dot2_i32_i16");
  defineDotProduct<16, u32, u32, u32>(table, "v_dot2_u32_u16");
  defineDotProduct<8, i32, i32, i32>(table, "v_dot4_i32_i8");
  defineDotProduct<8, u32, u32, u32>(table, "v_dot4_u32_u8");
  table.add("v_dot2c_i32_i16", 0, *table.find("v_dot2_i32_i16"));
  table.add("v_dot4c_i32_i8", 0, *table.find("v_dot4_i32_i8"));
  defineDotProduct<4, i32, i32, i32>(table, "v_dot8_i32_i4");
  defineDotProduct<4, u32, u32, u32>(table, "v_dot8_u32_u4");
  table.add("v_dot8c_i32_i4", 0, *table.find("v_dot8_i32_i4"));
  defineMixedDotProducts<8>(table, "v_dot4_i32_iu8");
  defineMixedDotProducts<4>(table, "v_dot8_i32_iu4");
}

void defineCompounds(VectorTable &table) {
  table.define("v_add3_u32", [](u32 a, u32 b, u32 c) { return a + b + c; });
  table.define("v_xad_u32", [](u32 a, u32 b, u32 c) { return (a ^ b) + c; });
  table.define("v_lshl_add_u32", [](u32 a, u32 b, u32 c) { return (a << b % 32) + c; });
  table.define("v_lshl_add_u64", [](u64 a, u32 b, u64 c) { return (a << b % 8) + c; });
  table.define("v_add_lshl_u32", [](u32 a, u32 b, u32 c) { return (a + b) << c % 32; });
  table.define("v_sad_u8", [](u32 a, u32 b, u32 c) { return u32(sumOfDistances<8>(a, b, c)); });
  table.define("v_sad_u16", [](u32 a, u32 b, u32 c) { return u32(sumOfDistances<16>(a, b, c)); });
  table.define("v_sad_u32", [](u32 a, u32 b, u32 c) { return distance(a, b) + c; });
  table.define("v_lerp_u8", [](u32 a, u32 b, u32 c) {
    u32 means = 0;
    for (unsigned at = 0; at < 32; at += 8)
      means |= (bitField(a, at, 8) + bitField(b, at, 8) + bitField(c, at, 1)) / 2 << at;
    return means;
  });
  table.define("v_cvt_pk_u16_u32",
               [](u32 a, u32 b) { return saturate<u16>(a) | u32(saturate<u16>(b)) << 16; });
  table.define("v_cvt_pk_i16_i32",
               [](i32 a, i32 b) { return u16(saturate<i16>(a)) | u32(saturate<i16>(b)) << 16; });
  table.define("v_sat_pk_u8_i16", [](u32 a) {
    return u16(saturate<uint8_t>(i16(a)) | saturate<uint8_t>(i16(a >> 16)) << 8);
  });
}

} // namespace

void defineIntegerOperations(VectorTable &table) {
  defineSums<u16>(table);
  defineSums<u32>(table);
  defineCarries(table);
  defineProducts(table);
  defineCompounds(table);
  defineOrdering<u16>(table, "u16");
  defineOrdering<i16>(table, "i16");
  defineOrdering<u32>(table, "u32");
  defineOrdering<i32>(table, "i32");
}

} // namespace xvcc::emulate
