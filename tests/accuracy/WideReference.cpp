// References in long double, on the host's math library. They are good to about a hundredth of
// a double's ulp, except near some zeros, where MPFR overrules them.
#include "tests/accuracy/Reference.h"

#include <algorithm>
#include <climits>
#include <map>
#include <numbers>
#include <stdexcept>

namespace xvcc::accuracy {
namespace {

using Wide = long double;
using Quad = __float128;

constexpr Wide pi = std::numbers::pi_v<Wide>;
constexpr Wide inverseSqrtPi = std::numbers::inv_sqrtpi_v<Wide>;
constexpr Wide sqrt2 = std::numbers::sqrt2_v<Wide>;
constexpr Value unspecified{.isSpecified = false};

Wide sinpi(Wide x) {
  const Wide whole = rintl(x);
  const Wide value = sinl(pi * (x - whole));
  if (value == 0)
    return copysignl(0, x);
  return rintl(whole / 2) * 2 == whole ? value : -value;
}

Wide cospi(Wide x) {
  const Wide turn = fabsl(x - 2 * rintl(x / 2));
  return sinl(pi * (0.5L - turn));
}

Wide erfSlope(Wide x) { return 2 * inverseSqrtPi * expl(-x * x); }

/// Halley's method for f(x) = 0, where f' is erf's slope.
template <class Residual> Wide solveErf(Wide x, Residual f) {
  for (int i = 0; i < 4; ++i) {
    const Wide step = f(x) / erfSlope(x);
    x -= step / (1 + x * step);
  }
  return x;
}

Wide erfcx(Wide x) {
  if (x > 100) {
    Wide sum = 1;
    for (int k = 6; k > 0; --k)
      sum = 1 - sum * (2 * k - 1) / (2 * x * x);
    return sum * inverseSqrtPi / x;
  }
  if (x < -100)
    return HUGE_VALL;
  const Wide square = x * x;
  return expl(square) * erfcl(x) * (1 + static_cast<Wide>(Quad{x} * x - square));
}

Wide normcdf(Wide x) {
  const Wide t = -x / sqrt2;
  if (!(t > 1 && t < 100))
    return erfcl(t) / 2;
  const auto shortfall = static_cast<Wide>(Quad{x} * x / 2 - Quad{t} * t) / (2 * t);
  return (erfcl(t) - shortfall * erfSlope(t)) / 2;
}

Wide besselI(int order, Wide x) {
  Wide term = order ? x / 2 : 1;
  if (fabsl(x) > 800)
    return term * HUGE_VALL;
  Wide sum = term;
  for (int k = 1; !(fabsl(term) <= fabsl(sum) * 0x1p-66L) && !std::isnan(x); ++k)
    sum += term = term * (x / 2) * (x / 2) / (k * (k + order));
  return order == 0 && std::isnan(x) ? x : sum;
}

Wide norm(long count, const Operands<Wide> &in) {
  const Wide elements[] = {in.x, in.y, in.z, in.w};
  Wide sum = 0;
  for (long i = 0; i < count; ++i) {
    if (std::isinf(elements[i % vectorSlots]))
      return HUGE_VALL;
    sum += elements[i % vectorSlots] * elements[i % vectorSlots];
  }
  return sqrtl(sum);
}

Value asLong(Wide whole) { return fabsl(whole) < 0x1p63L ? Value{whole} : unspecified; }

Values fractionAndExponent(Wide x) {
  int exponent = 0;
  const Wide fraction = frexpl(x, &exponent);
  return {Value{fraction}, std::isfinite(x) ? Value{Wide(exponent)} : unspecified};
}

Values fractionAndWhole(Wide x) {
  Wide whole = 0;
  const Wide fraction = modfl(x, &whole);
  return {Value{fraction}, Value{whole}};
}

Values remainderAndQuotient(Wide x, Wide y) {
  int quotient = 0;
  const Wide remainder = remquol(x, y, &quotient);
  return {Value{remainder}, std::isnan(remainder) ? unspecified : Value{Wide(quotient % 8)}};
}

Wide nextAfter(Type type, Wide x, Wide y) {
  return type == Type::Float ? nextafterf(x, y) : nextafter(x, y);
}

Wide smaller(Wide x, Wide y) { return x == y ? (std::signbit(x) ? x : y) : fminl(x, y); }
int logMagnitude(Wide x) { return std::isnan(x) ? INT_MIN : ilogbl(x); }
Wide logGamma(Wide x) {
  int sign = 0;
  return lgammal_r(x, &sign);
}

Values valuesOf(Wide first, Wide second = 0) { return {Value{first}, Value{second}}; }
Values valuesOf(Value only) { return {only}; }
Values valuesOf(const Values &both) { return both; }

} // namespace

Operands<long double> operandsOf(const Function &function, const Arguments &arguments) {
  Wide numbers[vectorSlots] = {};
  long integer = 0;
  for (int a = 0, count = 0; a < function.signature.arguments; ++a) {
    const Type type = function.signature.argument[a];
    if (isFloating(type))
      numbers[count++] = valueOf(type, arguments[a]);
    else
      integer = static_cast<long>(valueOf(type, arguments[a]));
  }
  return {numbers[0], numbers[1], numbers[2], numbers[3], integer, function.precision()};
}

long double wideErfinv(long double p) {
  if (fabsl(p) > 0.5L)
    return copysignl(1, p) * wideErfcinv(1 - fabsl(p));
  return p == 0 ? p : solveErf(p / erfSlope(0), [p](Wide x) { return erfl(x) - p; });
}

long double wideErfcinv(long double p) {
  if (p > 1.5L)
    return -wideErfcinv(2 - p);
  if (p >= 0.5L)
    return wideErfinv(1 - p);
  if (p == 0)
    return HUGE_VALL;
  const Wide t = -logl(p);
  return solveErf(sqrtl(t - logl(pi * t) / 2), [p](Wide x) { return p - erfcl(x); });
}

Reference wideReference(const std::string &family) {
#define FAMILY(name, ...)                                                                          \
  {                                                                                                \
    #name, [](const Function &function, const Arguments &arguments) {                              \
      const Operands<Wide> in = operandsOf(function, arguments);                                   \
      [[maybe_unused]] const auto &[x, y, z, w, n, type] = in;                                     \
      return valuesOf(__VA_ARGS__);                                                                \
    }                                                                                              \
  }
#define UNARY(name) FAMILY(name, name##l(x))
#define BINARY(name) FAMILY(name, name##l(x, y))
  // clang-format off
  static const std::map<std::string, Reference> references = {
      UNARY(acos), UNARY(acosh), UNARY(asin), UNARY(asinh), UNARY(atan), UNARY(atanh), UNARY(cbrt),
      UNARY(ceil), UNARY(cos), UNARY(cosh), UNARY(erf), UNARY(erfc), UNARY(exp), UNARY(exp10),
      UNARY(exp2), UNARY(expm1), UNARY(fabs), UNARY(floor), UNARY(j0), UNARY(j1), UNARY(log),
      UNARY(log10), UNARY(log1p), UNARY(log2), UNARY(logb), UNARY(nearbyint), UNARY(rint),
      UNARY(round), UNARY(sin), UNARY(sinh), UNARY(sqrt), UNARY(tan), UNARY(tanh), UNARY(tgamma),
      UNARY(trunc), UNARY(y0), UNARY(y1),
      BINARY(atan2), BINARY(copysign), BINARY(fdim), BINARY(fmod), BINARY(pow), BINARY(remainder),
      FAMILY(cospi, cospi(x)),
      FAMILY(cyl_bessel_i0, besselI(0, x)),
      FAMILY(cyl_bessel_i1, besselI(1, x)),
      FAMILY(erfcinv, wideErfcinv(x)),
      FAMILY(erfcx, erfcx(x)),
      FAMILY(erfinv, wideErfinv(x)),
      FAMILY(fdivide, x / y),
      FAMILY(finite, std::isfinite(x)),
      FAMILY(fma, static_cast<Wide>(Quad{x} * y + z)),
      FAMILY(fmax, -smaller(-x, -y)),
      FAMILY(fmin, smaller(x, y)),
      FAMILY(frexp, fractionAndExponent(x)),
      FAMILY(hypot, norm(2, in)),
      FAMILY(ilogb, logMagnitude(x)),
      FAMILY(isinf, std::isinf(x)),
      FAMILY(isnan, std::isnan(x)),
      FAMILY(jn, n < 0 ? NAN : jnl(n, x)),
      FAMILY(ldexp, scalblnl(x, n)),
      FAMILY(lgamma, logGamma(x)),
      FAMILY(llrint, asLong(rintl(x))),
      FAMILY(llround, asLong(roundl(x))),
      FAMILY(lrint, asLong(rintl(x))),
      FAMILY(lround, asLong(roundl(x))),
      FAMILY(modf, fractionAndWhole(x)),
      FAMILY(nextafter, nextAfter(type, x, y)),
      FAMILY(norm, norm(n, in)),
      FAMILY(norm3d, norm(3, in)),
      FAMILY(norm4d, norm(4, in)),
      FAMILY(normcdf, normcdf(x)),
      FAMILY(normcdfinv, 0 - sqrt2 * wideErfcinv(2 * x)),
      FAMILY(rcbrt, 1 / cbrtl(x)),
      FAMILY(rcp, 1 / x),
      FAMILY(remquo, remainderAndQuotient(x, y)),
      FAMILY(rhypot, 1 / norm(2, in)),
      FAMILY(rnorm, 1 / norm(n, in)),
      FAMILY(rnorm3d, 1 / norm(3, in)),
      FAMILY(rnorm4d, 1 / norm(4, in)),
      FAMILY(rsqrt, 1 / sqrtl(x)),
      FAMILY(saturate, x > 0 ? fminl(x, 1) : 0),
      FAMILY(scalbln, scalblnl(x, n)),
      FAMILY(scalbn, scalblnl(x, n)),
      FAMILY(signbit, std::signbit(x)),
      FAMILY(sincos, sinl(x), cosl(x)),
      FAMILY(sincospi, sinpi(x), cospi(x)),
      FAMILY(sinpi, sinpi(x)),
      FAMILY(yn, n < 0 ? NAN : ynl(n, x))};
  // clang-format on
  const auto found = references.find(family);
  if (found == references.end())
    throw std::runtime_error("there is no reference for " + family);
  return found->second;
}

} // namespace xvcc::accuracy
