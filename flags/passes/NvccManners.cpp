#include "flags/passes/NvccManners.h"

#include "flags/passes/NvccView.h"
#include "flags/passes/Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/Reassociate.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Scalar/SpeculativeExecution.h>

using namespace llvm;

namespace xvcc {

NvccManners::NvccManners(PassInstrumentationCallbacks &callbacks) {
  callbacks.registerShouldRunOptionalPassCallback([this](StringRef pass, const Any &) {
    return !isActive || pass != SpeculativeExecutionPass::name();
  });
  callbacks.registerBeforeNonSkippedPassCallback([this](StringRef pass, Any unit) {
    if (const auto *function = any_cast<const Function *>(&unit); function && isActive)
      prepare(const_cast<Function &>(**function), pass);
  });
  callbacks.registerAfterPassCallback([this](StringRef, const Any &, const PreservedAnalyses &) {
    if (sumOrder)
      sumOrder->apply();
    sumOrder.reset();
  });
}

void NvccManners::stop() {
  isActive = false;
  for (Value *callee : std::exchange(restrained, {}))
    if (callee)
      cast<Function>(callee)->setSpeculatable();
}

void NvccManners::prepare(Function &function, StringRef pass) {
  if (pass == InstCombinePass::name())
    moveSignsToSums(function);
  else if (pass == ReassociatePass::name())
    sumOrder.emplace(function);
  else if (pass == SimplifyCFGPass::name())
    keepBranches(function);
}

/// A branch around a call such as `fabsf` or `fmaf` stays a branch, until the port optimises it.
void NvccManners::keepBranches(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    auto *call = dyn_cast<CallInst>(&instruction);
    Function *callee = call ? call->getCalledFunction() : nullptr;
    if (callee && callee->isSpeculatable() && !nvccSpeculates(instruction)) {
      callee->removeFnAttr(Attribute::Speculatable);
      restrained.emplace_back(callee);
    }
  }
}

} // namespace xvcc
