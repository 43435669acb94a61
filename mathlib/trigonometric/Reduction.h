// x = n·step + r for any x, with r to full relative precision. Infinity and NaN give a NaN r.
//
// Up to a limit this is Cody and Waite's method: with pi in parts, the first FMA is exact and
// the second rounds once.
#pragma once

#include "mathlib/support/Exponent.h"
#include "mathlib/trigonometric/HugeReduction.h"

namespace xvcc::math {

enum class Multiples {
  OfPi,       ///< x = n·pi + r
  OfHalfPi,   ///< x = n·pi/2 + r
  OddOfHalfPi ///< x or -x = (n + 1/2)·pi + r
};

template <class T> struct Reduced {
  T r;
  /// Only the last bit of n is right, or the last two for OfHalfPi.
  uint32_t n;
  /// For doubles, head - tailCount·stepPart(1) is r before it was rounded.
  T head;
  T tailCount;
};

template <Multiples Kind> inline constexpr double stepInPi = Kind == Multiples::OfHalfPi ? 0.5 : 1;

template <Multiples Kind, class T> constexpr T stepPart(int part) {
  return T(stepInPi<Kind> *
           (sizeof(T) == sizeof(float) ? floatPiParts[part] : doublePiParts[part]));
}

/// n + 1/2 and n, where n = floor(x/pi), for x >= 0. The sum rounds to an integer only from
/// 2^23 on, so the smallest x are raised to that.
inline Integral<float> nearestHalfInteger(float x) {
  constexpr float shift = 0x1p23F - 0.5F;
  float shifted = larger(fused(x, float(inversePi), shift), 0x1p23F);
  return {shifted - shift, int(bitsOf(shifted))};
}
inline Integral<double> nearestHalfInteger(double x) {
  constexpr double shift = 0x1p52 - 0.5;
  int n = __builtin_elementwise_max(int(lowWord(fused(x, inversePi, shift))), 0);
  return {fromWords(highWord(0x1p52), n) - shift, n};
}

template <Multiples Kind, class T> Reduced<T> reduceHuge(T x) {
  auto turns = fractionOfTurn(x);
  constexpr int width = 8 * sizeof turns;
  constexpr int countBits = Kind == Multiples::OfHalfPi ? 2 : 1;
  constexpr decltype(turns) quarterTurn = decltype(turns)(1) << (width - 2);
  if (Kind == Multiples::OddOfHalfPi)
    turns -= quarterTurn;
  auto n = uint32_t((turns + (quarterTurn >> (countBits - 1))) >> (width - countBits));
  auto [head, tail] = radiansOf(turns << countBits, stepInPi<Kind>);
  if (!assumesNoInfs() || !assumesNoNans())
    head = fused(x, 0, head);
  return {sizeof(T) == sizeof(float) ? head : head + tail, n, head,
          tail * (-1 / stepPart<Kind, T>(1))};
}

/// With two parts of pi.
template <Multiples Kind, class T> Reduced<T> reduceRoughly(T x) {
  Integral<T> n;
  if constexpr (Kind == Multiples::OddOfHalfPi) {
    x = magnitude(x);
    n = nearestHalfInteger(x);
  } else {
    T shifted = fused(x, inversePi / stepInPi<Kind>, integerShift<T>);
    n = {shifted - integerShift<T>, int(bitsOf(shifted))};
  }
  T head = fused(n.value, -stepPart<Kind, T>(0), x);
  return {fused(n.value, -stepPart<Kind, T>(1), head), uint32_t(n.integer), head, n.value};
}

inline bool isHuge(float x) { return magnitude(x) >= 0x1p17F; }
inline bool isHuge(double x) { return !isSmallerThan(x, 0x1p30); }

/// With three parts of pi. |r| can exceed half a step by 0.008.
template <Multiples Kind> Reduced<float> reduceModest(float x) {
  Reduced<float> reduced = reduceRoughly<Kind>(x);
  reduced.r = fused(reduced.tailCount, -stepPart<Kind, float>(2), reduced.r);
  return reduced;
}

template <Multiples Kind> Reduced<float> reduce(float x) {
  Reduced<float> reduced = reduceModest<Kind>(x);
  if (isHuge(x)) [[unlikely]]
    reduced = reduceHuge<Kind>(x);
  return reduced;
}

/// The third part of pi matters only where |r| < 2^-32·|x|. Read as a float, a high word has an
/// eighth of its exponent, and comparing those is cheaper than a double operation.
inline bool keepsItsBits(double r, double x) {
  return 0x1p4F * magnitude(fromBits<float>(highWord(r))) >=
         magnitude(fromBits<float>(highWord(x)));
}

template <Multiples Kind> Reduced<double> withThirdPart(Reduced<double> reduced) {
  double r = fused(reduced.tailCount, -stepPart<Kind, double>(2), reduced.r);
  return {r, reduced.n, r, 0};
}

template <Multiples Kind> Reduced<double> reduce(double x) {
  Reduced<double> reduced = reduceRoughly<Kind>(x);
  bool isAccurate = keepsItsBits(reduced.r, x);
  bool isModest = !isHuge(x);
  if (!(isAccurate && isModest)) [[unlikely]] {
    reduced = withThirdPart<Kind>(reduced);
    if (!isModest)
      reduced = reduceHuge<Kind>(x);
  }
  return reduced;
}

/// What `reduce` gives for a sine and for a cosine, with one branch and one fraction of a turn.
template <class T> struct ReducedForBoth {
  Reduced<T> ofPi;
  Reduced<T> oddOfHalfPi;
};

inline ReducedForBoth<float> reduceForBoth(float x) {
  using enum Multiples;
  ReducedForBoth<float> both{reduceModest<OfPi>(x), reduceModest<OddOfHalfPi>(x)};
  if (isHuge(x)) [[unlikely]]
    both = {reduceHuge<OfPi>(x), reduceHuge<OddOfHalfPi>(x)};
  return both;
}

inline ReducedForBoth<double> reduceForBoth(double x) {
  using enum Multiples;
  ReducedForBoth<double> both{reduceRoughly<OfPi>(x), reduceRoughly<OddOfHalfPi>(x)};
  bool firstIsAccurate = keepsItsBits(both.ofPi.r, x);
  bool secondIsAccurate = keepsItsBits(both.oddOfHalfPi.r, x);
  bool isModest = !isHuge(x);
  if (!(firstIsAccurate && secondIsAccurate && isModest)) [[unlikely]] {
    if (!firstIsAccurate)
      both.ofPi = withThirdPart<OfPi>(both.ofPi);
    if (!secondIsAccurate)
      both.oddOfHalfPi = withThirdPart<OddOfHalfPi>(both.oddOfHalfPi);
    if (!isModest)
      both = {reduceHuge<OfPi>(x), reduceHuge<OddOfHalfPi>(x)};
  }
  return both;
}

} // namespace xvcc::math
