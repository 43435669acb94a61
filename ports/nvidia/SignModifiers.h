#pragma once

#include <llvm/IR/Function.h>

namespace xvcc {

/// Keeps the magnitude or negation of reinterpreted bits a floating-point operation, which the GPU
/// does for free in the instruction that reads it. LLVM's back end would make it an `and` or `xor`.
///
///   %x = bitcast i32 %bits to float         %x = bitcast i32 %bits to float
///   %size = call @llvm.fabs(%x)        =>   %kept = call @llvm.arithmetic.fence(%x)
///                                           %size = call @llvm.fabs(%kept)
void keepSignModifiers(llvm::Function &function);

/// LLVM makes `copysign(x, -y)` of `-copysign(x, y)`, but the GPU's negation drops a NaN's sign.
void keepCopiedSigns(llvm::Function &function);

} // namespace xvcc
