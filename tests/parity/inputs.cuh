#pragma once

constexpr unsigned randomBatch = 1U << 14;
constexpr unsigned randomInputs = 6;
constexpr unsigned randomOddEvery = 16;

__host__ __device__ inline unsigned scramble(unsigned x) {
  x = (x ^ (x >> 16)) * 0x9e3779b1;
  x = (x ^ (x >> 15)) * 0x85ebca77;
  return x ^ (x >> 16);
}

/// One input in `oddEvery` is any bit pattern, a denormal or a special value. The rest are near 1.
__host__ __device__ inline unsigned mixedInput(unsigned index, unsigned oddEvery) {
  constexpr unsigned special[] = {0, 0x3f800000, 0x00800000, 0x7f7fffff, 0x7f800000, 0x7fc00000};
  unsigned bits = scramble(index + 1);
  unsigned choice = scramble(bits);
  unsigned kind = choice / oddEvery % 8;
  if (choice % oddEvery != 0)
    return (bits & 0x807fffff) | (123 + kind) << 23;
  if (kind == 0)
    return (bits & 0x80000000) | special[bits % 6];
  return kind == 1 ? bits & 0x807fffff : bits;
}
