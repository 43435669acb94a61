// AMD flushes through a mode register, which a kernel sets once for all that it calls. So a
// function runs in flush mode only if every function connected to it by calls can.
#include "flags/passes/Operation.h"
#include "ports/amd/Passes.h"
#include "ports/common/Flushing.h"
#include "ports/common/TileProducts.h"

#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

bool needsIeeeMode(Function &function) {
  return function.hasAddressTaken() || !canRunInFlushMode(function) ||
         any_of(instructions(function), [](Instruction &instruction) {
           // `ftz` doesn't reach tensor cores, atomics or these two intrinsics, and the callee of a
           // pointer is unknown.
           if (std::optional<TileProduct> product = tileProductOf(instruction))
             return is_contained({TileElement::Bfloat, TileElement::Tf32}, product->format.element);
           auto *call = dyn_cast<CallBase>(&instruction);
           bool scales =
               call && is_contained({Intrinsic::ldexp, Intrinsic::frexp}, call->getIntrinsicID()) &&
               call->getArgOperand(0)->getType()->isFloatTy();
           return scales ||
                  (isa<AtomicRMWInst>(instruction) && instruction.getType()->isFloatTy()) ||
                  (call && call->isIndirectCall());
         });
}

} // namespace

void lowerFlushing(Module &module) {
  EquivalenceClasses<Function *> groups;
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    groups.insert(&function);
    for (User *user : function.users())
      if (auto *call = dyn_cast<CallBase>(user))
        groups.unionSets(&function, call->getFunction());
  }

  for (const auto *group : groups) {
    if (!group->isLeader())
      continue;
    auto members = groups.members(*group);
    bool inFlushMode = none_of(members, [](Function *each) { return needsIeeeMode(*each); }) &&
                       any_of(members, [](Function *each) { return flushesEverywhere(*each); });
    for (Function *function : members) {
      // The model's NaNs are constants, and beside one LLVM only selects the other operand.
      if (inFlushMode && hasNvidiaBitsCode(module))
        flushMinimaAndMaxima(*function);
      (inFlushMode ? assumeFlushMode : expandFlushing)(*function);
    }
  }
}

} // namespace xvcc::amd
