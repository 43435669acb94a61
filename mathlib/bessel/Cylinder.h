// J and Y of orders 0 and 1 for a positive argument, shared by every order's function.
//
// Up to 101 (float) or 8 (double), each is a polynomial from a table. Where a zero is near, the
// polynomial is in the distance to it, so that the relative error stays small there too.
// Beyond, J + i·Y = amplitude(x)·e^(i·(x + phase(x) - (2n + 1)·pi/4))/sqrt(x).
#pragma once

#include "mathlib/Api.h"
#include "mathlib/bessel/LimitTables.h"
#include "mathlib/bessel/PieceTables.h"
#include "mathlib/support/Generic.h"
#include "mathlib/support/Polynomial.h"
#include "mathlib/support/Reciprocal.h"
#include "mathlib/support/TabledPolynomial.h"

namespace xvcc::math {

enum class BesselKind { J, Y };

template <class T> inline constexpr T besselPiecesEnd = choose<T>(101.0F, 8.0);
template <class T> inline constexpr T besselYPiecesStart = 0x1p-5F;

/// A piece is {center, c[0], c[1], ...}, for c[0] + c[1]·(x - center) + ...
template <class T, int N, int Pieces>
T evaluatePiece(T x, const T (&table)[N][Pieces], uint32_t piece) {
  return tabledPolynomial<1>(x - table[0][piece], table, piece);
}

/// J(x) for x in [0, besselPiecesEnd). The pieces end at the integers.
template <int Order, class T> T besselJPiece(T x) {
  const auto &pieces = Order == 0 ? choose<T>(j0fPieces, j0Pieces) : choose<T>(j1fPieces, j1Pieces);
  return evaluatePiece(x, pieces, static_cast<uint32_t>(x));
}

/// Y(x) for x in [besselYPiecesStart, besselPiecesEnd). The pieces end at the quarters of each
/// binade, but for float, from 4, at the integers.
template <int Order> float besselYPiece(float x) {
  constexpr auto quarterOf = [](float y) {
    return (bitsOf(y) >> 21) - (bitsOf(besselYPiecesStart<float>) >> 21);
  };
  uint32_t unit = static_cast<uint32_t>(x) + (quarterOf(4) - 4);
  return evaluatePiece(x, Order == 0 ? y0fPieces : y1fPieces, x < 4 ? quarterOf(x) : unit);
}
template <int Order> double besselYPiece(double x) {
  uint32_t quarter = (highWord(x) >> 18) - (highWord(besselYPiecesStart<double>) >> 18);
  return evaluatePiece(x, Order == 0 ? y0Pieces : y1Pieces, quarter);
}

/// J(x) or Y(x) for x >= besselPiecesEnd, infinity and NaN.
template <BesselKind Kind, int Order, class T> T besselWave(T x) {
  // The function is a sine of x + phase - turns·pi.
  constexpr T turns = (Kind == BesselKind::J ? -0.25 : 0.25) + 0.5 * Order;
  const auto &amplitudes = Order == 0 ? choose<T>(bessel0fAmplitude, bessel0Amplitude)
                                      : choose<T>(bessel1fAmplitude, bessel1Amplitude);
  const auto &phases =
      Order == 0 ? choose<T>(bessel0fPhase, bessel0Phase) : choose<T>(bessel1fPhase, bessel1Phase);
  if (!isSmallerThan(x, choose<T>(0x1p20F, 0x1p45))) [[unlikely]] {
    if (!assumesNoInfs() && x == infinity<T>)
      return 0;
    T sine, cosine;
    choose<T>(sincosf, sincos)(x, &sine, &cosine);
    T wave = (turns > 0.5 ? -sine : sine) + (turns < 0 ? cosine : -cosine);
    // The sixteenth keeps the largest doubles in the root's range.
    return wave * (roughRsqrt(x / 16) * (amplitudes[0] * T(besselHalfRootOfTwo / 4)));
  }
  T root = roughRsqrt(x);
  T inverse = root * root;
  T inverseSquare = inverse * inverse;
  Integral<T> halfTurns = shiftedInteger(fused(x, T(besselInversePi), -turns) + integerShift<T>);
  T multiple = halfTurns.value + turns;
  T angle = fused(multiple, -choose<T>(besselfPiHigh, besselPiHigh), x);
  angle = fused(multiple, -choose<T>(besselfPiLow, besselPiLow), angle);
  angle = fused(inverse, polynomial(inverseSquare, phases), angle);
  T square = angle * angle;
  T sine =
      fused(angle * square, polynomial(square, choose<T>(besselfSineTail, besselSineTail)), angle);
  return flipSign(sine * (root * polynomial(inverseSquare, amplitudes)),
                  static_cast<uint32_t>(halfTurns.integer) << 31);
}

/// J(x) for x >= 0 and NaN.
template <int Order, class T> T besselJ(T x) {
  if (isSmallerThan(x, besselPiecesEnd<T>))
    return besselJPiece<Order>(x);
  return besselWave<BesselKind::J, Order>(x);
}

/// Y(x) = x^n·(log(x)·factor(x²) + rest(x²)) - 2n/(pi·x), for any x below besselYPiecesStart.
template <int Order, class T> T besselYNearZero(T x) {
  if (x <= 0)
    return x == 0 ? -infinity<T> : notANumber<T>;
  const auto &factor =
      Order == 0 ? choose<T>(y0fLogFactor, y0LogFactor) : choose<T>(y1fLogFactor, y1LogFactor);
  const auto &rest = Order == 0 ? choose<T>(y0fRest, y0Rest) : choose<T>(y1fRest, y1Rest);
  T square = x * x;
  T series = fused(choose<T>(logf, log)(x), polynomial(square, factor), polynomial(square, rest));
  return Order == 0 ? series : fused(x, series, T(-2 * besselInversePi) / x);
}

/// Y(x) for any x.
template <int Order, class T> T besselY(T x) {
  if (isBetween(x, besselYPiecesStart<T>, besselPiecesEnd<T>))
    return besselYPiece<Order>(x);
  if (x < besselYPiecesStart<T>) [[unlikely]]
    return besselYNearZero<Order>(x);
  return besselWave<BesselKind::Y, Order>(x);
}

} // namespace xvcc::math
