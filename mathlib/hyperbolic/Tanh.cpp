// tanh(a) = (e^2a - 1)/(e^2a + 1) for a = |x|.
//
// Worst errors found on NVIDIA, in ulp from the true value. CUDA's bound of n allows n + 1/2.
//   tanhf  1.82 (bound 2) at 0x1.405748p-1
//   tanh   1.00 (bound 1) at 0x1.fffffffffffffp+1023
#include "mathlib/Api.h"
#include "mathlib/exponential/ExpKernel.h"
#include "mathlib/hyperbolic/NearZero.h"
#include "mathlib/support/Reciprocal.h"

namespace xvcc::math {

float tanhf(float x) {
  float a = magnitude(x);
  // The hardware's exponential may overflow; the polynomial one may not.
  float growth = roughExp2((isReproducible() ? smaller(a, 16) : a) * (2 * floatLog2OfEHigh));
  float far = withSignOf(fused(roughReciprocal(growth + 1), -2, 1), x);
  float near = oddNearZero(x, floatTanhTail);
  return a >= floatTanhLimit ? far : near;
}

// With a = k·log(2)/2 + r and c = r/tanh(r), the result is (B·c + A·r)/(A·c + B·r), where
// A = 2^k + 1 and B = 2^k - 1. A quotient q of 21 bits has an all but exact remainder.
double tanh(double x) {
  // From 20 on the result is 1.
  double a = withTopWord(x, highWord(magnitude(x) >= 20 ? 20 : withoutSignBit(x)));
  // A larger k would round A. The r that this leaves matters only for the last few bits.
  double shifted = fused(a, 2 * shortLog2OfE, integerShift<double>);
  Integral<double> k = shiftedInteger(
      fromWords(highWord(shifted), __builtin_elementwise_min(lowWord(shifted), 52U)));
  double r = fused(k.value, -doubleLogOfTwoLow / 2, fused(k.value, -doubleLogOfTwoHigh / 2, a));
  double z = r * r;
  double excess = polynomial(z, doubleCothTail) * z; // c - 1
  double above = powerOfTwo<double>(k.integer) + 1;
  double below = powerOfTwo<double>(k.integer) - 1;

  double reciprocal = roughReciprocal(fused(below, r, fused(above, excess, above)));
  double q = fromWords(highWord(fused(above, r, below) * reciprocal), 0);
  double timesC = fused(-q, above, below);
  double timesR = fused(-q, below, above);
  double remainder = fused(timesC, excess, fused(timesR, r, timesC));
  return withSignOf(fused(remainder, reciprocal, q), x);
}

} // namespace xvcc::math
