// fdim and nextafter.
#include "mathlib/Api.h"
#include "mathlib/exact/Zeroing.h"
#include "mathlib/support/Bits.h"
#include "mathlib/support/Policy.h"

namespace xvcc::math {
namespace {

template <class T> T positiveDifference(T x, T y) { return exact::zeroedIf(x <= y, x - y); }

template <class T> T neighbour(T x, T toward) {
  bool isFlushing = sizeof(T) == sizeof(float) && flushesDenormals();
  if (magnitude(x) > (isFlushing ? Format<T>::smallestNormal : 0) &&
      __builtin_islessgreater(x, toward)) [[likely]]
    return fromBits<T>(bitsOf(x) + ((x < toward) == (x > 0) ? 1 : -1));
  if (__builtin_isunordered(x, toward))
    return x + toward;
  if (x == toward)
    return flushed(toward);
  if (x == 0)
    return withSignOf(isFlushing ? Format<T>::smallestNormal : fromBits<T>(1), toward);
  return flushed(fromBits<T>(bitsOf(x) + ((x < toward) == (x > 0) ? 1 : -1)));
}

} // namespace

float fdimf(float x, float y) { return positiveDifference(x, y); }
float nextafterf(float x, float toward) { return neighbour(x, toward); }

double fdim(double x, double y) { return positiveDifference(x, y); }
double nextafter(double x, double toward) { return neighbour(x, toward); }

} // namespace xvcc::math
