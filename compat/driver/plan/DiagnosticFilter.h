// A CUDA source is parsed once for each side. This shows each of its messages only once.
#pragma once

#include <llvm/ADT/StringSet.h>

namespace xvcc::driver {

class DiagnosticFilter {
public:
  /// What is new in one tool's standard error. Text that is no compiler message always is.
  std::string unseen(llvm::StringRef text);

private:
  llvm::StringSet<> seen;
};

} // namespace xvcc::driver
