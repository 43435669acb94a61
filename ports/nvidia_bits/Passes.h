// The setting `nvidia_bits`. Its code takes the Math API from NVIDIA's device library on every
// target, so the same IR reaches fusion. These passes then do what ptxas and the hardware would.
#pragma once

#include "flags/Policy.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/PassManager.h>

namespace xvcc::nvidia {

// ---- On every target ----

/// Unrolls the short loops in which that makes the operand of an approximation constant.
void unrollConstantApproximations(llvm::Function &function,
                                  llvm::FunctionAnalysisManager &analyses);

/// Gives approximate instructions on constants the values that ptxas gives them.
void foldAsPtxasDoes(llvm::Function &function);

/// Rewrites the clamps and selections whose results ptxas changes, as it would.
void clampAsPtxasDoes(llvm::Function &function);

// ---- On NVIDIA ----

/// For constants that only the port's optimiser finds. Other ports run the model on those.
void foldAsHardwareDoes(llvm::Function &function);

// ---- Elsewhere ----

// bfloats have instructions of their own from sm_90 on. Before, their sums and products are FMAs.

/// Calls the model where the toolkit's function of halves is approximate.
void approximateHalves(llvm::Module &module, Policy file, bool hasBfloatInstructions);

/// Keeps the sums and products of halves and of inline PTX as calls, until `contract`.
void deferContractible(llvm::Module &module, bool hasBfloatInstructions);
void contract(llvm::Module &module);

/// Gives each computed NaN NVIDIA's bits, where the program can see them.
void canonicalizeNans(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

void keepSignsOfDoubleNans(llvm::Function &function);
void modelAtomicSums(llvm::Function &function);

/// Replaces NVIDIA's floating-point instructions by calls of the port's device library.
void callModel(llvm::Module &module, const llvm::Module &library);

} // namespace xvcc::nvidia
