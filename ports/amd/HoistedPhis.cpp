// LLVM 22's StructurizeCFG hoists a free instruction out of a branch, and then rewrites the phis
// that took it so that some paths through a switch get poison. It leaves alone an instruction whose
// operand is in the same block.
//
//   %wide = zext i32 %i to i64          %wide = zext i32 %i to i64
//   br label %join                      %kept = freeze i64 %wide    ; for the phi in %join
#include "ports/amd/Passes.h"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/Pass.h>
#include <llvm/Transforms/Utils.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

struct PinPhiOperands : FunctionPass {
  static inline char ID; // NOLINT(readability-identifier-naming): LLVM asks for this name.

  PinPhiOperands() : FunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &usage) const override {
    usage.setPreservesCFG();
    usage.addRequired<TargetTransformInfoWrapperPass>();
  }

  bool runOnFunction(Function &function) override {
    TargetTransformInfo &costs = getAnalysis<TargetTransformInfoWrapperPass>().getTTI(function);
    bool changed = false;
    for (BasicBlock &block : function) {
      BasicBlock *join = block.getSingleSuccessor();
      if (!join)
        continue;
      for (PHINode &phi : join->phis()) {
        auto *value = dyn_cast<Instruction>(phi.getIncomingValueForBlock(&block));
        if (!value || value->getParent() != &block || isa<PHINode>(value) ||
            costs.getInstructionCost(value, TargetTransformInfo::TCK_Latency) != 0)
          continue;
        phi.setIncomingValueForBlock(&block,
                                     IRBuilder<>(block.getTerminator()).CreateFreeze(value));
        changed = true;
      }
    }
    return changed;
  }
};

} // namespace

void protectPhisFromHoisting(TargetMachine &, legacy::PassManagerBase &, TargetPassConfig *passes) {
  static RegisterPass<PinPhiOperands> registration("xvcc-pin-phi-operands", "Pin phis' operands");
  std::unique_ptr<Pass> previous(createUnifyLoopExitsPass());
  passes->insertPass(previous->getPassID(), &PinPhiOperands::ID);
}

} // namespace xvcc::amd
