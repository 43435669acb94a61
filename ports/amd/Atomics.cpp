// clang gives every atomic the scope of the system, where AMD's cards add floats in a loop of
// compare-and-swap. With the device's scope, LLVM takes the hardware's instruction where that works
// on all memory. Elsewhere it must know that the memory is the card's own.
//
// Before:  atomicrmw fadd ptr @sum, float %x monotonic
// After:   atomicrmw fadd ptr @sum, float %x syncscope("agent") monotonic,
//              !amdgpu.no.fine.grained.memory
#include "ports/amd/Passes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace xvcc::amd {

void narrowAtomicScopes(Function &function) {
  static const Regex forDevice("^_ZL?[0-9]+atomic[A-Z][a-z]+P");
  if (!forDevice.match(function.getName()))
    return;
  for (Instruction &instruction : instructions(function))
    if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
      update->setSyncScopeID(function.getContext().getOrInsertSyncScopeID("device"));
}

// No use of a __managed__ variable is left by now.
void markAtomicsOnVariables(Function &function) {
  for (Instruction &instruction : instructions(function))
    if (auto *update = dyn_cast<AtomicRMWInst>(&instruction);
        update && isa<GlobalVariable>(getUnderlyingObject(update->getPointerOperand())))
      for (StringRef promise : {"amdgpu.no.fine.grained.memory", "amdgpu.no.remote.memory"})
        update->setMetadata(promise, MDNode::get(function.getContext(), {}));
}

} // namespace xvcc::amd
