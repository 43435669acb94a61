// Float: atan(z) = pi/2 - atan(1/z) brings z into [0, 1], for one polynomial.
// Double: atan(y/x) = atan(c) + atan((y - c·x)/(x + c·y)), where c is y/x to four bits and
// atan(c) comes from a table. That leaves less than 1/32 for the polynomial.
//
// Worst errors found on NVIDIA, in ulp from the true value. CUDA's bound of n allows n + 1/2.
//   atanf   1.66 (bound 2) at 0x1.0c7e4cp+0
//   atan2f  2.12 (bound 3) at 0x1.c469a6p-76, 0x1.c469ap-75
//   atan    1.04 (bound 2) at 0x1.1296836655089p-1
//   atan2   1.48 (bound 2) at -0x1.000000006c9f6p-6, 0x1.fffffffffffffp-1
#include "mathlib/Api.h"
#include "mathlib/support/Exponent.h"
#include "mathlib/support/Polynomial.h"
#include "mathlib/support/Reciprocal.h"
#include "mathlib/trigonometric/Complement.h"

namespace xvcc::math {
namespace {

/// A power of two that brings a normal x into [1, 2^32): the top three bits of its exponent are
/// the inverse of x's.
float normalizingScale(float x) { return fromBits<float>((~bitsOf(x) & 0x70000000) | 0x0f000000); }

struct Node {
  double value;
  uint32_t index;
};

/// The c of atanOfNode for a ratio with this high word, without its sign.
Node nearestNode(uint32_t top) {
  constexpr int dropped = exponentShift<double> - 3;
  uint32_t beforeFirst = (highWord(0x1p-5) >> dropped) - 1;
  uint32_t rounded =
      __builtin_elementwise_min(top + (1 << (dropped - 1)), highWord(0x1p5)) >> dropped;
  bool isZero = rounded <= beforeFirst;
  return {fromWords(isZero ? 0 : rounded << dropped, 0), isZero ? 0 : rounded - beforeFirst};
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
  float z = isSteep ? roughReciprocal(magnitude(x)) : magnitude(x);
  float s = z * z;
  float angle = fused(z * s, polynomial(s, floatAtanTail), z);
  return withSignOf(isSteep ? complement(angle) : angle, x);
}

float atan2f(float y, float x) {
  bool isSteep = magnitude(y) > magnitude(x);
  float longer = isSteep ? y : x;
  float shorter = isSteep ? x : y;
  float scale = normalizingScale(longer);
  // The addend changes only a zero, so that 0/0 is 0.
  float inverse = roughReciprocal(fused(magnitude(longer), scale, 0x1p-100F));
  float dividend = magnitude(shorter) * scale;
  float z = dividend * inverse;
  float s = z * z;
  float angle = fused(dividend, inverse, z * s * polynomial(s, floatAtanTail));
  if (!assumesNoInfs() && magnitude(x) == infinity<float> && magnitude(y) == infinity<float>)
    angle = complement(0) / 2;
  if (isSteep)
    angle = complement(angle);
  return withSignOf(int32_t(bitsOf(x)) < 0 ? supplement(angle) : angle, y);
}

double atan(double x) {
  // From 2^60 on the result is pi/2.
  uint32_t top = magnitude(x) > 0x1p60 ? highWord(0x1p60) : highWord(x) & 0x7fffffff;
  double size = withTopWord(x, top);
  auto [c, index] = nearestNode(top);
  return withSignOf(atanOfNode[0][index] + smallAtan(roughQuotient(size - c, fused(size, c, 1))),
                    x);
}

double atan2(double y, double x) {
  double across = withoutSignBit(x);
  double up = withoutSignBit(y);
  if (!(isBetween(across, 0x1p-900, 0x1p900) && isBetween(up, 0x1p-900, 0x1p900))) [[unlikely]]
    moderate(across, up);
  auto [c, index] = nearestNode(highWord(up * reciprocalEstimate(across)));
  double rest = smallAtan(closeQuotient(fused(-c, across, up), fused(c, up, across)));
  uint32_t isLeft = highWord(x) >> 31;
  return withSignOf(atanOfNode[isLeft][index] + withTopWord(rest, highWord(rest) + (isLeft << 31)),
                    y);
}

} // namespace xvcc::math
