// NVIDIA's atomic sum of floats flushes denormals in global memory, and keeps them in shared
// memory.
//
//   %old = atomicrmw fadd ptr %p, float %x        %old = call float @...atom.add.f32(%p, %x)
#include "ports/nvidia_bits/Passes.h"
#include "ports/nvidia_bits/Symbols.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

void xvcc::nvidia::modelAtomicSums(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    auto *sum = dyn_cast<AtomicRMWInst>(&instruction);
    if (!sum || sum->getOperation() != AtomicRMWInst::FAdd || !sum->getType()->isFloatTy())
      continue;
    IRBuilder<> builder(sum);
    if (isReleaseOrStronger(sum->getOrdering()))
      builder.CreateFence(sum->getOrdering(), sum->getSyncScopeID());
    FunctionCallee model = function.getParent()->getOrInsertFunction(
        XVCC_NVIDIA_PREFIX "atom.add.f32", sum->getType(), builder.getPtrTy(), sum->getType());
    Value *address = builder.CreateAddrSpaceCast(sum->getPointerOperand(), builder.getPtrTy());
    sum->replaceAllUsesWith(builder.CreateCall(model, {address, sum->getValOperand()}));
    if (isAcquireOrStronger(sum->getOrdering()))
      builder.CreateFence(sum->getOrdering(), sum->getSyncScopeID());
    sum->eraseFromParent();
  }
}
