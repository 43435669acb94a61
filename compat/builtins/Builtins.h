#pragma once

namespace llvm {
class Module;
}

namespace xvcc {

/// Gives meaning to the parts of CUDA that the headers can only name, because clang has no way
/// to say them. This runs first, on clang's unoptimised IR, for every target.
void lowerCudaBuiltins(llvm::Module &module);

} // namespace xvcc
