// Decides whether a result keeps its function's bounds and C's special values.
#pragma once

#include "tests/accuracy/Reference.h"

namespace xvcc::accuracy {

/// A reference value, placed on the line of its result type's numbers.
struct Truth {
  Value value;
  Slot rounded;
  /// The exact value's distance above the rounded one, in steps.
  double excess = 0;
  /// C fixes this result, so no error is allowed.
  bool isPinned = false;
};

struct Expectation {
  Point at;
  std::array<Truth, maxResults> results;
};

Expectation expect(const Function &function, Reference reference, const Arguments &arguments);

struct Verdict {
  /// The share of the bound that is used. Above 1 is a failure; a wrong special value is infinite.
  double share = 0;
  /// Each is 0 where the bound is not of its kind.
  double ulps = 0;
  double absolute = 0;
};

/// `rules` is the function whose bounds apply. With `flushes`, zero stands for any denormal.
Verdict judge(const Function &rules, const Expectation &expected, const Slot *results,
              bool flushes);

/// The arguments with float denormals replaced by zeros.
Arguments flushed(const Function &function, Arguments arguments);

} // namespace xvcc::accuracy
