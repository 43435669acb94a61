#pragma once

#include "flags/ranges/Ranges.h"

namespace xvcc {

/// Leaves out the tests for denormals and infinities that ptxas would add, where none can come.
void selectForOrdinaryOperands(llvm::Function &function, const Ranges &ranges);

} // namespace xvcc
