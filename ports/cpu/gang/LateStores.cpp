// Reductions often reuse their few shared slots without a second barrier. That is a race, but a GPU
// never loses it: its warps leave a barrier together, and all have read before one gets that far.
//
//   barrier                          barrier
//   total = slots[lane]              total = slots[lane]
//   x = global[i]        becomes     x = global[i]
//                                    pause
//   slots[warp] = x                  slots[warp] = x
#include "ports/cpu/gang/LateStores.h"

#include "ports/cpu/Operations.h"
#include "ports/cpu/SharedMemory.h"
#include "ports/threads/WaitingLoops.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

constexpr StringLiteral mark = "xvcc.late";
/// One float4 for each warp. Larger arrays are tiles, whose double buffers would pay for nothing.
constexpr uint64_t maxSlotBytes = 32 * 16;

const GlobalVariable *sharedVariableOf(const Instruction &access) {
  const auto *variable =
      dyn_cast<GlobalVariable>(getUnderlyingObject(getLoadStorePointerOperand(&access)));
  return variable && variable->getAddressSpace() == sharedAddressSpace ? variable : nullptr;
}

bool holdsSlots(const GlobalVariable *variable) {
  return variable && !variable->isDeclaration() &&
         variable->getDataLayout().getTypeAllocSize(variable->getValueType()) <= maxSlotBytes;
}

/// Whether a warp on a GPU waits here, while others run.
bool takesLong(const Instruction &instruction) {
  return operationOf(&instruction) == Operation::Warp ||
         (isa<LoadInst>(instruction) && !instruction.hasMetadata(LLVMContext::MD_invariant_load) &&
          !sharedVariableOf(instruction) && !isShared(instruction.getOperand(0)) &&
          !isLocal(instruction.getOperand(0)));
}

} // namespace

void markLateStores(Function &thread) {
  if (none_of(instructions(thread),
              [](const Instruction &each) { return operationOf(&each) == Operation::Barrier; }))
    return;
  // Places that follow a read of the slots, and whether something on the way took long.
  SetVector<std::tuple<Instruction *, const GlobalVariable *, unsigned>> starts;
  for (Instruction &instruction : instructions(thread))
    if (isa<LoadInst>(instruction) && holdsSlots(sharedVariableOf(instruction)))
      starts.insert({instruction.getNextNode(), sharedVariableOf(instruction), false});
  for (size_t next = 0; next < starts.size(); ++next)
    for (auto [step, slots, isLate] = starts[next]; step && operationOf(step) != Operation::Barrier;
         step = step->getNextNode()) {
      isLate = isLate || takesLong(*step);
      if (isLate && isa<StoreInst>(step) && sharedVariableOf(*step) == slots) {
        step->setMetadata(mark, MDNode::get(thread.getContext(), {}));
        break;
      }
      if (step->isTerminator())
        for (BasicBlock *successor : successors(step))
          starts.insert({&successor->front(), slots, isLate});
    }
}

void pauseBeforeLateStores(Function &thread) {
  for (Instruction &instruction : instructions(thread))
    if (instruction.hasMetadata(mark)) {
      IRBuilder<> builder(&instruction);
      create(builder, Operation::Pause);
    }
}

} // namespace xvcc::cpu
