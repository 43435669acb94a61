// The vector unit's moves, logic, shifts and bit fields.
#include "tools/emulate/isa/Integers.h"
#include "tools/emulate/isa/VectorTable.h"

namespace xvcc::emulate {
namespace {

template <typename T> void defineLogic(VectorTable &table) {
  table.define<T>("v_cndmask_b#", [](T a, T b, Flag c) { return c.set ? b : a; });
  table.define<T>("v_not_b#", [](T a) { return T(~a); });
  table.define<T>("v_and_b#", [](T a, T b) { return T(a & b); });
  table.define<T>("v_or_b#", [](T a, T b) { return T(a | b); });
  table.define<T>("v_xor_b#", [](T a, T b) { return T(a ^ b); });
}

template <typename T, typename Count> void defineShifts(VectorTable &table) {
  using Signed = std::make_signed_t<T>;
  table.define<T>("v_mov_b#", [](T a) { return a; });
  table.define<T>("v_lshlrev_b#", [](Count n, T a) { return T(a << n % widthOf<T>); });
  table.define<T>("v_lshrrev_b#", [](Count n, T a) { return T(a >> n % widthOf<T>); });
  table.define<T>("v_ashrrev_i#", [](Count n, Signed a) { return Signed(a >> n % widthOf<T>); });
}

u64 join(u32 high, u32 low) { return u64(high) << 32 | low; }

// 0 to 7 choose a byte, 8 to 11 the sign of a half, 12 zeros, and all above ones.
u32 selectByte(u64 bytes, u32 selector) {
  if (selector < 8)
    return bytes >> 8 * selector & 0xff;
  if (selector < 12)
    return (bytes >> (16 * (selector - 8) + 15) & 1) * 0xff;
  return selector == 12 ? 0 : 0xff;
}

u64 lanesBelow(LaneIndex lane) { return (1ull << lane.value) - 1; }

} // namespace

void defineBitOperations(VectorTable &table) {
  defineLogic<u16>(table);
  defineLogic<u32>(table);
  defineShifts<u16, u16>(table);
  defineShifts<u32, u32>(table);
  defineShifts<u64, u32>(table);
  table.add("v_accvgpr_read_b32 v_accvgpr_write_b32 v_accvgpr_mov_b32 v_movrels_b32 v_movreld_b32 "
            "v_movrelsd_b32",
            0, *table.find("v_mov_b32"));

  table.define("v_xnor_b32", [](u32 a, u32 b) { return ~(a ^ b); });
  table.define("v_or3_b32", [](u32 a, u32 b, u32 c) { return a | b | c; });
  table.define("v_xor3_b32", [](u32 a, u32 b, u32 c) { return a ^ b ^ c; });
  table.define("v_and_or_b32", [](u32 a, u32 b, u32 c) { return (a & b) | c; });
  table.define("v_lshl_or_b32", [](u32 a, u32 b, u32 c) { return a << b % 32 | c; });
  table.define("v_bfi_b32", [](u32 a, u32 b, u32 c) { return (a & b) | (~a & c); });
  table.define("v_bfm_b32", [](u32 a, u32 b) { return fieldMask<u32>(a, b); });
  table.define("v_bfe_u32", [](u32 a, u32 b, u32 c) { return extractField(a, b % 32, c % 32); });
  table.define("v_bfe_i32", [](i32 a, u32 b, u32 c) { return extractField(a, b % 32, c % 32); });
  table.define("v_alignbit_b32", [](u32 a, u32 b, u16 c) { return u32(join(a, b) >> c % 32); });
  table.define("v_alignbyte_b32", [](u32 a, u32 b, u16 c) { return u32(join(a, b) >> c % 4 * 8); });
  table.define("v_perm_b32", [](u32 a, u32 b, u32 selectors) {
    u32 result = 0;
    for (unsigned at = 0; at < 32; at += 8)
      result |= selectByte(join(a, b), bitField(selectors, at, 8)) << at;
    return result;
  });

  table.define("v_bfrev_b32", [](u32 a) { return __builtin_bitreverse32(a); });
  table.define("v_ffbh_u32 v_clz_i32_u32", [](u32 a) { return firstOneFromTop(a); });
  table.define("v_ffbl_b32 v_ctz_i32_b32", [](u32 a) { return firstOneFromBottom(a); });
  table.define("v_ffbh_i32 v_cls_i32", [](i32 a) { return firstUnlikeSign(a); });
  table.define("v_bcnt_u32_b32", [](u32 a, u32 b) { return std::popcount(a) + b; });
  table.define("v_mbcnt_lo_u32_b32", [](u32 a, u32 b, LaneIndex lane) {
    return std::popcount(a & lanesBelow(lane)) + b;
  });
  table.define("v_mbcnt_hi_u32_b32", [](u32 a, u32 b, LaneIndex lane) {
    return std::popcount(join(a, 0) & lanesBelow(lane)) + b;
  });
}

} // namespace xvcc::emulate
