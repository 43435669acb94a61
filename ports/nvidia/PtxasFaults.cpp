// Before:  %x = uitofp i1 %flag to float
// After:   %x = select i1 %flag, float 1.0, float 0.0
#include "ports/nvidia/PtxasFaults.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/FixIrreducible.h>
#include <llvm/Transforms/Utils/LowerSwitch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {

void selectConvertedBooleans(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (!isa<UIToFPInst, SIToFPInst>(instruction))
      continue;
    Value *integer = instruction.getOperand(0);
    Value *flag = integer;
    if (!match(integer, m_ZExtOrSelf(m_Value(flag))) || !flag->getType()->isIntegerTy(1))
      continue;
    IRBuilder<> builder(&instruction);
    auto convert = [&](unsigned value) {
      return builder.CreateCast(cast<CastInst>(instruction).getOpcode(),
                                ConstantInt::get(integer->getType(), value), instruction.getType());
    };
    instruction.replaceAllUsesWith(builder.CreateSelect(flag, convert(1), convert(0)));
    instruction.eraseFromParent();
  }
}

void giveLoopsOneEntry(Function &function, FunctionAnalysisManager &analyses) {
  ReversePostOrderTraversal<const Function *> blocks(&function);
  if (!containsIrreducibleCFG<const BasicBlock *>(blocks,
                                                  analyses.getResult<LoopAnalysis>(function)))
    return;
  FunctionPassManager passes;
  passes.addPass(LowerSwitchPass());
  passes.addPass(FixIrreduciblePass());
  passes.run(function, analyses);
}

} // namespace xvcc
