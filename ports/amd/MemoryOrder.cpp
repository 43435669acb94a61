// LLVM 22's code generator takes no notice of a fence in two places. It sinks a load past one, and
// so past a barrier, into the branch that uses the value. And after an acquire it still reads
// through the scalar cache, which nothing invalidates. It does respect an assembly statement.
//
//   fence release    fence release
//                    call void asm sideeffect "", "~{memory}"()
#include "ports/amd/Passes.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

AtomicOrdering orderingOf(const Instruction &instruction) {
  if (const auto *fence = dyn_cast<FenceInst>(&instruction))
    return fence->getOrdering();
  if (const auto *load = dyn_cast<LoadInst>(&instruction))
    return load->getOrdering();
  if (const auto *update = dyn_cast<AtomicRMWInst>(&instruction))
    return update->getOrdering();
  const auto *exchange = dyn_cast<AtomicCmpXchgInst>(&instruction);
  return exchange ? exchange->getMergedOrdering() : AtomicOrdering::NotAtomic;
}

bool acquiresFromOtherBlocks(const Instruction &instruction) {
  if (!isAcquireOrStronger(orderingOf(instruction)))
    return false;
  SyncScope::ID scope = getAtomicSyncScopeID(&instruction).value_or(SyncScope::System);
  return scope == SyncScope::System || instruction.getContext().getSyncScopeName(scope) == "agent";
}

CallInst *createClobberAfter(Instruction &instruction) {
  IRBuilder<> builder(instruction.getNextNode());
  auto *type = FunctionType::get(builder.getVoidTy(), false);
  return builder.CreateCall(InlineAsm::get(type, "", "~{memory}", /*hasSideEffects=*/true));
}

} // namespace

void removeRepeatedFences(Function &function) {
  for (BasicBlock &block : function) {
    const Instruction *lastAccess = nullptr;
    for (Instruction &instruction : make_early_inc_range(block))
      if (isa<FenceInst>(instruction) && lastAccess && lastAccess->isIdenticalTo(&instruction))
        instruction.eraseFromParent();
      else if (instruction.mayReadOrWriteMemory())
        lastAccess = &instruction;
  }
}

void keepLoadsInOrder(Module &module) {
  for (Function &function : module)
    for (Instruction &instruction : make_early_inc_range(instructions(function))) {
      // The code generator works this out again, now with the statements in sight.
      instruction.setMetadata("amdgpu.noclobber", nullptr);
      if (acquiresFromOtherBlocks(instruction))
        createClobberAfter(instruction);
      else if (isa<FenceInst>(instruction) && isReleaseOrStronger(orderingOf(instruction)))
        // What the block's own threads write shows in the IR, so later loads may stay scalar.
        createClobberAfter(instruction)->setOnlyAccessesInaccessibleMemory();
    }
}

} // namespace xvcc::amd
