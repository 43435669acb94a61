// Every function of one 16-bit format, against long double and a search among all its values.
// The program names the format in Scalar, Pair, fractionBits and NAME(before, after).
#pragma once

#include "rows.cuh"

#include <algorithm>

template <> struct Kind<Scalar> : RealKind<15 - fractionBits, fractionBits> {};
template <> struct Kind<Pair> : PairKind<Kind<Scalar>> {};

enum Mode { Nearest, TowardZero, Up, Down };
using Real = long double;
constexpr unsigned infinityBits = 0x7fff >> fractionBits << fractionBits;

/// The magnitudes in order of their bits. In the place of infinity is the next power of two.
inline const std::vector<Real> &magnitudes() {
  static const std::vector<Real> table = [] {
    std::vector<Real> values = {0};
    Real step = std::ldexp(1.0L, 2 - (1 << (14 - fractionBits)) - fractionBits);
    for (unsigned bits = 1; bits <= infinityBits; ++bits) {
      values.push_back(values.back() + step);
      if (bits % (1 << fractionBits) == 0 && bits > 1 << fractionBits)
        step *= 2;
    }
    return values;
  }();
  return table;
}

inline Real valueOf(Scalar x) {
  unsigned bits = to_bits(x) & 0x7fff;
  Real size = bits > infinityBits ? NAN : bits == infinityBits ? INFINITY : magnitudes()[bits];
  return to_bits(x) >> 15 != 0 ? -size : size;
}

inline Scalar rounded(Real x, Mode mode = Nearest) {
  unsigned sign = std::signbit(x) ? 0x8000 : 0;
  if (!std::isfinite(x))
    return operandAs<Scalar>(sign | (std::isnan(x) ? 0x7fff : infinityBits));
  const std::vector<Real> &table = magnitudes();
  Real size = std::fabs(x);
  unsigned below = std::upper_bound(table.begin(), table.end() - 1, size) - table.begin() - 1;
  Real middle = (table[below] + table[below + 1]) / 2;
  bool increments = mode == Nearest ? size > middle || (size == middle && below % 2 == 1)
                                    : mode == (sign != 0 ? Down : Up) && size > table[below];
  return operandAs<Scalar>(sign | (below + increments));
}

inline Real wholeOf(Real x, Mode mode) {
  return mode == Nearest ? std::rint(x)
         : mode == Up    ? std::ceil(x)
         : mode == Down  ? std::floor(x)
                         : std::trunc(x);
}

template <class Integer> Integer integerOf(Scalar x, Mode mode) {
  using Limits = std::numeric_limits<Integer>;
  Real whole = wholeOf(valueOf(x), mode);
  if (std::isnan(whole))
    return Integer(sizeof(Integer) == 8 ? 1ULL << 63 : 0);
  return Integer(std::clamp<Real>(whole, Limits::min(), Limits::max()));
}

/// x·y + z. A z that is too small to show still moves the sum off a midpoint.
inline Real fusedSum(Real x, Real y, Real z) {
  Real sum = x * y + z;
  return std::isfinite(sum) && sum == x * y && z != 0 ? std::nextafter(sum, z * INFINITY) : sum;
}

inline Real saturated(Real x) { return x > 0 ? std::min(x, 1.0L) : 0; }
inline Real rectified(Real x) { return x <= 0 ? 0 : x; }
inline Real largerOf(Real x, Real y) {
  return x == y ? (std::signbit(x) ? y : x) : std::fmax(x, y);
}
inline Real unlessNan(Real x, Real y, Real result) { return std::isunordered(x, y) ? NAN : result; }

inline Pair complexMultiplyAdd(Pair a, Pair b, Pair c) {
  auto step = [](Real x, Scalar y, Scalar z) {
    return rounded(fusedSum(x, valueOf(y), valueOf(z)));
  };
  return {step(-valueOf(a.y), b.y, step(valueOf(a.x), b.x, c.x)),
          step(valueOf(a.y), b.x, step(valueOf(a.x), b.y, c.y))};
}

