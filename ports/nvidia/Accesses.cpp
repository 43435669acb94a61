#include "ports/nvidia/Accesses.h"

#include "ports/nvidia/Memories.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

constexpr Align widestAccess = Align::Constant<16>();

void widenBeforeAdding(Instruction &index) {
  Value *base = nullptr;
  const APInt *step = nullptr;
  if (!match(&index, m_SExtLike(m_NSWAddLike(m_Value(base), m_APInt(step)))) ||
      !all_of(index.users(), IsaPred<GetElementPtrInst>))
    return;
  IRBuilder<> builder(&index);
  Value *wideStep = builder.getInt(step->sext(index.getType()->getScalarSizeInBits()));
  index.replaceAllUsesWith(
      builder.CreateNSWAdd(builder.CreateSExt(base, index.getType()), wideStep));
  index.eraseFromParent();
}

} // namespace

void chooseMatrixAddressSpaces(Function &function, FunctionAnalysisManager &) {
  for (Instruction &instruction : instructions(function)) {
    auto *call = dyn_cast<IntrinsicInst>(&instruction);
    if (!call || !call->getCalledFunction()->getName().starts_with("llvm.nvvm.wmma.") ||
        !call->getArgOperand(0)->getType()->isPointerTy())
      continue;
    unsigned space = addressSpaceOf(call->getArgOperand(0));
    if (space != NVPTXAS::ADDRESS_SPACE_GLOBAL && space != NVPTXAS::ADDRESS_SPACE_SHARED)
      continue;
    IRBuilder<> builder(call);
    Type *pointer = builder.getPtrTy(space);
    call->setArgOperand(0, builder.CreateAddrSpaceCast(call->getArgOperand(0), pointer));
    // The first byte of shared memory has the address 0.
    call->removeParamAttr(0, Attribute::NonNull);
    call->setCalledFunction(
        Intrinsic::getOrInsertDeclaration(function.getParent(), call->getIntrinsicID(), pointer));
  }
}

void alignLocalArrays(Function &function, FunctionAnalysisManager &) {
  for (Instruction &instruction : function.getEntryBlock()) {
    auto *local = dyn_cast<AllocaInst>(&instruction);
    if (local && local->getAllocatedType()->isArrayTy() &&
        function.getDataLayout().getTypeAllocSize(local->getAllocatedType()) >=
            widestAccess.value())
      local->setAlignment(std::max(local->getAlign(), widestAccess));
  }
}

void alignDynamicSharedMemory(Module &module) {
  for (GlobalVariable &variable : module.globals())
    if (variable.isDeclaration() && variable.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED &&
        variable.getValueType()->isEmptyTy())
      variable.setAlignment(std::max(variable.getAlign().valueOrOne(), widestAccess));
}

void widenIndicesAlike(Function &function, FunctionAnalysisManager &analyses) {
  for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder())
    if (loop->getNumBlocks() == 1)
      for (Instruction &instruction : make_early_inc_range(*loop->getHeader()))
        widenBeforeAdding(instruction);
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (!isa<ZExtInst>(instruction) || !instruction.hasNonNeg())
      continue;
    Value *index = instruction.getOperand(0);
    if (!isa<Constant>(index) && any_of(index->users(), IsaPred<SExtInst>))
      ReplaceInstWithInst(&instruction, new SExtInst(index, instruction.getType()));
  }
}

} // namespace xvcc
