// -Rpass=xvcc-fp: the passes' decisions as remarks, each with the flag or pragma behind it.
#pragma once

#include "flags/passes/Decisions.h"
#include "flags/regions/Regions.h"

#include <set>

namespace xvcc {

class Remarks {
public:
  /// Each of `flags` names a setting and the flag that chose it, as in "ftz=-use_fast_math".
  Remarks(PragmaPlaces pragmas, llvm::ArrayRef<std::string> flags)
      : pragmas(std::move(pragmas)), flags(flags) {}

  /// For the passes. It refers to this object.
  Decisions decisions() {
    return Decisions([this](const Decision &decision) { add(decision); });
  }

  /// In the order of the source, and each once, however often its line was inlined or unrolled.
  void print(llvm::raw_ostream &stream) const;

private:
  void add(const Decision &decision);
  std::string describeCause(const Decision &decision) const;

  PragmaPlaces pragmas;
  std::vector<std::string> flags;
  /// File, line, column and text.
  std::set<std::tuple<std::string, unsigned, unsigned, std::string>> remarks;
};

} // namespace xvcc
