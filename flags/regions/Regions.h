// The passes between clang's IR and applyPolicy.
#pragma once

#include "flags/Policy.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DebugLoc.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace xvcc {

/// Which pragmas govern each place in the source. It outlives the instructions at those places.
class PragmaPlaces {
public:
  /// Returns the number by which `add` knows the region that `encoded` describes.
  unsigned addRegion(llvm::StringRef encoded);
  void add(const llvm::DebugLoc &location, unsigned region);

  /// The "file:line" of the pragma that gave `setting` its value in `policy` at `location`. Empty
  /// where it comes from the command line.
  llvm::StringRef find(const llvm::DebugLoc &location, Setting setting, Policy policy) const;

private:
  using Place = std::tuple<const llvm::DIFile *, unsigned, unsigned>;
  static Place placeOf(const llvm::DILocation &location);

  std::vector<std::string> regions;
  /// A macro's expansion, or a header that is included twice, can put several in one place.
  llvm::DenseMap<Place, llvm::SmallVector<unsigned, 1>> regionsAt;
};

/// Turns the front end's markers into each instruction's written policy, and removes them.
PragmaPlaces readPolicyTags(llvm::Module &module, Policy filePolicy);

/// Inlines the functions that only forward to the Math API, such as std::sin, so that each call
/// lies in its caller's region and at its caller's line. It is part of readPolicyTags.
void inlineMathWrappers(llvm::Module &module);

/// -fsanitize=fp-assumptions: checks each `no_nans` and `no_infs` instead of assuming it. It does
/// nothing unless the source was compiled with <xvcc/cuda/fp_sanitizer.h>.
void checkAssumptions(llvm::Module &module, Policy filePolicy);

} // namespace xvcc
