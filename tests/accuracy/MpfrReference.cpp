// References on MPFR, whose special values are C's. The functions that it lacks are composed of
// those that it has, with enough spare bits that their roundings do not matter.
#include "tests/accuracy/Reference.h"

#include <map>
#include <mpfr.h>

namespace xvcc::accuracy {
namespace {

constexpr mpfr_rnd_t nearest = MPFR_RNDN;

class Real {
public:
  Real(long double value = 0) {
    mpfr_init(number);
    mpfr_set_ld(number, value, nearest);
  }
  Real(const Real &other) : Real() { *this = other; }
  Real &operator=(const Real &other) {
    if (this != &other)
      mpfr_set(number, other.number, nearest);
    return *this;
  }
  ~Real() { mpfr_clear(number); }
  long double wide() const { return mpfr_get_ld(number, nearest); }

  mpfr_t number;
};

mpfr_srcptr operand(const Real &real) { return real.number; }
long operand(long integer) { return integer; }

template <class Operation, class... A> Real apply(Operation operation, const A &...operands) {
  Real result;
  operation(result.number, operand(operands)..., nearest);
  return result;
}

Real operator+(const Real &a, const Real &b) { return apply(mpfr_add, a, b); }
Real operator-(const Real &a, const Real &b) { return apply(mpfr_sub, a, b); }
Real operator*(const Real &a, const Real &b) { return apply(mpfr_mul, a, b); }
Real operator/(const Real &a, const Real &b) { return apply(mpfr_div, a, b); }
Real operator-(const Real &a) { return apply(mpfr_neg, a); }
Real squareRoot(const Real &x) { return apply(mpfr_sqrt, x); }
Real sqrtPi() { return squareRoot(apply(mpfr_const_pi)); }
Real erfSlope(const Real &x) { return 2 * apply(mpfr_exp, -x * x) / sqrtPi(); }

// One step of Newton's method doubles the 60 good bits of the long double.
Real erfinv(const Real &p);
Real erfcinv(const Real &p) {
  if (p.wide() >= 0.5L && p.wide() <= 1.5L)
    return erfinv(1 - p);
  const Real x = wideErfcinv(p.wide());
  return mpfr_regular_p(x.number) ? x + (apply(mpfr_erfc, x) - p) / erfSlope(x) : x;
}
Real erfinv(const Real &p) {
  const Real x = wideErfinv(p.wide());
  return mpfr_regular_p(x.number) ? x - (apply(mpfr_erf, x) - p) / erfSlope(x) : x;
}

Real erfcx(const Real &x) {
  if (!(x.wide() > 1000))
    return apply(mpfr_exp, x * x) * apply(mpfr_erfc, x);
  // The asymptotic series, where the factors would leave MPFR's range of exponents.
  if (mpfr_inf_p(x.number))
    return 0;
  Real sum = 1;
  for (int k = 8; k > 0; --k)
    sum = 1 - sum * (2 * k - 1) / (2 * x * x);
  return sum / (x * sqrtPi());
}

/// The power series, whose terms all have one sign. Beyond 800 every format has overflowed.
Real besselI(int order, const Real &x) {
  Real term = order ? x / 2 : 1;
  if (!(std::fabs(x.wide()) <= 800))
    return term * apply(mpfr_cosh, x * 1e30L);
  const Real quarterSquare = x * x / 4;
  Real sum = term;
  for (int k = 1; std::fabs(term.wide()) > std::fabs(sum.wide()) * 0x1p-100L; ++k) {
    term = term * quarterSquare / (k * (k + order));
    sum = sum + term;
  }
  return sum;
}

/// MPFR gives +0 at both infinities; an odd function keeps the sign.
Real besselJ(long order, const Real &x) {
  if (order < 0)
    return NAN;
  const Real value = apply(mpfr_jn, order, x);
  return x.wide() == -HUGE_VALL && order % 2 ? -value : value;
}

Real besselY(long order, const Real &x) { return order < 0 ? Real(NAN) : apply(mpfr_yn, order, x); }

Real logGamma(const Real &x) {
  Real result;
  int sign = 0;
  mpfr_lgamma(result.number, &sign, x.number, nearest);
  return result;
}

Real norm(long count, const Operands<Real> &in) {
  const Real *elements[] = {&in.x, &in.y, &in.z, &in.w};
  Real length;
  for (long i = 0; i < count; ++i)
    length = apply(mpfr_hypot, length, *elements[i % vectorSlots]);
  return length;
}

Real scaled(const Real &x, long n) { return apply(mpfr_mul_2si, x, n); }

Value valueOf(const Real &real, bool isExact) {
  const long double high = real.wide();
  return {high, std::isnormal(high) ? (real - high).wide() : 0, isExact};
}

Values valuesOf(const Real &first, const Real &second = 0) {
  const bool isExact = !mpfr_inexflag_p();
  return {valueOf(first, isExact), valueOf(second, isExact)};
}

Operands<Real> start(const Function &function, const Arguments &arguments) {
  // A correctly rounded sum can depend on a bit from anywhere in the range of exponents.
  mpfr_set_default_prec(function.bound.inside.ulps == 0 ? 3400 : 112);
  mpfr_clear_flags();
  const auto [x, y, z, w, n, type] = operandsOf(function, arguments);
  return {x, y, z, w, n, type};
}

} // namespace

Reference mpfrReference(const std::string &family) {
#define FAMILY(name, ...)                                                                          \
  {                                                                                                \
    #name, [](const Function &function, const Arguments &arguments) {                              \
      const Operands<Real> in = start(function, arguments);                                        \
      [[maybe_unused]] const auto &[x, y, z, w, n, type] = in;                                     \
      return valuesOf(__VA_ARGS__);                                                                \
    }                                                                                              \
  }
#define UNARY(name) FAMILY(name, apply(mpfr_##name, x))
#define BINARY(name) FAMILY(name, apply(mpfr_##name, x, y))
  // clang-format off
  static const std::map<std::string, Reference> references = {
      UNARY(acos), UNARY(acosh), UNARY(asin), UNARY(asinh), UNARY(atan), UNARY(atanh), UNARY(cbrt),
      UNARY(cos), UNARY(cosh), UNARY(cospi), UNARY(erf), UNARY(erfc), UNARY(exp), UNARY(exp10),
      UNARY(exp2), UNARY(expm1), UNARY(log), UNARY(log10), UNARY(log1p), UNARY(log2), UNARY(rint),
      UNARY(sin), UNARY(sinh), UNARY(sinpi), UNARY(sqrt), UNARY(tan), UNARY(tanh),
      BINARY(atan2), BINARY(fmod), BINARY(hypot), BINARY(pow), BINARY(remainder),
      FAMILY(ceil, apply(mpfr_rint_ceil, x)),
      FAMILY(cyl_bessel_i0, besselI(0, x)),
      FAMILY(cyl_bessel_i1, besselI(1, x)),
      FAMILY(erfcinv, erfcinv(x)),
      FAMILY(erfcx, erfcx(x)),
      FAMILY(erfinv, erfinv(x)),
      FAMILY(fdim, apply(mpfr_dim, x, y)),
      FAMILY(fdivide, x / y),
      FAMILY(floor, apply(mpfr_rint_floor, x)),
      FAMILY(fma, apply(mpfr_fma, x, y, z)),
      FAMILY(fmax, apply(mpfr_max, x, y)),
      FAMILY(fmin, apply(mpfr_min, x, y)),
      FAMILY(j0, besselJ(0, x)),
      FAMILY(j1, besselJ(1, x)),
      FAMILY(jn, besselJ(n, x)),
      FAMILY(ldexp, scaled(x, n)),
      FAMILY(lgamma, logGamma(x)),
      FAMILY(nearbyint, apply(mpfr_rint, x)),
      FAMILY(norm, norm(n, in)),
      FAMILY(norm3d, norm(3, in)),
      FAMILY(norm4d, norm(4, in)),
      FAMILY(normcdf, apply(mpfr_erfc, -x / squareRoot(2)) / 2),
      FAMILY(normcdfinv, 0 - squareRoot(2) * erfcinv(2 * x)),
      FAMILY(rcbrt, 1 / apply(mpfr_cbrt, x)),
      FAMILY(rcp, 1 / x),
      FAMILY(rhypot, 1 / norm(2, in)),
      FAMILY(rnorm, 1 / norm(n, in)),
      FAMILY(rnorm3d, 1 / norm(3, in)),
      FAMILY(rnorm4d, 1 / norm(4, in)),
      FAMILY(round, apply(mpfr_rint_round, x)),
      FAMILY(rsqrt, 1 / squareRoot(x)),
      FAMILY(scalbln, scaled(x, n)),
      FAMILY(scalbn, scaled(x, n)),
      FAMILY(sincos, apply(mpfr_sin, x), apply(mpfr_cos, x)),
      FAMILY(sincospi, apply(mpfr_sinpi, x), apply(mpfr_cospi, x)),
      FAMILY(tgamma, apply(mpfr_gamma, x)),
      FAMILY(trunc, apply(mpfr_rint_trunc, x)),
      FAMILY(y0, besselY(0, x)),
      FAMILY(y1, besselY(1, x)),
      FAMILY(yn, besselY(n, x))};
  // clang-format on
  // The rest only move bits or yield integers, which long double does exactly.
  const auto found = references.find(family);
  return found == references.end() ? wideReference(family) : found->second;
}

} // namespace xvcc::accuracy
