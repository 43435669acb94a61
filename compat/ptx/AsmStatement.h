#pragma once

#include "compat/ptx/Registers.h"

#include <llvm/Support/Error.h>

namespace xvcc::ptx {

/// Replaces a call of inline assembly by its translation. On an error the call stays.
llvm::Error translateAsm(llvm::CallInst &call, Registers &registers);

} // namespace xvcc::ptx
