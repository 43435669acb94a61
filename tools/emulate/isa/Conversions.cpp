// Conversions between formats. Those to a float run in the host's rounding mode.
#include "tools/emulate/isa/Floats.h"
#include "tools/emulate/isa/VectorTable.h"

#include <limits>

namespace xvcc::emulate {
namespace {

// Truncates and saturates; NaN gives 0.
template <typename Integer> Integer toInteger(f64 x) {
  constexpr f64 lowest = std::numeric_limits<Integer>::min(),
                highest = std::numeric_limits<Integer>::max();
  return Integer(isNan(x) ? 0 : x < lowest ? lowest : x > highest ? highest : x);
}

u32 halfTowardZero(f32 x) {
  using Floats = f32 __attribute__((vector_size(16)));
  constexpr int towardZero = 3;
  return u16(__builtin_ia32_vcvtps2ph(Floats{x}, towardZero)[0]);
}

} // namespace

void defineConversions(VectorTable &table) {
  table.define("v_cvt_f32_f16", [](f16 a) { return f32(a); });
  table.define("v_cvt_f16_f32", [](f32 a) { return f16(a); });
  table.define("v_cvt_f64_f32", [](f32 a) { return f64(a); });
  table.define("v_cvt_f32_f64", [](f64 a) { return f32(a); });
  table.define("v_cvt_pkrtz_f16_f32 v_cvt_pk_rtz_f16_f32",
               [](f32 a, f32 b) { return halfTowardZero(a) | halfTowardZero(b) << 16; });

  // By way of a double, which is exact: the host's unsigned conversion assumes rounding to nearest.
  table.define("v_cvt_f64_u32",
               [](u32 a) { return __builtin_fabs(f64(i32(a ^ 1u << 31)) + 0x1p31); });
  table.define("v_cvt_f32_u32",
               [](u32 a) { return f32(__builtin_fabs(f64(i32(a ^ 1u << 31)) + 0x1p31)); });
  table.define("v_cvt_f64_i32", [](i32 a) { return f64(a); });
  table.define("v_cvt_f32_i32", [](i32 a) { return f32(a); });
  table.define("v_cvt_f16_i16", [](i16 a) { return f16(f32(a)); });
  table.define("v_cvt_f16_u16", [](u16 a) { return f16(f32(a)); });
  table.define("v_cvt_f32_ubyte0", [](u32 a) { return f32(i32(bitField(a, 0, 8))); });
  table.define("v_cvt_f32_ubyte1", [](u32 a) { return f32(i32(bitField(a, 8, 8))); });
  table.define("v_cvt_f32_ubyte2", [](u32 a) { return f32(i32(bitField(a, 16, 8))); });
  table.define("v_cvt_f32_ubyte3", [](u32 a) { return f32(i32(bitField(a, 24, 8))); });

  table.define("v_cvt_i32_f64", [](f64 a) { return toInteger<i32>(a); });
  table.define("v_cvt_u32_f64", [](f64 a) { return toInteger<u32>(a); });
  table.define("v_cvt_i32_f32", [](f32 a) { return toInteger<i32>(a); });
  table.define("v_cvt_u32_f32", [](f32 a) { return toInteger<u32>(a); });
  table.define("v_cvt_i16_f16", [](f16 a) { return toInteger<i16>(a); });
  table.define("v_cvt_u16_f16", [](f16 a) { return toInteger<u16>(a); });
  table.define("v_cvt_flr_i32_f32 v_cvt_floor_i32_f32",
               [](f32 a) { return toInteger<i32>(__builtin_floor(a)); });
  table.define("v_cvt_rpi_i32_f32 v_cvt_nearest_i32_f32",
               [](f32 a) { return toInteger<i32>(__builtin_floor(a + 0.5)); });
  table.define("v_cvt_i32_i16", [](i16 a) { return i32(a); });
  table.define("v_cvt_u32_u16", [](u16 a) { return u32(a); });
}

} // namespace xvcc::emulate
