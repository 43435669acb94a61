// A workaround on the PTX text, because the code generator makes these stores when it splits
// others.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/raw_ostream.h>

namespace xvcc {

/// Copies `ptx` to `output`, with no store that is narrower than its register.
void narrowStoredRegisters(llvm::StringRef ptx, llvm::raw_ostream &output);

} // namespace xvcc
