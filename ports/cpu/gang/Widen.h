#pragma once

#include "ports/cpu/gang/Divergence.h"

namespace xvcc::cpu {

/// Writes a function that does for one gang what `thread` does for one thread. Its arguments are
/// listed in `GangArgument`. It keeps its barriers, each with the gang's tally as its vote.
llvm::Function *widen(llvm::Function &thread, const Divergence &divergence);

/// Whether its contents must outlive a turn, as a thread's local variable does and scratch does
/// not.
bool isThreadsVariable(const llvm::AllocaInst &variable);
void markThreadsVariable(llvm::AllocaInst &variable);

} // namespace xvcc::cpu
