// How the tensor cores of an H200 add. The exact products and C are aligned to the largest of their
// exponents, cut to 25 bits after the point, and summed exactly. A float result is then cut too,
// and a half one is rounded to nearest. Only integers are used, so `ftz` changes nothing.
#include "mathlib/half/Formats.h"

namespace xvcc::nvidia {
namespace {

using namespace math;

constexpr int keptBits = 25;

struct Tf32 {
  static constexpr int fractionBits = 10;
  static constexpr int bias = 127;
  static constexpr uint32_t signMask = 1U << 18;
};

/// ±significand·2^(exponent - keptBits). It is not normalised: a product's may be 2 or more.
struct Term {
  bool isNegative, isInfinite, isNan;
  int exponent;
  uint32_t significand;
};

/// Its significand has the format's own bits after the point.
template <class F> Term decode(uint32_t bits) {
  constexpr uint32_t one = 1U << F::fractionBits;
  constexpr uint32_t infinite = (2 * F::bias + 1) * one;
  uint32_t size = bits & (F::signMask - 1);
  return {(bits & F::signMask) != 0, size == infinite, size > infinite,
          static_cast<int>(size < one ? 1 : size >> F::fractionBits) - F::bias,
          (size & (one - 1)) | (size < one ? 0 : one)};
}

template <class F> Term productOf(uint32_t left, uint32_t right) {
  Term a = decode<F>(left), b = decode<F>(right);
  uint32_t significand = a.significand * b.significand << (keptBits - 2 * F::fractionBits);
  bool isInfinite = a.isInfinite || b.isInfinite;
  return {a.isNegative != b.isNegative, isInfinite,
          a.isNan || b.isNan || (isInfinite && significand == 0), a.exponent + b.exponent,
          significand};
}

/// `a` and `b` are a row and a column, as words of one or two elements. `S` is the format of sums.
template <class F, class S>
typename S::Bits sumOfProducts(const uint32_t (&a)[8], const uint32_t (&b)[8], uint32_t c) {
  constexpr int count = F::signMask > 0x8000 ? 8 : 16;
  auto element = [](const uint32_t (&words)[8], int index) {
    return count == 8 ? words[index] >> 13 : words[index / 2] >> (index % 2 * 16);
  };
  Term terms[count + 1];
#pragma unroll
  for (int index = 0; index < count; ++index)
    terms[index] = productOf<F>(element(a, index), element(b, index));
  terms[count] = decode<S>(c);
  terms[count].significand <<= keptBits - S::fractionBits;

  // The adder's exponent goes no lower.
  int largest = -S::bias - 6;
#pragma unroll
  for (const Term &term : terms)
    largest = term.significand != 0 && term.exponent > largest ? term.exponent : largest;

  uint32_t positive = 0, negative = 0;
  bool hasPlusInfinity = false, hasMinusInfinity = false, hasNan = false;
#pragma unroll
  for (const Term &term : terms) {
    uint32_t aligned =
        term.significand >> __builtin_elementwise_min(uint32_t(largest - term.exponent), 31U);
    positive += term.isNegative ? 0 : aligned;
    negative += term.isNegative ? aligned : 0;
    hasPlusInfinity |= term.isInfinite && !term.isNegative;
    hasMinusInfinity |= term.isInfinite && term.isNegative;
    hasNan |= term.isNan;
  }
  if (hasNan || (hasPlusInfinity && hasMinusInfinity))
    return S::signMask - 1;
  bool isNegative = hasMinusInfinity || (!hasPlusInfinity && negative > positive);
  Unrounded sum{isNegative, isNegative ? negative - positive : positive - negative,
                largest - keptBits};
  int exponent = sum.exponent + 63 - __builtin_clzg(sum.significand | 1);
  if (hasPlusInfinity || hasMinusInfinity || (sum.significand != 0 && exponent > S::bias))
    return (isNegative ? S::signMask : 0) | (2 * S::bias + 1) << S::fractionBits;
  auto bits =
      roundTo<S>(sum, S::signMask == Half::signMask ? Rounding::Nearest : Rounding::TowardZero);
  return bits == S::signMask ? 0 : bits;
}

} // namespace

// The words are separate arguments, which the CPU's vectoriser keeps in lanes.
#define XVCC_WORDS(type, n)                                                                        \
  type n##0, type n##1, type n##2, type n##3, type n##4, type n##5, type n##6, type n##7
#define XVCC_TENSOR_SUM(name, F, S)                                                                \
  extern "C" [[gnu::noinline]] uint32_t __xvcc_tensor_sum_##name(                                  \
      XVCC_WORDS(uint32_t, a), XVCC_WORDS(uint32_t, b), uint32_t c) {                              \
    return sumOfProducts<F, S>({XVCC_WORDS(, a)}, {XVCC_WORDS(, b)}, c);                           \
  }
XVCC_TENSOR_SUM(f16_f16, Half, Half)
XVCC_TENSOR_SUM(f16_f32, Half, Format<float>)
XVCC_TENSOR_SUM(bf16_f32, Bfloat, Format<float>)
XVCC_TENSOR_SUM(tf32_f32, Tf32, Format<float>)

} // namespace xvcc::nvidia
