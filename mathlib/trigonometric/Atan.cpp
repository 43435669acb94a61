// Float: atan(z) = pi/2 - atan(1/z) brings z into [0, 1], for one polynomial.
// Double: atan(y/x) = atan(c) + atan((y - c·x)/(x + c·y)), where c is y/x to four bits. c and
// atan(c) come from a table, in which both are all but exact. That leaves less than 1/32 for the
// polynomial.
#include "mathlib/Api.h"
#include "mathlib/primitives/Integer.h"
#include "mathlib/support/Polynomial.h"
#include "mathlib/support/Reciprocal.h"
#include "mathlib/trigonometric/Complement.h"

namespace xvcc::math {
namespace {

/// A power of two that brings a normal x into [1, 2^32): the top three bits of its exponent are
/// the inverse of x's.
float normalizingScale(float x) {
  // 15 acts as -1 here. It keeps the step in the GPU's multiplier, as its integer unit is busy.
  return fromBits<float>(primitives::addProduct(bitsOf(x) & 0x70000000, 15, 0x7f000000));
}

/// The row of atanNodes for a ratio with this high word, without its sign.
const auto &nearestNode(uint32_t top, uint32_t isLeft) {
  constexpr int dropped = exponentShift<double> - 3;
  constexpr int count = sizeof atanNodes / sizeof atanNodes[0] / 2;
  int index = int(top - highWord(0x1p-5) + (3 << (dropped - 1))) >> dropped;
  return atanNodes[isLeft * count +
                   __builtin_elementwise_min(__builtin_elementwise_max(index, 0), count - 1)];
}

double smallAtan(double z) {
  double s = z * z;
  return fused(z * s, polynomial(s, doubleAtanTail), z);
}

/// Replaces |x| and |y| by a pair with the same angle, whose products neither overflow nor
/// lose bits that the angle needs.
void moderate(double &x, double &y) {
  if (!assumesNoInfs() && (x == infinity<double> || y == infinity<double>)) {
    x = x == infinity<double> ? 1 : x * 0;
    y = y == infinity<double> ? 1 : y * 0;
  }
  double scale = isSmallerThan(x, 0x1p500) && isSmallerThan(y, 0x1p500) ? 0x1p200 : 0x1p-200;
  x = y == 0 && x == 0 ? 1 : x * scale;
  y *= scale;
}

} // namespace

float atanf(float x) {
  bool isSteep = magnitude(x) > 1;
  float z = isSteep ? steadyReciprocal(magnitude(x)) : magnitude(x);
  float s = z * z;
  float tail = polynomial(s, floatAtanTail);
  // Added last, the low part of pi/2 would be rounded the same way for every x near 1.
  float steep = floatHalfPiHigh + (fused(-z * s, tail, floatHalfPiLow) - z);
  return withSignOf(isSteep ? steep : fused(z * s, tail, z), x);
}

float atan2f(float y, float x) {
  bool isSteep = magnitude(y) > magnitude(x);
  float longer = isSteep ? magnitude(y) : x;
  float shorter = isSteep ? x : magnitude(y);
  float scale = normalizingScale(longer);
  // The addend changes only a zero, so that 0/0 is 0.
  float divisor = fused(magnitude(longer), scale, 0x1p-100F);
  float inverse = steadyReciprocal(divisor);
  float dividend = shorter * scale;
  float z = dividend * inverse;
  float s = z * z;
  float angle = fused(dividend, inverse, z * s * polynomial(s, floatAtanTail));
  // Only the diagonal may reach pi/4, so that each side of it stays there.
  constexpr float diagonal = floatHalfPiHigh / 2;
  angle = __builtin_elementwise_minimum(angle, diagonal - 0x1p-24F);
  if (dividend == divisor)
    angle = fused(scale, 0, diagonal); // An FMA is cheaper than a selection.
  if (isSteep)
    angle = plusQuadrants(-angle, 1);
  if (signOf(longer) != 0)
    angle = plusQuadrants(-angle, 2);
  return withSignOf(angle, y);
}

double atan(double x) {
  // From 2^60 on the result is pi/2.
  uint32_t top = magnitude(x) > 0x1p60 ? highWord(0x1p60) : highWord(x) & 0x7fffffff;
  double size = withTopWord(x, top);
  auto [c, angle] = nearestNode(top, 0);
  return withSignOf(angle + smallAtan(closeQuotient(size - c, fused(size, c, 1))), x);
}

double atan2(double y, double x) {
  double across = withoutSignBit(x);
  double up = withoutSignBit(y);
  if (!(isBetween(across, 0x1p-900, 0x1p900) && isBetween(up, 0x1p-900, 0x1p900))) [[unlikely]]
    moderate(across, up);
  auto [c, angle] = nearestNode(highWord(up * reciprocalEstimate(across)), highWord(x) >> 31);
  double rest = smallAtan(closeQuotient(fused(-c, across, up), fused(c, up, across)));
  return withSignOf(angle + flipSign(rest, signOf(x)), y);
}

} // namespace xvcc::math
