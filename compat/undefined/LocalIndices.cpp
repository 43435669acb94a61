// NVIDIA's local addresses have 32 bits, so `middle[i - 1]` steps back in a local array even if an
// unsigned `i` is zero. LLVM would see that it can't be an element before `middle`.
//
// Before:  %wide = zext i32 %index to i64
//          %p = getelementptr inbounds i32, ptr %middle, i64 %wide
// After:   %wide = sext i32 %index to i64
#include "compat/undefined/Passes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace xvcc::undefined {

void letLocalIndicesWrap(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    auto *address = dyn_cast<GetElementPtrInst>(&instruction);
    // There is nothing to step back to from the start.
    if (!address || isa<AllocaInst>(address->getPointerOperand()))
      continue;
    for (Use &index : address->indices()) {
      auto *wide = dyn_cast<ZExtInst>(index);
      if (!wide || wide->hasNonNeg() || !wide->getSrcTy()->isIntegerTy(32))
        continue;
      auto *local = dyn_cast<AllocaInst>(getUnderlyingObject(address));
      if (!local || !local->isStaticAlloca())
        continue;
      index = IRBuilder<>(address).CreateSExt(wide->getOperand(0), wide->getType());
      address->setNoWrapFlags(address->getNoWrapFlags().withoutNoUnsignedWrap());
    }
  }
}

} // namespace xvcc::undefined
