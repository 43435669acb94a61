// flags:
// needs: no_nans(off) no_infs(off)
// The float and double rows of the Math API that tests/accuracy does not sweep.
#include "check.cuh"

#define HAS_SIGNATURE(name, ...) static_assert(sizeof(static_cast<__VA_ARGS__>(&::name)) != 0)

template <class T> __device__ void classify(Log *out) {
  HAS_SIGNATURE(isfinite, bool (*)(T));
  HAS_SIGNATURE(isinf, bool (*)(T));
  HAS_SIGNATURE(isnan, bool (*)(T));
  HAS_SIGNATURE(signbit, bool (*)(T));
  const T infinite = IN(T(-INFINITY));
  const T notANumber = IN(T(NAN));
  const T negativeZero = IN(T(-0.0));
  EXPECT(isfinite(negativeZero) && !isfinite(infinite) && !isfinite(notANumber), true);
  EXPECT(isinf(infinite) && !isinf(negativeZero) && !isinf(notANumber), true);
  EXPECT(isnan(notANumber) && !isnan(infinite) && !isnan(negativeZero), true);
  EXPECT(signbit(negativeZero) && signbit(infinite) && !signbit(IN(T(0))), true);
}

template <class R, class A, class B> __device__ void extremes(Log *out) {
  HAS_SIGNATURE(min, R (*)(A, B));
  HAS_SIGNATURE(max, R (*)(A, B));
  EXPECT(min(IN(A(0.1)), IN(B(2))), A(0.1));
  EXPECT(max(IN(A(-2)), IN(B(0.1))), B(0.1));
  EXPECT(min(IN(A(NAN)), IN(B(2))), 2);
  EXPECT(max(IN(A(3)), IN(B(NAN))), 3);
}

__global__ void kernel(Log *out) {
  classify<float>(out);
  classify<double>(out);
  extremes<float, float, float>(out);
  extremes<double, double, double>(out);
  extremes<double, double, float>(out);
  extremes<double, float, double>(out);
  HAS_SIGNATURE(nanf, float (*)(const char *));
  HAS_SIGNATURE(nan, double (*)(const char *));
  EXPECT_NAN(nanf(""));
  EXPECT_NAN(nan(""));
}

int main() {
  RUN(kernel);
  return finish();
}
