// Reciprocals that ptxas computes without its reciprocal instruction.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IRBuilder.h>

namespace xvcc {

/// What ptxas has for the flushing reciprocal of `divisor`, or null if it has no shortcut.
/// `builder` stands at the division.
llvm::Value *createReciprocalShortcut(llvm::IRBuilderBase &builder, llvm::Value *divisor,
                                      const llvm::LoopInfo &loops);

} // namespace xvcc
