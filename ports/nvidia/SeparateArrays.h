#pragma once

#include "ports/common/Optimizer.h"

namespace xvcc {

/// Lets a loop keep an element in a register, behind a test that its arrays don't overlap.
void separateArraysOfLoops(llvm::Function &function, llvm::FunctionAnalysisManager &analyses,
                           Optimizer &optimizer);

} // namespace xvcc
