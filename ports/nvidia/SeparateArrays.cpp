// Without `__restrict__`, each round of this loop must store the sum, in case `in` points to it:
//
//   for (j = 0; j < n; ++j)         if (out + i is not within in ... in + n)
//     out[i] += in[j];                the loop, with the sum in a register
//                                   else the loop as written
#include "ports/nvidia/SeparateArrays.h"

#include "ports/nvidia/Memories.h"
#include "ports/nvidia/Versions.h"

#include <llvm/Analysis/LoopAccessAnalysis.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/LoopVersioning.h>

using namespace llvm;

namespace xvcc {
namespace {

constexpr size_t mostTests = 6;

/// Whether its only effects are plain stores, and each round stores to some one place in an array.
bool storesToOnePlace(const Loop &loop) {
  bool found = false;
  for (const BasicBlock *block : loop.blocks()) {
    for (const Instruction &instruction : *block) {
      const auto *store = dyn_cast<StoreInst>(&instruction);
      if (instruction.mayHaveSideEffects() && !(store && store->isSimple()))
        return false;
      found |= store && isPlainGlobalAccess(*store) &&
               loop.isLoopInvariant(store->getPointerOperand()) &&
               (block == loop.getHeader() || block == loop.getLoopLatch());
    }
  }
  return found;
}

/// Within one array, lanes that run in step may pass values to each other.
bool comparesTwoParameters(const RuntimePointerCheck &test, const RuntimePointerChecking &all) {
  auto arrayOf = [&](const RuntimeCheckingPtrGroup *group) {
    return getUnderlyingObject(all.getPointerInfo(group->Members.front()).PointerValue);
  };
  const Value *first = arrayOf(test.first), *second = arrayOf(test.second);
  return first != second && isKernelParameter(first) && isKernelParameter(second);
}

bool separateArrays(Loop &loop, FunctionAnalysisManager &analyses) {
  if (!loop.isInnermost() || !storesToOnePlace(loop) || !canBeCopied(loop) ||
      !prepareForCopying(loop, analyses) || !loop.getExitBlock())
    return false;
  Function &function = *loop.getHeader()->getParent();
  auto &loops = analyses.getResult<LoopAnalysis>(function);
  auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  formLCSSA(loop, dominators, &loops, &evolution);
  auto &allAccesses = analyses.getResult<LoopAccessAnalysis>(function);
  allAccesses.clear();
  const LoopAccessInfo &accesses = allAccesses.getInfo(loop);
  const RuntimePointerChecking &checking = *accesses.getRuntimePointerChecking();
  SmallVector<RuntimePointerCheck> tests(make_filter_range(
      checking.getChecks(), [&](auto test) { return comparesTwoParameters(test, checking); }));
  if (tests.empty() || tests.size() > mostTests)
    return false;
  LoopVersioning versions(accesses, tests, &loop, &loops, &dominators, &evolution);
  versions.versionLoop();
  versions.annotateLoopWithNoAlias();
  return true;
}

/// A test holds for one run of its loop, but LLVM would apply the marks between two runs too.
void removeMarks(Function &function) {
  auto isMark = [](const MDOperand &scope) {
    const MDNode *domain = AliasScopeNode(cast<MDNode>(scope)).getDomain();
    return domain->getNumOperands() > 1 && domain->getOperand(1).equalsStr("LVerDomain");
  };
  for (Instruction &access : instructions(function))
    for (unsigned kind : {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias})
      if (MDNode *scopes = access.getMetadata(kind); scopes && any_of(scopes->operands(), isMark))
        access.setMetadata(kind, nullptr);
}

} // namespace

void separateArraysOfLoops(Function &function, FunctionAnalysisManager &analyses,
                           Optimizer &optimizer) {
  bool hasChanged = false;
  for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder())
    hasChanged |= separateArrays(*loop, analyses);
  if (!hasChanged)
    return;
  optimizer.run(function, "loop-mssa(licm)");
  removeMarks(function);
}

} // namespace xvcc
