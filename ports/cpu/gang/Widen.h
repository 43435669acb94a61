#pragma once

#include "ports/cpu/gang/Divergence.h"

namespace xvcc::cpu {

/// Writes a function that does for one gang what `thread` does for one thread. Its arguments are
/// listed in `GangArgument`. It keeps its barriers, each with the gang's tally as its vote.
llvm::Function *widen(llvm::Function &thread, const Divergence &divergence);

/// Whether it is a thread's local variable, for all lanes, and not the gang's own scratch memory.
bool isThreadsVariable(const llvm::AllocaInst &variable);

} // namespace xvcc::cpu
