// Lanes in lockstep leave a branch that never returns for last, so a failed `assert` would take
// effect only after the other lanes had passed their barriers and ended their waits.
#pragma once

#include "ports/threads/Calls.h"

#include <llvm/IR/Function.h>

namespace xvcc {

/// If the function has an instruction that `involvesOthers`, leads each path that ends in a call
/// that `fails` back to the branch's other side. Returns those calls, which still must not return.
llvm::SmallVector<llvm::CallInst *> rejoinAfterFailures(llvm::Function &function,
                                                        InstructionTest fails,
                                                        InstructionTest involvesOthers);

} // namespace xvcc
