#include "ports/amd/lanes/NvvmLockstep.h"

#include "ports/common/WarpOperations.h"
#include "ports/threads/Calls.h"

#include <llvm/Analysis/CycleAnalysis.h>
#include <llvm/Analysis/TargetTransformInfoImpl.h>
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PassInstrumentation.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

/// Tells LLVM's analysis which values differ between the lanes of a warp, or of a whole wave.
class LaneValues : public TargetTransformInfoImplCRTPBase<LaneValues> {
public:
  LaneValues(const DataLayout &layout, bool withinWarp)
      : TargetTransformInfoImplCRTPBase(layout), withinWarp(withinWarp) {}

  bool hasBranchDivergence(const Function *) const override { return true; }

  InstructionUniformity getInstructionUniformity(const Value *value) const override {
    const auto *call = dyn_cast<CallInst>(value);
    StringRef name = call ? nvvmNameOf(*call) : "";
    bool isSameInWarp = name.starts_with("vote.") || name.starts_with("redux.");
    if (name.starts_with("barrier.") || (withinWarp && isSameInWarp && isWholeWarp(*call)))
      return InstructionUniformity::AlwaysUniform;
    return differs(value, name) ? InstructionUniformity::NeverUniform
                                : InstructionUniformity::Default;
  }

private:
  static bool isWholeWarp(const CallInst &call) {
    return isa<Constant>(nvvmMeetingAt(call).value_or(Meeting{}).mask);
  }

  static bool differs(const Value *value, StringRef nvvmName) {
    if (const auto *parameter = dyn_cast<Argument>(value))
      return parameter->hasByValAttr() && !parameter->onlyReadsMemory();
    const auto *call = dyn_cast<CallInst>(value);
    if (!call)
      return isa<AllocaInst, AtomicRMWInst, AtomicCmpXchgInst>(value);
    const Function *callee = call->getCalledFunction();
    if (!callee || isWarpOperation(*callee))
      return true;
    if (nvvmName.consume_front("read.ptx.sreg."))
      return nvvmName.starts_with("tid") || nvvmName.starts_with("lane");
    return !callee->isIntrinsic() && !callee->hasFnAttribute(libraryAttribute);
  }

  bool withinWarp;
};

DenseSet<const BasicBlock *> findSplits(Function &function, bool withinWarp) {
  FunctionAnalysisManager analyses;
  analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return DominatorTreeAnalysis(); });
  analyses.registerPass([] { return CycleAnalysis(); });
  analyses.registerPass([&] {
    return TargetIRAnalysis([withinWarp](const Function &own) {
      return TargetTransformInfo(std::make_unique<LaneValues>(own.getDataLayout(), withinWarp));
    });
  });
  UniformityInfo uniformity = UniformityInfoAnalysis().run(function, analyses);
  DenseSet<const BasicBlock *> splits;
  for (const BasicBlock &block : function)
    if (succ_size(&block) > 1 && uniformity.hasDivergentTerminator(block))
      splits.insert(&block);
  return splits;
}

} // namespace

StringRef nvvmNameOf(const Instruction &instruction) {
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  StringRef name = call ? call->getCalledFunction()->getName() : "";
  return name.consume_front("llvm.nvvm.") ? name : "";
}

std::optional<Meeting> nvvmMeetingAt(const Instruction &instruction) {
  if (isBarrier(instruction))
    return Meeting{Meeting::barrier};
  StringRef name = nvvmNameOf(instruction);
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  if (name == "bar.warp.sync")
    return Meeting{call->getIntrinsicID(), call->getArgOperand(0)};
  if (!name.contains(".sync") || !isWarpOperation(*call->getCalledFunction()))
    return std::nullopt;
  return Meeting{call->getIntrinsicID(), call->getArgOperand(maskPositionOf(*call)),
                 /*ordersMemory=*/false};
}

NvvmLockstep::NvvmLockstep(Function &function)
    : splittingWarps(findSplits(function, /*withinWarp=*/true)),
      splittingWaves(findSplits(function, /*withinWarp=*/false)) {}

bool NvvmLockstep::isVote(const Instruction &instruction) const {
  return !nvvmNameOf(instruction).empty() &&
         isWarpOperation(*cast<CallInst>(instruction).getCalledFunction());
}

} // namespace xvcc::amd
