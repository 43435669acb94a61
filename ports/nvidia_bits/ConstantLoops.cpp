// On NVIDIA a short loop is unrolled, by the port or by ptxas, and an approximation of its counter
// is then folded. Here that happens on every target, so that all fold the same ones.
//
//   for (int k = 1; k < 100; ++k)             s += x[1] * __logf(2);
//     s += x[k] * __logf(k + 1);              s += x[2] * __logf(3); ...
#include "ports/nvidia_bits/Instructions.h"
#include "ports/nvidia_bits/Passes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

using namespace llvm;

namespace xvcc::nvidia {
namespace {

/// About where ptxas 13.0 stops. `work` counts the instructions of a round that don't fold.
bool isShort(uint64_t rounds, uint64_t work) {
  return rounds != 0 && rounds <= 512 && rounds * work <= (work <= 16 ? 3072 : 1280);
}

bool readsTable(const Instruction &instruction) {
  const auto *load = dyn_cast<LoadInst>(&instruction);
  const auto *table =
      load ? dyn_cast<GlobalVariable>(getUnderlyingObject(load->getPointerOperand())) : nullptr;
  return table && table->isConstant() && table->hasDefinitiveInitializer();
}

class Unroller {
public:
  Unroller(Function &function, FunctionAnalysisManager &analyses)
      : function(function), analyses(analyses), loops(analyses.getResult<LoopAnalysis>(function)),
        evolution(analyses.getResult<ScalarEvolutionAnalysis>(function)) {}

  void run() {
    SmallPtrSet<Loop *, 4> chosen = loopsBehindConstants();
    for (Loop *loop : reverse(loops.getLoopsInPreorder()))
      if (chosen.contains(loop) && isShort(roundsOf(*loop), workOf(*loop)))
        unroll(*loop);
  }

private:
  /// 0 if they are unknown, or if the program forbids unrolling.
  unsigned roundsOf(const Loop &loop) const {
    return hasUnrollTransformation(&loop) & TM_Disable ? 0
                                                       : evolution.getSmallConstantTripCount(&loop);
  }

  uint64_t workOf(const Loop &loop) const {
    // Unrolling an inner loop has changed them.
    SetVector<Value *> varying = variables();
    uint64_t work = 0;
    for (BasicBlock *block : loop.blocks())
      work += count_if(*block, [&](Instruction &each) {
        return varying.contains(&each) && !isa<GetElementPtrInst, PHINode>(each) &&
               !each.getType()->isIntegerTy();
      });
    return work;
  }

  Loop *loopCarrying(const Value *value) const {
    const auto *phi = dyn_cast<PHINode>(value);
    return phi && loops.isLoopHeader(phi->getParent()) ? loops.getLoopFor(phi->getParent())
                                                       : nullptr;
  }

  /// What no unrolling makes constant.
  SetVector<Value *> variables() const {
    SetVector<Value *> found(from_range, make_pointer_range(function.args()));
    for (Instruction &instruction : instructions(function)) {
      Loop *loop = loopCarrying(&instruction);
      const auto *call = dyn_cast<CallInst>(&instruction);
      if ((instruction.mayReadOrWriteMemory() && !readsTable(instruction)) ||
          (call && call->arg_empty()) || (loop && roundsOf(*loop) == 0))
        found.insert(&instruction);
    }
    for (size_t index = 0; index < found.size(); ++index)
      found.insert_range(found[index]->users());
    return found;
  }

  SmallPtrSet<Loop *, 4> loopsBehindConstants() const {
    SetVector<Value *> varying = variables(), sources;
    for (Instruction &instruction : instructions(function))
      if (!varying.contains(&instruction) &&
          StringRef(instructionOf(instruction)).contains(".approx."))
        sources.insert(&instruction);
    SmallPtrSet<Loop *, 4> found;
    for (size_t index = 0; index < sources.size(); ++index) {
      if (Loop *loop = loopCarrying(sources[index]))
        found.insert(loop);
      if (auto *instruction = dyn_cast<Instruction>(sources[index]))
        sources.insert_range(instruction->operand_values());
    }
    return found;
  }

  void unroll(Loop &loop) {
    auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
    auto &assumptions = analyses.getResult<AssumptionAnalysis>(function);
    formLCSSARecursively(*loop.getOutermostLoop(), dominators, &loops, &evolution);
    simplifyLoop(&loop, &dominators, &loops, &evolution, &assumptions, nullptr, true);
    UnrollLoopOptions options{};
    options.Count = roundsOf(loop);
    options.Force = true;
    OptimizationRemarkEmitter remarks(&function);
    UnrollLoop(&loop, options, &loops, &evolution, &dominators, &assumptions,
               &analyses.getResult<TargetIRAnalysis>(function), &remarks, true);
  }

  Function &function;
  FunctionAnalysisManager &analyses;
  LoopInfo &loops;
  ScalarEvolution &evolution;
};

} // namespace

void unrollConstantApproximations(Function &function, FunctionAnalysisManager &analyses) {
  Unroller(function, analyses).run();
}

} // namespace xvcc::nvidia
