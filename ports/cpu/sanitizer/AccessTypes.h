#pragma once

#include "ports/cpu/sanitizer/Calls.h"

namespace xvcc::cpu::sanitizer {

/// The `AccessType` of one of clang's `!tbaa` tags. Null if there is none, or it is that of `char`.
llvm::Constant *describeType(Records &records, const llvm::MDNode *tag);

} // namespace xvcc::cpu::sanitizer
