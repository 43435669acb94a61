// flags:
// flags: -ftz=true -ffp-reproducible
// needs: no_nans(off) no_infs(off)
// jn and yn keep their relative accuracy below the turning point, also where J0 or J1 is near a
// zero, and end at once for the orders and arguments whose result needs no recurrence.
#include "check.cuh"

#include <climits>

__device__ __noinline__ float jnOf(int n, float x) { return jnf(n, x); }
__device__ __noinline__ double jnOf(int n, double x) { return jn(n, x); }
__device__ __noinline__ float ynOf(int n, float x) { return ynf(n, x); }
__device__ __noinline__ double ynOf(int n, double x) { return yn(n, x); }

// The expected values are MPFR's.
template <class T> __global__ void belowTheTurningPoint(Log *out) {
  EXPECT_ULPS(jnOf(2, IN(T(0x1p-40))), 1.0339757656912846e-25, 10);
  EXPECT_ULPS(jnOf(5, IN(T(2.40625))), 0.01643297449215619, 13);
  EXPECT_ULPS(jnOf(5, IN(T(3.828125))), 0.11284774600750676, 13);
  EXPECT_ULPS(jnOf(20, IN(T(1))), 3.8735030085246576e-25, 28);
  EXPECT_ULPS(jnOf(20, IN(T(19.5))), 0.13766970611956109, 28);
  EXPECT_ULPS(jnOf(128, IN(T(100))), 4.5943874113365107e-08, 136);
  EXPECT_ULPS(jnOf(1000, IN(T(900))), 5.0841100850412993e-16, 1008);
  EXPECT_ULPS(ynOf(2, IN(T(0x1p-40))), -1.539252160184714e+24, 10);
  EXPECT_ULPS(ynOf(5, IN(T(2.40625))), -4.4809694087784804, 13);
  EXPECT_ULPS(ynOf(5, IN(T(3.828125))), -0.8922704784271398, 13);
  EXPECT_ULPS(ynOf(20, IN(T(1))), -4.1139703148355049e+22, 28);
  EXPECT_ULPS(ynOf(20, IN(T(19.5))), -0.33650377729335512, 28);
  EXPECT_ULPS(ynOf(128, IN(T(100))), -86743.117749713769, 136);
  EXPECT_ULPS(ynOf(1000, IN(T(900))), -1436445878009.4958, 1008);
}

template <class T> __global__ void edges(Log *out) {
  EXPECT_NAN(jnOf(-1, IN(T(1))));
  EXPECT_NAN(ynOf(INT_MIN, IN(T(1))));
  EXPECT_NAN(ynOf(3, IN(T(-1))));
  EXPECT_NAN(jnOf(INT_MAX, IN(T(NAN))));
  EXPECT_NAN(ynOf(INT_MAX, IN(T(NAN))));
  EXPECT_ZERO(jnOf(INT_MAX, IN(T(INFINITY))));
  EXPECT_ZERO(ynOf(INT_MAX, IN(T(INFINITY))));
  EXPECT(jnOf(INT_MAX, IN(T(1000))), 0);
  EXPECT(ynOf(INT_MAX, IN(T(1000))), -INFINITY);
  EXPECT(ynOf(3, IN(T(0))), -INFINITY);
  EXPECT(jnOf(3, IN(T(-0.0))), -0.0);
  EXPECT(jnOf(4, IN(T(-0.0))), 0.0);
  EXPECT(jnOf(3, IN(T(-5))), -jnOf(3, IN(T(5))));
}

// Next to the turning point, the recurrence magnifies its rounding errors most.
__global__ void floatKeepsUpWithDouble(Log *out) {
  for (int n = 9000; n < 9040; n += 10) {
    float x = IN(n + 7.3f);
    EXPECT(fabs(jnOf(n, x) - jnOf(n, double{x})) < 5e-8, true);
    EXPECT(fabs(ynOf(n, x) - ynOf(n, double{x})) < 5e-8, true);
  }
}

int main() {
  RUN(floatKeepsUpWithDouble);
  RUN(belowTheTurningPoint<float>);
  RUN(belowTheTurningPoint<double>);
  RUN(edges<float>);
  RUN(edges<double>);
  return finish();
}
