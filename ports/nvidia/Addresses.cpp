#include "ports/nvidia/Addresses.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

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

void alignLocalArrays(Function &function, FunctionAnalysisManager &) {
  constexpr Align widestAccess = Align::Constant<16>();
  for (Instruction &instruction : function.getEntryBlock()) {
    auto *local = dyn_cast<AllocaInst>(&instruction);
    if (local && local->getAllocatedType()->isArrayTy() &&
        function.getDataLayout().getTypeAllocSize(local->getAllocatedType()) >=
            widestAccess.value())
      local->setAlignment(std::max(local->getAlign(), widestAccess));
  }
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
