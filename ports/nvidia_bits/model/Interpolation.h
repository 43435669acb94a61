// How NVIDIA's special function unit interpolates, after Oberman and Siu (ARITH 2005). The top bits
// of a significand choose a row of a table. With x for the rest, the value is
//
//   2^12·base + bias ± slope·x ∓ curve·(x² / 2^19)
//
// in fixed point. Everything here stays within 32 bits, for the sake of vector lanes.
#pragma once

#include <stdint.h>

namespace xvcc::nvidia {

/// One word, so that a vector's lanes fetch their rows with half as many loads.
class Row {
public:
  /// `slope` has 17 bits, and `curve` 15.
  constexpr Row(uint32_t base, uint32_t slope, uint32_t curve)
      : word(uint64_t{slope << 15 | curve} << 32 | base) {}

  constexpr uint32_t base() const { return static_cast<uint32_t>(word); }
  constexpr int slope() const { return static_cast<int>(high() >> 15); }
  constexpr int curve() const { return static_cast<int>(high() & 0x7fff); }

private:
  constexpr uint32_t high() const { return word >> 32; }

  uint64_t word;
};

enum class Shape { RisingConvex, RisingConcave, FallingConvex };

template <int count> struct Table {
  Shape shape;
  uint32_t bias;
  Row rows[count];
};

/// The number 2^12·coarse + fine.
struct Interpolated {
  uint32_t coarse;
  uint32_t fine;
};

/// x² / 2^19 for an x of 17 bits, without the partial products that are below 2^19. With
/// x = 2^10·high + low, that is 2·high², plus low >> (8 - j) for each bit j that is set in `high`.
constexpr uint32_t truncatedSquare(uint32_t x) {
  uint32_t high = x >> 10;
  // The terms of bits 0 to 3 go into four bytes, and the bits into four more in the other order.
  // The top byte of their product is then the sum.
  uint32_t terms = ((x >> 5 & 31) * 0x08040201 >> 3) & 0x1f0f0703;
  uint32_t bits = ((high & 15) * 0x08040201 >> 3) & 0x01010101;
  uint32_t ofLowBits = terms * bits >> 24;
  // Bits 4 to 6 take all of low >> 4, and some of the two bits after it.
  uint32_t ofHighBits =
      (high >> 4) * (x >> 4 & 63) + (high >> 5 & x >> 3 & 1) + (high >> 6) * (x >> 2 & 3);
  return 2 * high * high + ofLowBits + ofHighBits;
}

/// `x` has `width` bits, which is 16 or 17.
template <int count>
[[gnu::always_inline]] inline Interpolated interpolate(const Table<count> &table, uint32_t index,
                                                       uint32_t x, int width = 17) {
  Row row = table.rows[index];
  int slope = table.shape == Shape::FallingConvex ? -row.slope() : row.slope();
  int curve = table.shape == Shape::RisingConcave ? -row.curve() : row.curve();
  int low = static_cast<int>(table.bias) + slope * static_cast<int>(x & 4095) +
            curve * static_cast<int>(truncatedSquare(x << (17 - width)));
  return {row.base() + slope * static_cast<int>(x >> 12) + (low >> 12), low & 4095U};
}

/// `tanh` has rows of its own for each binade from 2^-8 to 8.
struct TanhBinade {
  uint32_t firstRow : 8;
  /// It has 2^rowBits rows.
  uint32_t rowBits : 8;
  /// Its values are multiples of 2^-scale.
  uint32_t scale : 16;
};
inline constexpr int firstTanhExponent = -8;
inline constexpr TanhBinade tanhBinades[] = {{0, 0, 38},  {1, 0, 38},  {2, 0, 37},  {3, 1, 38},
                                             {5, 1, 36},  {7, 2, 37},  {11, 2, 37}, {15, 2, 36},
                                             {19, 3, 37}, {27, 4, 39}, {43, 3, 37}};

} // namespace xvcc::nvidia
