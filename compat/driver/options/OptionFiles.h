// Option files: -optf FILE and @FILE.
#pragma once

#include "compat/driver/Words.h"

#include <llvm/Support/Error.h>

namespace xvcc::driver {

/// Tracks the files being read, to stop one that includes itself.
class OptionFiles {
public:
  /// Calls `use` with the words of the file, which may be UTF-8 or, with its mark, UTF-16.
  llvm::Error read(llvm::StringRef path, llvm::function_ref<llvm::Error(const Words &)> use);

private:
  Words open;
  unsigned filesRead = 0;
};

} // namespace xvcc::driver
