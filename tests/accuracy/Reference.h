// What each function should return: quickly in long double, to screen, and surely with MPFR.
#pragma once

#include "tests/accuracy/Functions.h"

namespace xvcc::accuracy {

/// The number high + low.
struct Value {
  long double high = 0;
  long double low = 0;
  /// False if it was rounded, as an overflow to infinity or an underflow to zero is.
  bool isExact = true;
  /// False where C leaves the result open.
  bool isSpecified = true;
};

using Values = std::array<Value, maxResults>;
using Reference = Values (*)(const Function &, const Arguments &);

/// The arguments by their usual names: floating-point ones in order, and the integer.
template <class Number> struct Operands {
  Number x, y, z, w;
  long n;
  Type type;
};
Operands<long double> operandsOf(const Function &function, const Arguments &arguments);

/// Both throw for a family that has no reference.
Reference wideReference(const std::string &family);
Reference mpfrReference(const std::string &family);

/// The x with erf(x) = p or erfc(x) = p, to long double's precision.
long double wideErfinv(long double p);
long double wideErfcinv(long double p);

/// For the last argument: the function's zeros and poles, the ends of its domain, and the places
/// where its result overflows or underflows. Empty unless it has one argument.
std::vector<Slot> findLandmarks(const Function &function);

} // namespace xvcc::accuracy
