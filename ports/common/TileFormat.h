// The unit of work of tensor cores off NVIDIA: a warp's D = A·Bᵀ + C, where D has 8 rows and 8
// columns. Every shape of `mma` and `wmma` is made of these.
//
// Lane 4g + t holds the t-th part of row g of A and of B, in one or two words of each, and columns
// 2t and 2t + 1 of row g of C and D.
#pragma once

#include <bit>
#include <cstdint>

namespace xvcc {

/// What A and B hold. C and D hold floats, doubles or 32-bit integers.
enum class TileElement : uint8_t {
  Half,
  Bfloat,
  /// A float whose low 13 bits are zero.
  Tf32,
  /// One fills two words. Its products are added to C in the order of t, each with one rounding.
  Double,
  Byte,
  Nibble,
  /// The product of two bits is their `and`, or their `xor`.
  AndBit,
  XorBit,
};

struct TileFormat {
  static TileFormat from(uint32_t bits) { return std::bit_cast<TileFormat>(bits); }
  uint32_t bits() const { return std::bit_cast<uint32_t>(*this); }

  bool isInteger() const { return element >= TileElement::Byte; }
  constexpr unsigned elementBits() const {
    constexpr unsigned widths[] = {16, 16, 32, 64, 8, 4, 1, 1};
    return widths[static_cast<int>(element)];
  }

  TileElement element;
  uint8_t words;
  bool isASigned = false;
  bool isBSigned = false;
};

} // namespace xvcc
