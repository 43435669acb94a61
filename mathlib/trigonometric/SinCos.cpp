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

template <class T> T sineOf(Reduced<T> x) { return negatedIfOdd(wideSin(x.r), x.n); }
template <class T> T cosineOf(Reduced<T> x) { return negatedIfOdd(wideSin(-x.r), x.n); }

template <class T> T sine(T x) { return sineOf(reduce<Multiples::OfPi>(x)); }
template <class T> T cosine(T x) { return cosineOf(reduce<Multiples::OddOfHalfPi>(x)); }

template <class T> void sineBesideCosine(T x, T *sin, T *cos) {
  ReducedForBoth<T> reduced = reduceForBoth(x);
  *sin = sineOf(reduced.ofPi);
  *cos = cosineOf(reduced.oddOfHalfPi);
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

// The compiler calls these for sin(x) beside cos(x), whose bits they have.
void sinAndCos(float x, float *sin, float *cos) __asm__("__xvcc_math_sin_and_cosf");
void sinAndCos(double x, double *sin, double *cos) __asm__("__xvcc_math_sin_and_cos");
void sinAndCos(float x, float *sin, float *cos) { sineBesideCosine(x, sin, cos); }
void sinAndCos(double x, double *sin, double *cos) { sineBesideCosine(x, sin, cos); }

} // namespace xvcc::math
