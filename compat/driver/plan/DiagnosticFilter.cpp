#include "compat/driver/plan/DiagnosticFilter.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace xvcc::driver {

std::string DiagnosticFilter::unseen(StringRef text) {
  static const Regex opening(":[0-9]+:[0-9]+: [^ ]*(warning|error|fatal error|remark): ");
  static const Regex tally("^[0-9]+ (warning|error).* generated when compiling for ");

  std::string shown, includeStack;
  SmallVector<StringRef> openings;
  bool repeated = false;
  while (!text.empty()) {
    auto [line, rest] = text.split('\n');
    text = rest;
    if (line.starts_with("In file included from ")) {
      includeStack += line.str() + '\n';
      continue;
    }
    // A message's source lines and notes share its fate.
    if (opening.match(line)) {
      repeated = seen.contains(line);
      openings.push_back(line);
    }
    if (tally.match(line))
      repeated = false;
    else if (!repeated)
      shown += includeStack + line.str() + '\n';
    includeStack.clear();
  }
  // Only now, since one run may rightly say the same of two instances of a template.
  seen.insert_range(openings);
  return shown;
}

} // namespace xvcc::driver
