// The length of a vector and its reciprocal, straight from the sum of the squares. Only if that
// sum is too large or too small is the vector scaled and summed again.
//
// Worst errors found on NVIDIA, in ulp from the true value. CUDA's bound of n allows n + 1/2.
//   hypotf    1.16 (bound 3) at -0x1.800006p+11, 0x1.da93f4p+6
//   rhypotf   2.10 (bound 2) at -0x1.c00004p+0, 0x1.000006p+0
//   norm3df   1.64 (bound 3) at -0x1.93d02p+10, -0x1.0b7fcep+9, -0x1.93d018p+8
//   rnorm3df  1.78 (bound 2) at -0x1.07c2ccp+5, 0x1.152feep+2, -0x1.00edbap+3
//   norm4df   1.67 (bound 3) at -0x1.18e2eap+0, 0x1.eab7b6p+14, -0x1.750baap+15, -0x1.d61e5ap+5
//   rnorm4df  1.83 (bound 2) at -0x1.301f9p+6, 0x1.61d746p+3, 0x1.0d823p+9, 0x1.492a1p+5
//   hypot     1.16 (bound 2) at -0x1.73f7c7600d65bp+18, 0x1.9ffec30254ad4p-5
//   rhypot    1.05 (bound 1) at 0x1.6f337d3d7e356p+3, 0x1.6f337d3d7e354p+3
//   norm3d    1.49 (bound 2) at -0x1.96c30b310d44ep+26, 0x1.80bfffffffffcp+10, 0x1.ffeb0a6457aadp-1
//   rnorm3d   1.19 (bound 1) at 0x1.fffffffffffffp-1, -0x1.45d0b3f5cb2e9p+5, 0x1.b6cb8c4aa25e6p+5
//   norm4d    1.52 (bound 2) at 0x1.fffffffffce26p-1, 0x1.0b60f9c481789p-2,
//                               0x1.6aebf7a03982cp+3, 0x1.55555f6778f02p-1
//   rnorm4d   1.12 (bound 1) at 0x1.05d59a90a6861p+25, 0x1.a8ff95a050742p+4,
//                               0x1.c12a76ba0737bp+4, -0x1.d90d6189f757ap+4
// CUDA gives norm and rnorm no bound. Their sum rounds once for each element, which adds at most
// half an ulp each.
#include "mathlib/Api.h"
#include "mathlib/root/RsqrtFromBits.h"
#include "mathlib/support/Exponent.h"
#include "mathlib/support/Reciprocal.h"

