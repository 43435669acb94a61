// flags:
// flags: -ftz=true -ffp-reproducible
// needs: intrinsics(off) reassociate(off)
// The bounds would allow pow(7, 2) to miss 49, but programs cast such results to integers.
#include "check.cuh"

template <class T> __global__ void powersAndRoots(Log *out) {
  int powers = 0, squareRoots = 0, cubeRoots = 0, triangles = 0;
  for (int i = 1; i <= 250; ++i) {
    T n = IN(T(i));
    powers += pow(n, T(1)) == n && pow(-n, T(2)) == n * n && pow(-n, T(3)) == -n * n * n;
    squareRoots += pow(n * n, T(0.5)) == n;
    cubeRoots += cbrt(n * n * n) == n;
    triangles += hypot(3 * n, 4 * n) == 5 * n && hypot(n / 7, T(0)) == n / 7;
  }
  EXPECT(powers, 250);
  EXPECT(squareRoots, 250);
  EXPECT(cubeRoots, 250);
  EXPECT(triangles, 250);
}

template <class T> __global__ void powersOfTwoAndTen(Log *out) {
  T two = IN(T(1)), ten = two;
  for (int i = 0; i <= 10; ++i, two *= 2, ten *= 10) {
    EXPECT(log2(two), i);
    EXPECT(log10(ten), i);
    EXPECT(exp2(T(i)), two);
    EXPECT(pow(T(2), T(i)), two);
    EXPECT(pow(T(10), T(i)), ten);
  }
}

int main() {
  RUN(powersAndRoots<float>);
  RUN(powersAndRoots<double>);
  RUN(powersOfTwoAndTen<float>);
  RUN(powersOfTwoAndTen<double>);
  return finish();
}
