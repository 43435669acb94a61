// Integer operations that the scalar and the vector unit share.
#pragma once

#include "tools/emulate/isa/Operation.h"

namespace xvcc::emulate {

// The three searches give -1 where they find nothing.
template <typename T> u32 firstOneFromTop(T value) { return value ? std::countl_zero(value) : -1; }
template <typename T> u32 firstOneFromBottom(T value) {
  return value ? std::countr_zero(value) : -1;
}
template <typename T> u32 firstUnlikeSign(T value) {
  return firstOneFromTop(toBits(value < 0 ? ~value : value));
}

// The field is extended as T is. Bits beyond T's top count as its extension too.
template <typename T> T extractField(T value, unsigned offset, unsigned width) {
  if (width == 0)
    return 0;
  unsigned unused = width < widthOf<T> ? widthOf<T> - width : 0;
  return T(toBits(value >> offset) << unused) >> unused;
}

template <typename T> T fieldMask(u32 width, u32 offset) {
  return ((T(1) << width % widthOf<T>)-1) << offset % widthOf<T>;
}

inline WithFlag<u32> addWithCarry(u32 a, u32 b, u32 carry) {
  u64 sum = u64(a) + b + carry;
  return {u32(sum), sum >> 32 != 0};
}

inline WithFlag<u32> subtractWithBorrow(u32 a, u32 b, u32 borrow) {
  return {a - b - borrow, u64(b) + borrow > a};
}

template <typename T> T smaller(T a, T b) { return a < b ? a : b; }
template <typename T> T larger(T a, T b) { return a < b ? b : a; }

} // namespace xvcc::emulate
