#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

/// ptxas may make a warp converge for a barrier or a shuffle before a store that comes first in the
/// source. If that store ends the other lanes' wait, the kernel hangs.
void keepStoresBeforeConvergence(llvm::Module &module);

} // namespace xvcc
