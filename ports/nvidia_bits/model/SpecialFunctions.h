// NVIDIA's special function unit, bit for bit. As in the hardware, denormal inputs and results are
// zeros. No result depends on whether the processor that runs this flushes denormals itself.
#pragma once

#include "mathlib/support/Bits.h"
#include "ports/nvidia_bits/model/Tables.h"

namespace xvcc::nvidia {

using math::bitsOf;
using math::fromBits;
using math::magnitude;

inline constexpr uint32_t signBit = 1U << 31;
inline constexpr uint32_t leadingBit = 1U << 23;
inline constexpr uint32_t fractionMask = leadingBit - 1;
inline constexpr uint32_t infinityBits = 0x7f800000;
/// The one NaN that float instructions give.
inline constexpr uint32_t nanBits = 0x7fffffff;

template <int count> Interpolated interpolateAt(const Table<count> &table, uint32_t position) {
  return interpolate(table, position >> 17, position & 0x1ffff);
}

/// 2^24/(1 + f), for a fraction f of 23 bits.
inline uint32_t reciprocalSignificand(uint32_t fraction) {
  return interpolate(reciprocalTable, fraction >> 16, fraction & 0xffff, 16).coarse >> 3;
}

/// 2^24/sqrt(x) for x in [1, 4). `position` is x's fraction, with 2^23 more from 2 on.
inline uint32_t rsqrtSignificand(uint32_t position) {
  uint32_t significand = interpolateAt(rsqrtTable, position).coarse >> 4;
  return position == 0 ? 2 * leadingBit : significand;
}

/// (whole + rest/2^15)·unit, rounded toward zero. `rest` has 15 bits, and `unit` is a power of two.
inline uint32_t truncatedFloatBits(uint32_t whole, uint32_t rest, float unit) {
  float high = static_cast<float>(static_cast<int>(whole)) * unit;
  float low = static_cast<float>(static_cast<int>(rest)) * (unit * 0x1p-15F);
  float sum = high + low;
  return bitsOf(sum) - (sum - high > low ? 1 : 0);
}

/// Without the bit after its first 24, a number rounds down when it becomes a float.
inline uint32_t roundingDown(uint32_t whole) { return whole & ~(whole >> 24); }

inline float reciprocal(float x) {
  uint32_t size = bitsOf(x) & ~signBit;
  uint32_t bits = (252 << 23) - (size & infinityBits) + reciprocalSignificand(size & fractionMask);
  // Up to 2^126, whose reciprocal is the smallest normal number.
  if (size - leadingBit > bitsOf(0x1p126F) - leadingBit) [[unlikely]] {
    if (size > infinityBits)
      return fromBits<float>(nanBits);
    bits = size < leadingBit ? infinityBits : 0;
  }
  return fromBits<float>(bits | (bitsOf(x) & signBit));
}

inline bool isPositiveNormal(float x) { return bitsOf(x) - leadingBit < infinityBits - leadingBit; }

/// `ofZero` gets the zero's sign.
inline float finishRoot(float x, uint32_t usual, uint32_t ofZero, uint32_t ofInfinity) {
  if (isPositiveNormal(x)) [[likely]]
    return fromBits<float>(usual);
  uint32_t bits = bitsOf(x);
  uint32_t result = bits == infinityBits ? ofInfinity : nanBits;
  return fromBits<float>((bits & infinityBits) == 0 ? ofZero | (bits & signBit) : result);
}

inline float rsqrt(float x) {
  int fromOne = static_cast<int>(bitsOf(x) - bitsOf(1.F));
  uint32_t usual = ((125U - (fromOne >> 24)) << 23) + rsqrtSignificand(fromOne & 0xffffff);
  return finishRoot(x, usual, infinityBits, 0);
}

inline float sqrt(float x) {
  int fromOne = static_cast<int>(bitsOf(x) - bitsOf(1.F));
  uint32_t significand = interpolateAt(sqrtTable, fromOne & 0xffffff).coarse >> 5;
  return finishRoot(x, ((126U + (fromOne >> 24)) << 23) + significand, 0, infinityBits);
}

/// x is cut to 23 bits after the point. A negative one with a fraction is negated by flipping bits.
inline float exp2(float x) {
  float clamped = x > -127 ? x : -127;
  clamped = clamped < 128 ? clamped : 128;
  int fixed = static_cast<int>(clamped * 0x1p23F);
  fixed -= __builtin_elementwise_min(fixed & 0x7fffff, fixed < 0 ? 1 : 0);
  uint32_t significand = interpolateAt(exp2Table, fixed & fractionMask).coarse >> 3;
  auto bits = static_cast<int>((fixed & ~fractionMask) + (126U << 23) + significand);
  uint32_t result = bits < static_cast<int>(leadingBit) ? 0 : bits;
  return fromBits<float>(__builtin_isnan(x) ? nanBits : result);
}

/// The exponent and the table's value make one number with 36 bits after the point. A negative
/// one is negated by flipping bits.
inline float log2(float x) {
  uint32_t bits = bitsOf(x);
  auto [coarse, fine] = interpolateAt(log2Table, bits & fractionMask);
  auto whole = static_cast<int>((bits & infinityBits) - bitsOf(1.F) + (coarse >> 3));
  uint32_t flip = whole >> 31;
  uint32_t size = truncatedFloatBits(roundingDown(whole ^ flip),
                                     ((coarse << 12 | fine) ^ flip) & 0x7ffc, 0x1p-23F);
  if (isPositiveNormal(x)) [[likely]]
    return fromBits<float>(bits == bitsOf(1.F) ? 0 : size | (flip & signBit));
  uint32_t result = bits == infinityBits ? bits : nanBits;
  return fromBits<float>((bits & infinityBits) == 0 ? signBit | infinityBits : result);
}

/// What |x| has beyond whole turns, in 25 bits. The product with 1/(2·pi) is rounded toward zero.
inline uint32_t fractionOfTurn(float x) {
  constexpr float turnsPerRadian = 0x1.45f306p-3F;
  // From 2^26 on every product is whole.
  float size = magnitude(x) < 0x1p26F ? magnitude(x) : 0;
  float nearest = size * turnsPerRadian;
  bool isAbove = math::fused(size, turnsPerRadian, -nearest) < 0;
  auto turns = fromBits<float>(bitsOf(nearest) - (isAbove ? 1 : 0));
  return static_cast<int>((turns - __builtin_elementwise_floor(turns)) * 0x1p25F);
}

/// The table holds the first quarter of a turn, and the second is read backwards.
inline float sineOfFraction(float x, uint32_t fraction, uint32_t sign) {
  uint32_t position = fraction & leadingBit ? ~fraction : fraction;
  auto [coarse, fine] = interpolateAt(sineTable, position & fractionMask);
  uint32_t size = truncatedFloatBits(coarse >> 3, (coarse << 12 | fine) & 0x7fff, 0x1p-23F);
  uint32_t result = size | (((fraction << 7) ^ sign) & signBit);
  return fromBits<float>((bitsOf(x) & infinityBits) == infinityBits ? nanBits : result);
}

inline float sin(float x) { return sineOfFraction(x, fractionOfTurn(x), bitsOf(x)); }
inline float cos(float x) { return sineOfFraction(x, fractionOfTurn(x) + leadingBit, 0); }

/// Below its table it is x, even a denormal one, and above it 1.
inline float tanh(float x) {
  constexpr int count = sizeof tanhBinades / sizeof *tanhBinades;
  uint32_t size = bitsOf(x) & ~signBit;
  int index = static_cast<int>(size >> 23) - 127 - firstTanhExponent;
  TanhBinade binade = tanhBinades[index >= 0 && index < count ? index : 0];
  uint32_t position = (binade.firstRow << 17) + ((size & fractionMask) >> (6 - binade.rowBits));
  auto [coarse, fine] = interpolateAt(tanhTable, position);
  uint32_t result = truncatedFloatBits(roundingDown(coarse), fine << 3,
                                       fromBits<float>((127 + 12 - binade.scale) << 23));
  result = index < 0 ? size : index < count ? result : bitsOf(1.F);
  return fromBits<float>(size > infinityBits ? nanBits : result | (bitsOf(x) & signBit));
}

// The seeds for doubles read and write only the high word, with the tables of floats.

inline constexpr uint32_t highLeadingBit = 1U << 20;
inline constexpr uint32_t highInfinityBits = 0x7ff00000;

inline double reciprocalSeed(double x) {
  uint32_t high = math::highWord(x);
  uint32_t size = high & ~signBit;
  auto bits = static_cast<int>((2044 << 20) - (size & highInfinityBits) +
                               (reciprocalSignificand(size << 3 & fractionMask) >> 3));
  uint32_t result = bits < static_cast<int>(highLeadingBit) ? 0 : bits;
  result = size < highLeadingBit ? highInfinityBits : result;
  return math::fromWords(size > highInfinityBits ? nanBits : result | (high & signBit), 0);
}

inline double rsqrtSeed(double x) {
  uint32_t high = math::highWord(x);
  int fromOne = static_cast<int>(high - 0x3ff00000);
  uint32_t result =
      ((1021U - (fromOne >> 21)) << 20) + (rsqrtSignificand(fromOne << 3 & 0xffffffU) >> 3);
  result = high < highInfinityBits ? result : high == highInfinityBits ? 0 : nanBits;
  result = (high & highInfinityBits) == 0 ? highInfinityBits | (high & signBit) : result;
  return math::fromWords(result, 0);
}

} // namespace xvcc::nvidia
