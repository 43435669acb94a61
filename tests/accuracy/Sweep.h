// Judges batches of calls of one function in every build, and keeps the worst of each.
#pragma once

#include "tests/accuracy/Build.h"
#include "tests/accuracy/Judge.h"

namespace xvcc::accuracy {

struct Worst {
  double error = 0;
  Arguments arguments{};
};

struct Findings {
  uint64_t calls = 0;
  uint64_t failures = 0;
  Worst ulps;
  Worst absolute;
  Worst share;
  /// The first few failures, in words.
  std::vector<std::string> examples;
};

class Sweep {
public:
  Sweep(const Function &function, const std::deque<Build> &builds);

  /// Long double screens each call. MPFR judges those that it finds doubtful or the worst so far,
  /// and every `confirmEvery`th besides. Thread-safe.
  void check(const std::vector<Arguments> &calls, size_t confirmEvery);
  /// One for each build.
  std::vector<Findings> findings() const;

  const Function &function;

private:
  const std::deque<Build> &builds;
  Reference wide;
  Reference mpfr;
  mutable std::mutex guard;
  std::vector<Findings> found;
};

} // namespace xvcc::accuracy
