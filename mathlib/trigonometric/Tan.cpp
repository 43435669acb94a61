// tan(n·pi/2 + r) is r/c for an even n and -c/r for an odd one, where c = r·cot(r). The nearest
// pole of c is at pi, so its polynomial is short.
//
// Worst errors found on NVIDIA, in ulp from the true value. CUDA's bound of n allows n + 1/2.
//   tanf  3.43 (bound 4) at 0x1.47d294p+47
//   tan   2.36 (bound 2) at 0x1.5c2e9f3dfep+27
#include "mathlib/Api.h"
#include "mathlib/support/Polynomial.h"
#include "mathlib/support/Reciprocal.h"
#include "mathlib/trigonometric/Reduction.h"
#include "mathlib/trigonometric/SinCosCoefficients.h"

namespace xvcc::math {

float tanf(float x) {
  Reduced<float> reduced = reduce<Multiples::OfHalfPi>(x);
  float r = reduced.r;
  float c = fused(r * r, polynomial(r * r, floatCotTail), 1);
  bool isOdd = reduced.n & 1;
  return (isOdd ? -c : r) * roughReciprocal(isOdd ? r : c);
}

double tan(double x) {
  auto [r, n, head, tailCount] = reduce<Multiples::OfHalfPi>(x);
  double c = fused(r * r, polynomial(r * r, doubleCotTail), 1);
  bool isOdd = n & 1;
  // Just below tan = 1 the rounding of r alone would cost an ulp, so r is divided in its parts.
  double dividend = isOdd ? c : head;
  double divisor = isOdd ? withTopWord(r, highWord(r) ^ 0x80000000) : c;
  double inverse = reciprocalEstimate(divisor);
  double quotient = dividend * inverse;
  double excess = fused(isOdd ? 0 : tailCount, stepPart<Multiples::OfHalfPi, double>(1),
                        fused(quotient, divisor, -dividend));
  return fused(-excess, fused(inverse, fused(-divisor, inverse, 1), inverse), quotient);
}

} // namespace xvcc::math
