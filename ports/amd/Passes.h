// The steps from nvptx64 IR to amdgcn IR, in the order in which they run.
#pragma once

#include "ports/Port.h"
#include "ports/common/PassGate.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassManager.h>
#include <llvm/Target/TargetMachine.h>

namespace xvcc::amd {

void narrowAtomicScopes(llvm::Function &function);

/// Moves the variables of fixed size to the start. One that came to follow a branch, such as that
/// of a long copy, would lie outside the frame.
void gatherLocals(llvm::Function &function);
void lowerExits(llvm::Module &module);
void meetForTileProducts(llvm::Module &module);
void lookForFailureAfterBarriers(llvm::Module &module);
void checkStackBeforeRecursion(llvm::Function &function);

/// Turns the NVVM intrinsics that the device library implements into calls of it.
void callLibraryForIntrinsics(llvm::Module &module, const Target &target);
/// `call` is NVVM's shuffle in that mode.
llvm::Value *createShuffle(llvm::IRBuilderBase &builder, llvm::CallInst &call, llvm::StringRef mode,
                           const Target &target);

/// Gives a module that can fail the kernel with which the runtime copies and fills.
/// Returns whether it did.
bool addTransferKernel(llvm::Module &module);

void lowerClocks(llvm::Module &module, const Target &target);

/// Lowers the remaining NVVM intrinsics and the scopes of atomics, and reports what has no form.
void lowerSynchronization(llvm::Module &module);

void redirectManagedVariables(llvm::Module &module);

/// Chooses for each function between the hardware's flush mode and explicit flushing.
void lowerFlushing(llvm::Module &module);

void lowerTileProducts(llvm::Module &module, const llvm::TargetMachine &machine);
/// Makes a function with hundreds of products call one copy.
void shareTileProducts(llvm::Module &module);

/// Moves variables into the address spaces where amdgcn keeps them.
void placeVariables(llvm::Module &module);

/// Gives kernels amdgcn's calling convention, and all functions their attributes.
void retargetFunctions(llvm::Module &module, const PortOptions &options);

// These run after the optimiser, which would undo them or be hindered by them.
void useSaturatingHardware(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
void markAtomicsOnVariables(llvm::Function &function);
void divideLongBlocks(llvm::Function &function);
/// Leaves out the passes that would take most of their time.
PassGate hurryWithHugeFunctions(llvm::Module &module);
void skipRareBranches(llvm::Function &function, llvm::FunctionAnalysisManager &analyses,
                      const Target &target);
void failAtOnce(llvm::Module &module);
void stopAfterFailure(llvm::Module &module);
void widenInexactHalfOperations(llvm::Module &module);
void keepLoadsInOrder(llvm::Module &module);
/// Each warp operation has one, and they often come in long rows.
void removeRepeatedFences(llvm::Function &function);
void keepDifferencesFromZero(llvm::Module &module);
void quietOperandsOfExtremes(llvm::Function &function);

/// A copy of `value` in vector registers, of which the code generator knows nothing.
llvm::Value *hideFromBackEnd(llvm::IRBuilderBase &builder, llvm::Value *value);

/// The last step before the code generator.
void removeArithmeticFences(llvm::Module &module);

/// Has the code generator reserve stack for the calls that it can't follow.
llvm::Error sizeStacks(llvm::Module &module, llvm::TargetMachine &machine);

// Each adds a pass to the code generator's, which works around a fault of one of them.
void protectPhisFromHoisting(llvm::TargetMachine &, llvm::legacy::PassManagerBase &,
                             llvm::TargetPassConfig *passes);
void protectBitTests(llvm::TargetMachine &, llvm::legacy::PassManagerBase &,
                     llvm::TargetPassConfig *passes);
void protectOrWithAllOnes(llvm::TargetMachine &, llvm::legacy::PassManagerBase &,
                          llvm::TargetPassConfig *passes);

/// Adds a pass to the code generator's, which keeps repeated constants in registers.
void shareConstants(llvm::TargetMachine &, llvm::legacy::PassManagerBase &,
                    llvm::TargetPassConfig *passes);

/// Prints the registers and the memory of each kernel in `codeObject`.
llvm::Error reportResources(llvm::StringRef codeObject, llvm::StringRef target);

} // namespace xvcc::amd
