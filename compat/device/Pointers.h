// What CUDA programs promise about their pointers.
#pragma once

#include <llvm/IR/PassManager.h>

namespace xvcc {

/// -restrict: a kernel's pointer parameters don't overlap.
void restrictKernelParameters(llvm::Module &module);

/// CUDA aligns each variable in global memory to 256 bytes, like the result of cudaMalloc.
void alignDeviceVariables(llvm::Module &module);

/// Aligns each variable for its widest access. A program that reads a float array as float4 works
/// with nvcc wherever the array happens to be aligned, and xvcc may place it elsewhere.
void alignVariablesForAccesses(llvm::Function &function, llvm::FunctionAnalysisManager &);

} // namespace xvcc
