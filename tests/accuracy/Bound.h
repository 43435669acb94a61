// The words in which mathlib/functions.def states error bounds.
#pragma once

#include "tests/accuracy/Signature.h"

#include <cmath>

namespace xvcc::accuracy {

/// What a bound may depend on.
struct Point {
  double x;      ///< the last floating-point argument
  double order;  ///< the integer argument
  bool ordinary; ///< all arguments are in the function's ordinary ranges
};

/// How far a result is from the exact value.
struct Error {
  /// In steps along the line of representable numbers. N steps from the correctly rounded value,
  /// which is how CUDA counts, is therefore the same as N + 0.5 here.
  double ulps;
  /// The difference, divided by the exact value where that exceeds 1.
  double absolute;
  double relative;
};

/// A result passes if it is within any one of the limits that are set.
struct Tolerance {
  double ulps = -1;
  double ulpsPerArgument = 0;
  double ulpsPerOrder = 0;
  double absolute = 0;
  double relative = 0;

  XVCC_ANYWHERE bool isBounded() const { return ulps >= 0 || absolute > 0 || relative > 0; }
  XVCC_ANYWHERE double ulpsAt(const Point &at) const {
    const double growth = ulpsPerArgument > 0 ? floor(fabs(ulpsPerArgument * at.x)) : 0;
    return ulps + growth + (ulpsPerOrder > 0 ? ceil(ulpsPerOrder * at.order) : 0);
  }
};

enum class Region { Everywhere, Argument, Size, Order, BelowOrder, Ordinary };

struct Bound {
  Region region = Region::Everywhere;
  double low = 0;
  double high = 0;
  Tolerance inside;
  Tolerance outside;

  constexpr Bound(Tolerance everywhere = {}) : inside(everywhere) {}
  constexpr Bound(Region region, double low, double high, Tolerance inside, Tolerance outside)
      : region(region), low(low), high(high), inside(inside), outside(outside) {}

  XVCC_ANYWHERE bool covers(const Point &at) const {
    switch (region) {
    case Region::Argument:
      return at.x >= low && at.x <= high;
    case Region::Size:
      return fabs(at.x) >= low && fabs(at.x) <= high;
    case Region::Order:
      return at.order == low;
    case Region::BelowOrder:
      return fabs(at.x) < low * at.order;
    case Region::Ordinary:
      return at.ordinary;
    default:
      return true;
    }
  }
  XVCC_ANYWHERE Tolerance at(const Point &point) const { return covers(point) ? inside : outside; }
};

/// How much of a tolerance an error uses. Above 1 it breaks it.
struct Usage {
  double share = 0;
  bool countsUlps = false;
  bool countsAbsolute = false;
};

XVCC_ANYWHERE Usage usageOf(const Tolerance &limit, const Point &at, const Error &error) {
  if (!limit.isBounded())
    return {};
  Usage usage{HUGE_VAL, true, false};
  if (limit.ulps >= 0)
    usage.share = error.ulps / (limit.ulpsAt(at) + 0.5);
  // No result is closer than the correctly rounded one, however few bits a denormal has.
  if (limit.relative > 0)
    usage.share = fmin(usage.share, fmin(error.relative / limit.relative, error.ulps));
  if (limit.absolute > 0 && error.absolute / limit.absolute <= usage.share)
    return {error.absolute / limit.absolute, false, true};
  return usage;
}

inline constexpr Tolerance Unbounded{};
constexpr Tolerance Ulp(double n) { return {.ulps = n}; }
/// n + floor(|slope·x|) ulp.
constexpr Tolerance UlpByArgument(double n, double slope) {
  return {.ulps = n, .ulpsPerArgument = slope};
}
/// n + ceil(slope·order) ulp.
constexpr Tolerance UlpByOrder(double n, double slope) {
  return {.ulps = n, .ulpsPerOrder = slope};
}
constexpr Tolerance Absolute(double error) { return {.absolute = error}; }
constexpr Tolerance Relative(double error) { return {.relative = error}; }
constexpr Tolerance Either(Tolerance first, Tolerance absolute) {
  first.absolute = absolute.absolute;
  return first;
}

constexpr Bound Within(double low, double high, Tolerance inside, Tolerance outside) {
  return {Region::Argument, low, high, inside, outside};
}
constexpr Bound WithinSize(double low, double high, Tolerance inside, Tolerance outside) {
  return {Region::Size, low, high, inside, outside};
}
/// `inside` holds where |x| < factor·order.
constexpr Bound WithinOrder(double factor, Tolerance inside, Tolerance outside) {
  return {Region::BelowOrder, factor, 0, inside, outside};
}
constexpr Bound AtOrder(double order, Tolerance limit) {
  return {Region::Order, order, 0, limit, Unbounded};
}
constexpr Bound WhereOrdinary(Tolerance limit) {
  return {Region::Ordinary, 0, 0, limit, Unbounded};
}

} // namespace xvcc::accuracy
