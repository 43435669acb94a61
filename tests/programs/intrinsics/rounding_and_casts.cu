// flags:
// flags: -use_fast_math -DFLUSHES
// needs: ftz(off) no_nans(off) no_infs(off)
// Every _rn, _rz, _ru and _rd intrinsic and every cast intrinsic gives what the host's hardware
// gives in that rounding mode. No flag changes them but -ftz.
#include "rows.cuh"

#include <cfenv>

#ifdef FLUSHES
constexpr bool flushes = true;
#else
constexpr bool flushes = false;
#endif

inline float flushed(float x) {
  return flushes && std::fabs(x) < 0x1p-126F ? std::copysign(0.0F, x) : x;
}
inline double flushed(double x) { return x; }

// x86 decides what to flush as the GPU does: after rounding to all 24 bits.
template <class Operation> auto inMode(int mode, bool flushesFloats, Operation operation) {
  constexpr unsigned flushToZero = 0x8000;
  std::fenv_t environment;
  std::fesetround(mode);
  std::fegetenv(&environment);
  environment.__mxcsr |= flushesFloats && sizeof(operation()) == 4 ? flushToZero : 0;
  std::fesetenv(&environment);
  auto result = opaque(operation());
  std::fesetenv(FE_DFL_ENV);
  return result;
}

#define IEEE(mode, ...) inMode(mode, false, [&] { return __VA_ARGS__; })
#define ROUNDED(mode, ...) inMode(mode, flushes, [&] { return __VA_ARGS__; })
#define A flushed(opaque(a))
#define B flushed(opaque(b))
#define C flushed(opaque(c))

template <class Integer, class Real> Integer saturated(int mode, Real x) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(x))
    return sizeof(Integer) == 4 && sizeof(Real) == 4 ? 0
                                                     : Integer(1ULL << (8 * sizeof(Integer) - 1));
  long double whole = IEEE(mode, std::nearbyint(opaque(flushed(x))));
  return whole < Limits::min()   ? Limits::min()
         : whole > Limits::max() ? Limits::max()
                                 : Integer(whole);
}

template <class Operation>
float2 eachOf(int mode, float2 a, float2 b, float2 c, Operation operation) {
  auto lane = [&](float a, float b, float c) { return ROUNDED(mode, operation(A, B, C)); };
  return {lane(a.x, b.x, c.x), lane(a.y, b.y, c.y)};
}

