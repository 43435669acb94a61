// The passes that give the policy its meaning, in the order in which they run.
#pragma once

#include "flags/Policy.h"
#include "flags/passes/Decisions.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/PassManager.h>

namespace xvcc {

/// Gives each instruction of the user's unoptimised code the policy written on it.
void applyPolicy(llvm::Module &module, Policy filePolicy, const Decisions &decisions);

/// Gives all the operations of a library's function `policy`, but not its relaxations.
void applyLibraryPolicy(llvm::Function &function, Policy policy);

/// Removes each flush that its users or its known operands make needless.
bool simplifyFlushes(llvm::Function &function);
/// Also those whose operand is flushed already. That must wait until the optimiser has dropped
/// operations such as x·1.
void removeRepeatedFlushes(llvm::Function &function);

/// Lets LLVM use `no_nans`, `no_infs`, `no_signed_zeros`, `reassociate` and `reciprocal` on the
/// operations that have them. Afterwards no operation has.
void exploitRelaxations(llvm::Function &function, llvm::FunctionAnalysisManager &analyses,
                        const Decisions &decisions);

/// Makes one comparison of |x| of the two that keep x within -c and c.
void mergeSymmetricBounds(llvm::Function &function);

/// Makes c - a·b of -a·b + c, and leaves the product where it is.
void moveSignsToSums(llvm::Function &function);

/// Unrolls, as nvcc does, the loops in which a product could fuse into the next iteration.
void unrollCarriedProducts(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

/// The products that close approximate divisions.
using Quotients = llvm::SmallPtrSet<const llvm::Value *, 8>;

/// Rewrites divisions and square roots that may be approximate.
Quotients expandApproximations(llvm::Function &function, const llvm::LoopInfo &loops,
                               const Decisions &decisions);

/// Fuses the products and sums that are `reproducible`. It must see unoptimised code.
void fuseReproducibly(llvm::Function &function, const Decisions &decisions);
/// Fuses all the others.
void fuse(llvm::Function &function, const Quotients &quotients, const Decisions &decisions);

/// Fuses `expf` and `exp10f` into the sums that take them.
void fuseSummedExponentials(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

/// Makes one call of an accurate sine and cosine that have the same argument and run together.
void pairSinesWithCosines(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

/// Replaces `pow` of a constant power of two and a whole constant by its value.
void foldPowersOfTwo(llvm::Function &function);

/// Makes plain each operation that is tagged only for settings that have had their effect.
void finishPolicy(llvm::Module &module);

} // namespace xvcc
