// Lets a lane that holds a lock release it while others of its warp spin, where ptxas would not.
#pragma once

#include "ports/common/Optimizer.h"

namespace xvcc {

/// ptxas may make a warp converge for a barrier or a shuffle before a store that comes first in the
/// source. If that store ends the other lanes' wait, the kernel hangs.
void keepStoresBeforeConvergence(llvm::Module &module);

/// A spinning lane yields only where ptxas sees that its loop depends on an atomic or volatile
/// access. It does not follow a value through memory, where unoptimised code keeps its variables.
void exposePolling(llvm::Module &module, Optimizer &optimizer);

} // namespace xvcc