#define ARITHMETIC_ROWS(prefix, fmaName, T, suffix, mode)                                          \
  ROW(prefix##add##suffix, T(T, T), ROUNDED(mode, A + B))                                          \
  ROW(prefix##sub##suffix, T(T, T), ROUNDED(mode, A - B))                                          \
  ROW(prefix##mul##suffix, T(T, T), ROUNDED(mode, (A) * B))                                        \
  ROW(prefix##div##suffix, T(T, T), ROUNDED(mode, A / B))                                          \
  ROW(prefix##rcp##suffix, T(T), ROUNDED(mode, 1 / A))                                             \
  ROW(prefix##sqrt##suffix, T(T), ROUNDED(mode, std::sqrt(A)))                                     \
  ROW(fmaName##suffix, T(T, T, T), ROUNDED(mode, std::fma(A, B, C)))

#define INTEGER_ROWS(name, Integer, suffix, mode)                                                  \
  ROW(__float2##name##suffix, Integer(float), saturated<Integer>(mode, a))                         \
  ROW(__double2##name##suffix, Integer(double), saturated<Integer>(mode, a))                       \
  ROW(__##name##2float##suffix, float(Integer), IEEE(mode, float(opaque<long double>(a))))

#define ROWS_IN_MODE(suffix, mode)                                                                 \
  ARITHMETIC_ROWS(__f, __fmaf, float, suffix, mode)                                                \
  ARITHMETIC_ROWS(__d, __fma, double, suffix, mode)                                                \
  ROW(__fmaf_ieee##suffix, float(float, float, float), IEEE(mode, std::fma(opaque(a), b, c)))      \
  ROW(__fadd2##suffix, float2(float2, float2),                                                     \
      eachOf(mode, a, b, {}, [](float x, float y, float) { return x + y; }))                       \
  ROW(__fmul2##suffix, float2(float2, float2),                                                     \
      eachOf(mode, a, b, {}, [](float x, float y, float) { return x * y; }))                       \
  ROW(__ffma2##suffix, float2(float2, float2, float2),                                             \
      eachOf(mode, a, b, c, [](float x, float y, float z) { return std::fma(x, y, z); }))          \
  INTEGER_ROWS(int, int, suffix, mode)                                                             \
  INTEGER_ROWS(uint, unsigned, suffix, mode)                                                       \
  INTEGER_ROWS(ll, long long, suffix, mode)                                                        \
  INTEGER_ROWS(ull, unsigned long long, suffix, mode)                                              \
  ROW(__ll2double##suffix, double(long long), IEEE(mode, double(opaque<long double>(a))))          \
  ROW(__ull2double##suffix, double(unsigned long long),                                            \
      IEEE(mode, double(opaque<long double>(a))))                                                  \
  ROW(__double2float##suffix, float(double), ROUNDED(mode, float(A)))

__host__ __device__ void listRows(Rows &rows){
    ROWS_IN_MODE(_rn, FE_TONEAREST) ROWS_IN_MODE(_rz, FE_TOWARDZERO) ROWS_IN_MODE(_ru, FE_UPWARD)
        ROWS_IN_MODE(_rd, FE_DOWNWARD) ROW(__frsqrt_rn, float(float),
                                           float(1 / std::sqrt(static_cast<long double>(A))))
            ROW(__int2double_rn, double(int), a) ROW(__uint2double_rn, double(unsigned), a)
                ROW(__float_as_int, int(float), to_bits(a)) ROW(__float_as_uint, unsigned(float),
                                                                to_bits(a))
                    ROW(__int_as_float, float(int), from_bits<float>(a))
                        ROW(__uint_as_float, float(unsigned), from_bits<float>(a))
                            ROW(__double_as_longlong, long long(double), to_bits(a))
                                ROW(__longlong_as_double, double(long long), from_bits<double>(a))
                                    ROW(__double2hiint, int(double), to_bits(a) >> 32)
                                        ROW(__double2loint, int(double), to_bits(a))
                                            ROW(__hiloint2double, double(int, int),
                                                from_bits<double>(to_bits(a) << 32 | to_bits(b)))}

// y is the nearest float to 1/sqrt(x) if x·m² is below 1 for the midpoint under y, and above 1
// for the one over it. In integers that is exact. Every x in [1, 4) is tried.
__global__ void countWrongRoots(unsigned *wrong) {
  unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  float x = __uint_as_float(0x3f800000 + index);
  auto scaledX = static_cast<unsigned long long>(x * 0x1p23F);
  auto scaledY = static_cast<unsigned long long>(__frsqrt_rn(x) * 0x1p25F);
  auto isAboveOne = [&](unsigned long long m) { return __umul64hi(scaledX, m * m) >= 1 << 9; };
  if (isAboveOne(scaledY - 1) || !isAboveOne(scaledY + 1))
    atomicAdd(wrong, 1);
}

// Results just under the smallest normal number, which IEEE would round up to it.
__global__ void nearTheSmallestNormal(Log *out) {
  float ifKept = flushes ? 0 : 0x1p-126F;
  EXPECT(__fmul_rn(IN(0x1.fffffep-125F), IN(0.25F)), ifKept);
  EXPECT(__fmul_rn(IN(0x1.fffffcp-125F), IN(0x1.000002p-2F)), 0x1p-126F);
  EXPECT(__fmul_ru(IN(0x1.fffffep-125F), IN(0.25F)), ifKept);
  EXPECT(__fmul_ru(IN(0x1.fffffcp-125F), IN(0x1.000002p-2F)), 0x1p-126F);
  EXPECT(__fdiv_rn(IN(0x1.fffffep-125F), IN(4.0F)), ifKept);
  EXPECT(__double2float_rn(IN(0x1.fffffe8p-127)), ifKept);
  EXPECT(__double2float_rn(IN(0x1.ffffffp-127)), 0x1p-126F);
  EXPECT(__double2float_ru(IN(0x1.fffffe1p-127)), 0x1p-126F);
}

int main(int argc, char **argv) {
  checkRows(argc, argv, 144);
  RUN(nearTheSmallestNormal);
  Buffer<unsigned> wrong(1);
  countWrongRoots<<<1 << 16, 256>>>(wrong.ptr);
  expect_equal("wrong results of __frsqrt_rn", wrong.read()[0], 0);
  return finish();
}
