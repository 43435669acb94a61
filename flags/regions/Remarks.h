// -Rpass=xvcc-fp: the passes' decisions as remarks, each with the flag or pragma behind it.
#pragma once

#include "flags/passes/Decisions.h"
#include "flags/regions/Regions.h"

#include <set>

namespace xvcc {

/// The file as the command line or the `#include` named it.
std::string pathOf(const llvm::DILocation &location);

class Remarks {
public:
  /// Each of `flags` names a setting and the flag that chose it, as in "ftz=-use_fast_math".
  explicit Remarks(llvm::ArrayRef<std::string> flags) : flags(flags) {}

  /// For the passes. It refers to this object.
  Decisions decisions() {
    return Decisions([this](const Decision &decision) { add(decision); });
  }

  /// In the order of the source, and each once, however often its line was inlined or unrolled.
  void print(llvm::raw_ostream &stream) const;
  /// The same for xvcc-tune, which reads them in tools/xvcc_tools/tune/sites.py.
  std::string asJsonLines() const;

  /// It must be set before the first decision.
  PragmaPlaces pragmas;

private:
  struct Remark {
    std::string file;
    unsigned line;
    unsigned column;
    std::string text;
    std::string subject;
    Setting setting;
    bool isFromPragma;

    auto operator<=>(const Remark &) const = default;
  };

  void add(const Decision &decision);
  std::string describeCause(const Decision &decision, llvm::StringRef pragma) const;

  std::vector<std::string> flags;
  std::set<Remark> remarks;
};

} // namespace xvcc
