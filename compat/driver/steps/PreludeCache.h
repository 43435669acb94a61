// The headers that start every CUDA source take most of a small file's time. So they are
// precompiled, and kept for later runs with the same flags.
#pragma once

#include "compat/driver/options/CommandLine.h"
#include "compat/driver/plan/Plan.h"

#include <llvm/ADT/StringMap.h>

namespace xvcc::driver {

class PreludeCache {
public:
  explicit PreludeCache(const CommandLine &line);

  /// Makes `step`, a run of clang, start from a precompiled prelude if there is one or it is time
  /// to make one. `setup` is the part of its command that the prelude depends on.
  void speedUp(Step &step, const Words &setup, Plan &plan);

private:
  std::optional<std::string> findOrPlan(const std::string &entry, const Words &setup,
                                        Plan &plan) const;

  /// None if this run must not use the cache.
  std::optional<std::string> folder;
  /// The precompiled file of each entry that this run has.
  llvm::StringMap<std::string> atHand;
};

/// The empty source that a precompiled prelude is made from.
std::string emptySource();

} // namespace xvcc::driver
