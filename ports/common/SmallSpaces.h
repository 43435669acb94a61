#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

/// NVIDIA's shared and constant addresses have 32 bits, so an unsigned index that has
/// wrapped steps back there. Makes it do so with addresses of 64 bits.
void wrapIndicesInSmallSpaces(llvm::Module &module);

} // namespace xvcc