namespace xvcc::math {
namespace {

/// Within [1/safeSum, safeSum] no square that matters has underflowed. Scaling by `step` brings
/// any other vector there.
template <class T> struct Limits;
template <> struct Limits<float> {
  static constexpr float safeSum = 0x1p100F;
  static constexpr float step = 0x1p100F;
};
template <> struct Limits<double> {
  static constexpr double safeSum = 0x1p960;
  static constexpr double step = 0x1p600;
};

template <class T, int N> struct Arguments {
  T values[N];

  static constexpr int size() { return N; }
  T operator[](int i) const { return values[i]; }
  Arguments times(T factor) const {
    Arguments scaled = *this;
    for (T &value : scaled.values)
      value *= factor;
    return scaled;
  }
  T sumOfSquares() const {
    T sum = fused(values[1], values[1], values[0] * values[0]);
    if constexpr (N == 3)
      return fused(values[2], values[2], sum);
    if constexpr (N == 4) // In pairs, each square passes three roundings, not four.
      return sum + fused(values[3], values[3], values[2] * values[2]);
    return sum;
  }
};
template <class T, class... Rest> Arguments(T, Rest...) -> Arguments<T, 1 + sizeof...(Rest)>;

template <class T> struct Array {
  int count;
  const T *values;
  T factor = 1;

  int size() const { return count; }
  T operator[](int i) const { return values[i] * factor; }
  Array times(T scale) const { return {count, values, scale}; }
  T sumOfSquares() const {
    T sum = 0;
    for (int i = 0; i < count; ++i)
      sum = fused((*this)[i], (*this)[i], sum);
    return sum;
  }
};

template <class Vector, class T> T lengthOf(const Vector &, T sum) { return roughSqrt(sum); }

/// C wants hypot(x, 0) to be |x|, which a root that is all but correctly rounded gives.
template <class T> T lengthOf(const Arguments<T, 2> &, T sum) { return closeSqrt(sum); }

/// A Newton step leaves only the error of the sum.
float refinedRsqrt(float sum) {
  float r = isReproducible() ? rsqrtFromBits(sum) : roughRsqrt(sum);
  return fused(r * 0.5F, fused(-sum, r * r, 1), r);
}

template <class Vector> float reciprocalLength(const Vector &, float sum) {
  return refinedRsqrt(sum);
}

/// The sum of two squares leaves room for the error of the hardware's root.
float reciprocalLength(const Arguments<float, 2> &, float sum) {
  return isReproducible() ? refinedRsqrt(sum) : roughRsqrt(sum);
}

double reciprocalLength(const Array<double> &, double sum) { return roughRsqrt(sum); }

/// The rounded sum is too coarse for 1 ulp, so the residual 1 - sum·r² comes from the elements.
template <int N> double reciprocalLength(const Arguments<double, N> &vector, double sum) {
  // With 21 bits, r has an exact square.
  double r = fromWords(highWord(rsqrtEstimate(sum)), 0);
  auto less = [&](double rest, int i) { return fused(vector[i] * (r * r), -vector[i], rest); };
  if constexpr (N == 4)
    return correctedRoot(r, less(less(0.5, 0), 1) + less(less(0.5, 2), 3));
  double residual = 1;
  for (int i = 0; i < N; ++i)
    residual = less(residual, i);
  return correctedRoot(r, residual);
}

enum class Result { Length, Reciprocal };

template <Result Wanted, class Vector> auto measure(const Vector &vector) {
  using T = decltype(vector.sumOfSquares());
  constexpr bool isLength = Wanted == Result::Length;
  auto root = [](const Vector &of, T sum) {
    return isLength ? lengthOf(of, sum) : reciprocalLength(of, sum);
  };
  T sum = vector.sumOfSquares();
  T result = root(vector, sum);
  if (isBetween(sum, 1 / Limits<T>::safeSum, Limits<T>::safeSum)) [[likely]]
    return result;

  T up = Limits<T>::step;
  T down = 1 / Limits<T>::step;
  bool isSmall = isSmallerThan(sum, T(1));
  Vector scaled = vector.times(isSmall ? up : down);
  sum = scaled.sumOfSquares();
  result = root(scaled, sum) * (isSmall == isLength ? down : up);
  // An infinite element wins over a NaN.
  bool isInfinite = false;
  for (int i = 0; i < vector.size() && !assumesNoInfs(); ++i)
    isInfinite |= magnitude(vector[i]) == infinity<T>;
  if (isInfinite || sum == 0)
    return isInfinite == isLength ? infinity<T> : 0;
  return result;
}

template <class Vector> auto length(const Vector &v) { return measure<Result::Length>(v); }
template <class Vector> auto reciprocal(const Vector &v) { return measure<Result::Reciprocal>(v); }

} // namespace

float hypotf(float x, float y) { return length(Arguments{x, y}); }
float norm3df(float x, float y, float z) { return length(Arguments{x, y, z}); }
float norm4df(float x, float y, float z, float w) { return length(Arguments{x, y, z, w}); }
float normf(int count, const float *values) { return length(Array<float>{count, values}); }
float rhypotf(float x, float y) { return reciprocal(Arguments{x, y}); }
float rnorm3df(float x, float y, float z) { return reciprocal(Arguments{x, y, z}); }
float rnorm4df(float x, float y, float z, float w) { return reciprocal(Arguments{x, y, z, w}); }
float rnormf(int count, const float *values) { return reciprocal(Array<float>{count, values}); }

double hypot(double x, double y) { return length(Arguments{x, y}); }
double norm3d(double x, double y, double z) { return length(Arguments{x, y, z}); }
double norm4d(double x, double y, double z, double w) { return length(Arguments{x, y, z, w}); }
double norm(int count, const double *values) { return length(Array<double>{count, values}); }
double rhypot(double x, double y) { return reciprocal(Arguments{x, y}); }
double rnorm3d(double x, double y, double z) { return reciprocal(Arguments{x, y, z}); }
double rnorm4d(double x, double y, double z, double w) { return reciprocal(Arguments{x, y, z, w}); }
double rnorm(int count, const double *values) { return reciprocal(Array<double>{count, values}); }

} // namespace xvcc::math
