// Which threads wait for others, and how.
#pragma once

#include "ports/cpu/Kernel.h"

namespace xvcc::cpu {

/// Whether the instruction may be part of waiting for another thread's store: a volatile or atomic
/// access, a fence or a sleep.
bool mayPoll(const llvm::Instruction &instruction);

/// Whether the kernel may have a loop that ends only when another thread has acted. Unoptimised
/// code keeps its values in memory, where they can't be followed, so there any polling counts.
bool maySpin(const FunctionSet &functions, bool isOptimized);

/// Whether it is a volatile access, as in code that counts on a warp running in step.
bool assumesLockstep(const llvm::Instruction &instruction);

/// Whether it is a store to shared memory that another thread may read before the next barrier.
/// Reductions often end that way without `volatile`, and count on the last warp running in step.
bool mayBeReadInStep(const llvm::Instruction &instruction);

/// Whether the function's own body has a collective, or assumes lockstep.
bool dependsOnOthers(const llvm::Function &function);

/// Lets the block's other threads run before each access that may poll, and around each store
/// that may be read in step.
void yieldBeforePolling(llvm::Function &function);

} // namespace xvcc::cpu
