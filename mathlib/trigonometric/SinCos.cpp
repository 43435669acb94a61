// sin(n·pi + r) = (-1)^n·sin(r), and cos((n + 1/2)·pi + r) = (-1)^n·sin(-r). So each needs one
// polynomial, on [-pi/2, pi/2], and chooses nothing. sincos needs both, and takes quadrants.
//
// Worst errors found on NVIDIA, in ulp from the true value. CUDA's bound of n allows n + 1/2.
//   sinf     2.11 (bound 2) at 0x1.3674bap+61
//   cosf     2.11 (bound 2) at 0x1.3c2972p+99
//   sincosf  1.71 (bound 2) at 0x1.74e552p+36
//   sin      2.08 (bound 2) at 0x1.406e4091ef769p+6
//   cos      2.09 (bound 2) at -0x1.698cef3e6be11p-24
//   sincos   1.54 (bound 2) at -0x1.997b3d1e0fa5p-1
#include "mathlib/Api.h"
#include "mathlib/trigonometric/Reduction.h"
#include "mathlib/trigonometric/SinCosKernel.h"

namespace xvcc::math {
namespace {

template <class T> T sine(T x) {
  Reduced<T> reduced = reduce<Multiples::OfPi>(x);
  return negatedIfOdd(wideSin(reduced.r), reduced.n);
}

template <class T> T cosine(T x) {
  Reduced<T> reduced = reduce<Multiples::OddOfHalfPi>(x);
  return negatedIfOdd(wideSin(-reduced.r), reduced.n);
}

template <class T> void sineAndCosine(T x, T *sin, T *cos) {
  Reduced<T> reduced = reduce<Multiples::OfHalfPi>(x);
  SinCos<T> result = turnedByQuadrants(narrowSinCos(reduced.r), reduced.n);
  *sin = result.sin;
  *cos = result.cos;
}

} // namespace

float sinf(float x) { return sine(x); }
float cosf(float x) { return cosine(x); }
void sincosf(float x, float *sin, float *cos) { sineAndCosine(x, sin, cos); }

double sin(double x) { return sine(x); }
double cos(double x) { return cosine(x); }
void sincos(double x, double *sin, double *cos) { sineAndCosine(x, sin, cos); }

} // namespace xvcc::math
