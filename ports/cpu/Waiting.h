// Which threads wait for others, and where a fiber lets the others run.
#pragma once

#include "ports/cpu/Kernel.h"

namespace xvcc::cpu {

/// Whether the kernel may have a loop that ends only when another thread has acted. Unoptimised
/// code keeps its values in memory, where they can't be followed, so there any polling counts.
bool maySpin(llvm::Function &kernel, bool isOptimized);

/// Whether it is a volatile access, as in code that counts on a warp running in step.
bool assumesLockstep(const llvm::Instruction &instruction);

/// Whether it is a store that another thread may read before the next barrier: from shared memory,
/// or from the same global array.
/// Reductions often end that way without `volatile`, and count on the last warp running in step.
bool mayBeReadInStep(const llvm::Instruction &instruction);

/// Whether the function's own body has a collective, or counts on a warp running in step.
bool dependsOnOthers(const llvm::Function &function);

/// Lets the block's other threads run before each access that may poll. Wherever the function
/// counts on a warp running in step, makes its lanes wait for those that are behind.
void insertSwitches(llvm::Function &function, bool isOptimized);

} // namespace xvcc::cpu
