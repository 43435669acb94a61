// The SIMD intrinsics whose names end in their number of lanes: __vadd2, __vcmpges4 and so on.
#include "mathlib/Api.h"
#include "mathlib/simd/Lanes.h"

namespace xvcc::math {

#define XVCC_UNARY(name, result)                                                                   \
  unsigned __v##name##2(unsigned a) {                                                              \
    using L = Lanes<2>;                                                                            \
    return result;                                                                                 \
  }                                                                                                \
  unsigned __v##name##4(unsigned a) {                                                              \
    using L = Lanes<4>;                                                                            \
    return result;                                                                                 \
  }

#define XVCC_BINARY(name, result)                                                                  \
  unsigned __v##name##2(unsigned a, unsigned b) {                                                  \
    using L = Lanes<2>;                                                                            \
    return result;                                                                                 \
  }                                                                                                \
  unsigned __v##name##4(unsigned a, unsigned b) {                                                  \
    using L = Lanes<4>;                                                                            \
    return result;                                                                                 \
  }

#define XVCC_COMPARISON(name, predicate)                                                           \
  XVCC_BINARY(cmp##name, L::toMask(predicate))                                                     \
  XVCC_BINARY(set##name, L::toOnes(predicate))

#define XVCC_WITH_SIGN(letter, sign)                                                               \
  XVCC_COMPARISON(ge##letter, L::atLeast(a, b, sign))                                              \
  XVCC_COMPARISON(le##letter, L::atLeast(b, a, sign))                                              \
  XVCC_COMPARISON(gt##letter, L::above(a, b, sign))                                                \
  XVCC_COMPARISON(lt##letter, L::above(b, a, sign))                                                \
  XVCC_BINARY(max##letter, L::maximum(a, b, sign))                                                 \
  XVCC_BINARY(min##letter, L::minimum(a, b, sign))                                                 \
  XVCC_BINARY(add##letter##s, L::saturatingAdd(a, b, sign))                                        \
  XVCC_BINARY(sub##letter##s, L::saturatingSubtract(a, b, sign))                                   \
  XVCC_BINARY(absdiff##letter, L::distances(a, b, sign))                                           \
  XVCC_BINARY(sad##letter, L::sumOfDistances(a, b, sign))

XVCC_WITH_SIGN(s, Sign::Signed)
XVCC_WITH_SIGN(u, Sign::Unsigned)
XVCC_COMPARISON(eq, L::equal(a, b))
XVCC_COMPARISON(ne, L::differ(a, b))
XVCC_BINARY(add, L::add(a, b))
XVCC_BINARY(sub, L::subtract(a, b))
XVCC_BINARY(avgs, L::signedAverage(a, b))
XVCC_BINARY(avgu, L::averageUp(a, b))
XVCC_BINARY(haddu, L::averageDown(a, b))
XVCC_UNARY(abs, L::absolute(a))
XVCC_UNARY(absss, L::saturatingAbsolute(a))
XVCC_UNARY(neg, L::negate(a))
XVCC_UNARY(negss, L::saturatingNegate(a))

} // namespace xvcc::math
