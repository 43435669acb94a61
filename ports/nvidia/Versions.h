// Second copies of a loop or a kernel, for the case that a test at run time fails.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Threads that meet at a barrier or a shuffle must all be in one copy.
bool canBeCopied(const llvm::Loop &loop);
/// For a test that all threads answer alike.
bool canBeCopied(const llvm::Function &kernel);

/// Gives `loop` a preheader and exits of its own. False if it can't have them.
bool prepareForCopying(llvm::Loop &loop, llvm::FunctionAnalysisManager &analyses);

/// Where `condition`, from the preheader, is false, a copy of `loop` as it is now runs in its
/// place. Returns the copy. The dominators, loops and scalar evolution stay valid.
llvm::Loop &keepCopyUnless(llvm::Loop &loop, llvm::Value *condition,
                           llvm::FunctionAnalysisManager &analyses);

/// The same for all that follows `condition` in a kernel's first block. No analysis stays valid.
llvm::SmallVector<llvm::BasicBlock *> keepCopyUnless(llvm::Instruction &condition);

} // namespace xvcc
