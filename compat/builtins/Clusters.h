#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

/// For a target without clusters, where each block is one by itself.
void lowerClusters(llvm::Module &module);

} // namespace xvcc
