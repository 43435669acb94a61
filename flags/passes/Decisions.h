// What the passes did to the user's operations, for remarks and tools.
#pragma once

#include "flags/Policy.h"

#include <llvm/ADT/Twine.h>
#include <llvm/IR/Instruction.h>

#include <functional>

namespace xvcc {

struct Decision {
  enum Kind {
    /// A product was fused into the sum at `location`, or truncated before it.
    Fused,
    /// The operation or call flushes denormals.
    Flushed,
    /// A division or a square root is approximate.
    Approximated,
    /// A function became its fast intrinsic.
    Replaced,
    /// The operation was handed to the optimiser with the relaxation `cause`.
    Relaxed,
  };

  Kind kind;
  /// The setting that allowed it, and the operation's whole policy.
  Setting cause;
  Policy policy;
  /// Its inlined-at chain leads from a header's wrapper to the user's line.
  llvm::DebugLoc location;
  /// What was changed: "addition", "division", "sinf".
  std::string subject;
};

class Decisions {
public:
  using Observer = std::function<void(const Decision &)>;

  Decisions() = default;
  explicit Decisions(Observer observer) : observer(std::move(observer)) {}

  void report(Decision::Kind kind, Setting cause, Policy policy, const llvm::Instruction &at,
              const llvm::Twine &subject) const {
    if (observer && at.getDebugLoc())
      observer({kind, cause, policy, at.getDebugLoc(), subject.str()});
  }

private:
  Observer observer;
};

} // namespace xvcc