// References are written for one lane, whose operands are x, y and z.
inline Real laneOf(Scalar operand, int) { return valueOf(operand); }
inline Real laneOf(Pair operand, int index) { return valueOf(index == 0 ? operand.x : operand.y); }
inline Real laneOf(int, int) { return 0; }
#define LANE(index, ...)                                                                           \
  [](Real x, [[maybe_unused]] Real y, [[maybe_unused]] Real z) {                                   \
    return __VA_ARGS__;                                                                            \
  }(laneOf(a, index), laneOf(b, index), laneOf(c, index))
#define BOTH(row, name, pairName, parameters, ...)                                                 \
  row(name, Scalar parameters(Scalar), rounded(LANE(0, __VA_ARGS__)))                              \
      row(pairName, Pair parameters(Pair),                                                         \
          Pair(rounded(LANE(0, __VA_ARGS__)), rounded(LANE(1, __VA_ARGS__))))
#define ONE(T) (T)
#define TWO(T) (T, T)
#define THREE(T) (T, T, T)

#define ARITHMETIC_ROWS(name, ...)                                                                 \
  BOTH(HOST_DEVICE_ROW, name, name##2, TWO, __VA_ARGS__)                                           \
  BOTH(HOST_DEVICE_ROW, name##_rn, name##2_rn, TWO, __VA_ARGS__)                                   \
  BOTH(HOST_DEVICE_ROW, name##_sat, name##2_sat, TWO, saturated(__VA_ARGS__))
#define MATH_ROWS(name, ...) BOTH(ROW, h##name, h2##name, ONE, __VA_ARGS__)
#define COMPARISON_ROWS(name, ...)                                                                 \
  HOST_DEVICE_ROW(__h##name, bool(Scalar, Scalar), LANE(0, __VA_ARGS__))                           \
  HOST_DEVICE_ROW(__hb##name##2, bool(Pair, Pair), LANE(0, __VA_ARGS__) && LANE(1, __VA_ARGS__))   \
  HOST_DEVICE_ROW(__h##name##2, Pair(Pair, Pair),                                                  \
                  Pair(rounded(LANE(0, __VA_ARGS__)), rounded(LANE(1, __VA_ARGS__))))              \
  HOST_DEVICE_ROW(__h##name##2_mask, unsigned(Pair, Pair),                                         \
                  LANE(0, __VA_ARGS__) * 0xffffU + LANE(1, __VA_ARGS__) * 0xffff0000U)
#define COMPARISONS(name, symbol)                                                                  \
  COMPARISON_ROWS(name, !std::isunordered(x, y) && x symbol y)                                     \
  COMPARISON_ROWS(name##u, std::isunordered(x, y) || x symbol y)

// The toolkit's host code has only some of these.
#define INTEGER_ROWS(name, Integer, suffix, mode, toIntegerRow, fromIntegerRow)                    \
  toIntegerRow(NAME(__, 2##name##suffix), Integer(Scalar), integerOf<Integer>(a, mode))            \
      fromIntegerRow(NAME(__##name##2, suffix), Scalar(Integer), rounded(a, mode))
#define ROWS_IN_MODE(suffix, mode, toIntegerRow, fromIntegerRow)                                   \
  HOST_DEVICE_ROW(NAME(__float2, suffix), Scalar(float), rounded(a, mode))                         \
  INTEGER_ROWS(short, short, suffix, mode, toIntegerRow, fromIntegerRow)                           \
  INTEGER_ROWS(ushort, unsigned short, suffix, mode, toIntegerRow, fromIntegerRow)                 \
  INTEGER_ROWS(int, int, suffix, mode, toIntegerRow, fromIntegerRow)                               \
  INTEGER_ROWS(uint, unsigned, suffix, mode, toIntegerRow, fromIntegerRow)                         \
  INTEGER_ROWS(ll, long long, suffix, mode, toIntegerRow, fromIntegerRow)                          \
  INTEGER_ROWS(ull, unsigned long long, suffix, mode, toIntegerRow, fromIntegerRow)

#define LOAD_ROW(name, T)                                                                          \
  ADAPTED_ROW(name, T(const T *), T(T), name(static_cast<const T *>(input)), a)
#define STORE_ROW(name, T)                                                                         \
  ADAPTED_ROW(name, void(T *, T), T(T),                                                            \
              (name(static_cast<T *>(scratch), a), *static_cast<T *>(scratch)), a)
#define MEMORY_ROWS(T)                                                                             \
  LOAD_ROW(__ldg, T)                                                                               \
  LOAD_ROW(__ldca, T)                                                                              \
  LOAD_ROW(__ldcg, T)                                                                              \
  LOAD_ROW(__ldcs, T)                                                                              \
  LOAD_ROW(__ldcv, T)                                                                              \
  LOAD_ROW(__ldlu, T)                                                                              \
  STORE_ROW(__stcg, T) STORE_ROW(__stcs, T) STORE_ROW(__stwb, T) STORE_ROW(__stwt, T)

template <class T> __device__ T addInMemory(void *scratch, T before, T value) {
  T *place = static_cast<T *>(scratch);
  *place = before;
  bool returnsBefore = to_bits(atomicAdd(place, value)) == to_bits(before);
  return returnsBefore ? *place : before;
}

// NOLINTBEGIN(misc-definitions-in-headers): each program includes this once.
__host__ __device__ void listRows(Rows &rows) {
  ROWS_IN_MODE(_rn, Nearest, ROW, HOST_DEVICE_ROW)
  ROWS_IN_MODE(_rz, TowardZero, HOST_DEVICE_ROW, ROW)
  ROWS_IN_MODE(_ru, Up, ROW, ROW)
  ROWS_IN_MODE(_rd, Down, ROW, ROW)
  HOST_DEVICE_ROW(NAME(__, 2char_rz), signed char(Scalar), integerOf<signed char>(a, TowardZero))
  HOST_DEVICE_ROW(NAME(__, 2uchar_rz), unsigned char(Scalar),
                  integerOf<unsigned char>(a, TowardZero))
  HOST_DEVICE_ROW(NAME(__float2, ), Scalar(float), rounded(a))
  HOST_DEVICE_ROW(NAME(__double2, ), Scalar(double), rounded(a))
  HOST_DEVICE_ROW(NAME(__, 2float), float(Scalar), valueOf(a))
  HOST_DEVICE_ROW(NAME(__, _as_short), short(Scalar), to_bits(a))
  HOST_DEVICE_ROW(NAME(__, _as_ushort), unsigned short(Scalar), to_bits(a))
  HOST_DEVICE_ROW(NAME(__short_as_, ), Scalar(short), operandAs<Scalar>(a))
  HOST_DEVICE_ROW(NAME(__ushort_as_, ), Scalar(unsigned short), operandAs<Scalar>(a))

  HOST_DEVICE_ROW(NAME(__float2, 2_rn), Pair(float), Pair(rounded(a), rounded(a)))
  HOST_DEVICE_ROW(NAME(__floats2, 2_rn), Pair(float, float), Pair(rounded(a), rounded(b)))
  HOST_DEVICE_ROW(NAME(__float22, 2_rn), Pair(float2), Pair(rounded(a.x), rounded(a.y)))
  HOST_DEVICE_ROW(NAME(__, 22float2), float2(Pair), make_float2(valueOf(a.x), valueOf(a.y)))
  HOST_DEVICE_ROW(__low2float, float(Pair), valueOf(a.x))
  HOST_DEVICE_ROW(__high2float, float(Pair), valueOf(a.y))
  HOST_DEVICE_ROW(NAME(__low2, ), Scalar(Pair), a.x)
  HOST_DEVICE_ROW(NAME(__high2, ), Scalar(Pair), a.y)
  HOST_DEVICE_ROW(NAME(__low2, 2), Pair(Pair), Pair(a.x, a.x))
  HOST_DEVICE_ROW(NAME(__high2, 2), Pair(Pair), Pair(a.y, a.y))
  HOST_DEVICE_ROW(__lowhigh2highlow, Pair(Pair), Pair(a.y, a.x))
  HOST_DEVICE_ROW(NAME(__lows2, 2), Pair(Pair, Pair), Pair(a.x, b.x))
  HOST_DEVICE_ROW(NAME(__highs2, 2), Pair(Pair, Pair), Pair(a.y, b.y))
  HOST_DEVICE_ROW(NAME(__halves2, 2), Pair(Scalar, Scalar), Pair(a, b))
  HOST_DEVICE_ROW(NAME(make_, 2), Pair(Scalar, Scalar), Pair(a, b))
  HOST_DEVICE_ROW(DUPLICATE, Pair(Scalar), Pair(a, a))

  ARITHMETIC_ROWS(__hadd, x + y)
  ARITHMETIC_ROWS(__hsub, x - y)
  ARITHMETIC_ROWS(__hmul, x * y)
  BOTH(HOST_DEVICE_ROW, __hdiv, __h2div, TWO, x / y)
  BOTH(HOST_DEVICE_ROW, __habs, __habs2, ONE, std::fabs(x))
  BOTH(HOST_DEVICE_ROW, __hneg, __hneg2, ONE, -x)
  BOTH(HOST_DEVICE_ROW, __hmax, __hmax2, TWO, largerOf(x, y))
  BOTH(HOST_DEVICE_ROW, __hmin, __hmin2, TWO, -largerOf(-x, -y))
  BOTH(ROW, __hmax_nan, __hmax2_nan, TWO, unlessNan(x, y, largerOf(x, y)))
  BOTH(ROW, __hmin_nan, __hmin2_nan, TWO, unlessNan(x, y, -largerOf(-x, -y)))
  BOTH(ROW, __hfma, __hfma2, THREE, fusedSum(x, y, z))
  BOTH(ROW, __hfma_sat, __hfma2_sat, THREE, saturated(fusedSum(x, y, z)))
  BOTH(ROW, __hfma_relu, __hfma2_relu, THREE, rectified(fusedSum(x, y, z)))
  ROW(__hcmadd, Pair(Pair, Pair, Pair), complexMultiplyAdd(a, b, c))

  COMPARISONS(eq, ==)
  COMPARISONS(ne, !=)
  COMPARISONS(lt, <)
  COMPARISONS(le, <=)
  COMPARISONS(gt, >)
  COMPARISONS(ge, >=)
  HOST_DEVICE_ROW(__hisinf, int(Scalar), LANE(0, std::isinf(x) ? (x > 0 ? 1 : -1) : 0))
  HOST_DEVICE_ROW(__hisnan, bool(Scalar), LANE(0, std::isnan(x)))
  HOST_DEVICE_ROW(__hisnan2, Pair(Pair),
                  Pair(rounded(LANE(0, std::isnan(x))), rounded(LANE(1, std::isnan(x)))))

  MEMORY_ROWS(Scalar)
  MEMORY_ROWS(Pair)
  ADAPTED_ROW(atomicAdd, Scalar(Scalar *, Scalar), Scalar(Scalar, Scalar),
              addInMemory(scratch, a, b), rounded(LANE(0, x + y)))
  ADAPTED_ROW(atomicAdd, Pair(Pair *, Pair), Pair(Pair, Pair), addInMemory(scratch, a, b),
              Pair(rounded(LANE(0, x + y)), rounded(LANE(1, x + y))))

  rows.useEveryInput(true);
  MATH_ROWS(ceil, std::ceil(x))
  MATH_ROWS(floor, std::floor(x))
  MATH_ROWS(rint, std::rint(x))
  MATH_ROWS(trunc, std::trunc(x))
  MATH_ROWS(cos, std::cos(x))
  MATH_ROWS(sin, std::sin(x))
  MATH_ROWS(exp, std::exp(std::min(x, 200.0L)))
  MATH_ROWS(exp2, std::exp2(std::min(x, 200.0L)))
  MATH_ROWS(exp10, std::pow(10.0L, std::min(x, 200.0L)))
  MATH_ROWS(log, std::log(x))
  MATH_ROWS(log2, std::log2(x))
  MATH_ROWS(log10, std::log10(x))
  MATH_ROWS(rcp, 1 / x)
  MATH_ROWS(sqrt, std::sqrt(x))
  MATH_ROWS(rsqrt, 1 / std::sqrt(x))
  MATH_ROWS(tanh, std::tanh(x))
}

constexpr int listedRows = 221;

// The ten rows that are left: shuffles, which need a warp, and the one approximation.
template <class T> __device__ bool shufflesWork(T (*make)(int)) {
  constexpr unsigned all = 0xffffffff;
  int lane = threadIdx.x;
  auto index = static_cast<T (*)(unsigned, T, int, int)>(__shfl_sync);
  auto up = static_cast<T (*)(unsigned, T, unsigned, int)>(__shfl_up_sync);
  auto down = static_cast<T (*)(unsigned, T, unsigned, int)>(__shfl_down_sync);
  auto butterfly = static_cast<T (*)(unsigned, T, int, int)>(__shfl_xor_sync);
  uint64_t wrong = to_bits(index(all, make(lane), 3, 8)) ^ to_bits(make(lane / 8 * 8 + 3));
  wrong |= to_bits(up(all, make(lane), 2, 32)) ^ to_bits(make(lane < 2 ? lane : lane - 2));
  wrong |= to_bits(down(all, make(lane), 1, 32)) ^ to_bits(make(lane == 31 ? lane : lane + 1));
  wrong |= to_bits(butterfly(all, make(lane), 5, 32)) ^ to_bits(make(lane ^ 5));
  return wrong == 0;
}

__device__ Scalar scalarFor(int lane) { return Scalar(lane); }
__device__ Pair pairFor(int lane) { return {Scalar(lane), Scalar(-lane)}; }

__global__ void countWrongShuffles(unsigned *wrong) {
  bool scalarsWork = shufflesWork(scalarFor);
  bool pairsWork = shufflesWork(pairFor);
  atomicAdd(wrong, !scalarsWork + !pairsWork);
}

__global__ void countWrongApproximations(unsigned *wrong) {
  auto x = operandAs<Scalar>(blockIdx.x * blockDim.x + threadIdx.x);
  Pair pair = static_cast<Pair (*)(Pair)>(h2tanh_approx)({x, -x});
  Scalar results[] = {static_cast<Scalar (*)(Scalar)>(htanh_approx)(x), pair.x, -pair.y};
  for (Scalar result : results)
    if (__hisnan(x) ? !__hisnan(result) : abs(int(to_bits(result) - to_bits(htanh(x)))) > 1)
      atomicAdd(wrong, 1);
}

__global__ void useOperators(Log *out) {
  Scalar x = IN(1.5F);
  Scalar y = IN(-4);
  EXPECT(float(x * y + x / y - (-x)), -4.875F);
  EXPECT(int(x *= y), -6);
  EXPECT(float(x++), -6);
  EXPECT(float(--x), -6);
  EXPECT(x < y && y >= x && x != y && !(x == y), true);
  EXPECT(bool(Scalar(IN(-0.0))), false);
  EXPECT(static_cast<unsigned char>(Scalar(IN(1000ULL))), 255);
  Pair pair(x, y);
  pair += pair * pair;
  ++pair;
  EXPECT(__low2float(pair) + __high2float(pair), 44);
  EXPECT(pair > Pair(x, y) && !(pair > Pair(x, Scalar(20))), true);
  EXPECT(float(__half(__nv_bfloat16(__half(IN(257.0F))))), 256);
}

int main(int argc, char **argv) {
  static_assert(sizeof(Scalar) == 2 && sizeof(Pair) == 4 && alignof(Pair) == 4);
  checkRows(argc, argv, listedRows);
  Buffer<unsigned> wrong(2);
  countWrongShuffles<<<1, 32>>>(wrong.ptr);
  countWrongApproximations<<<256, 256>>>(wrong.ptr + 1);
  expect_equal("wrong shuffles", wrong.read()[0], 0);
  expect_equal("results of tanh_approx beyond 1 ulp", wrong.read()[1], 0);
  RUN(useOperators);
  return finish();
}
// NOLINTEND(misc-definitions-in-headers)
