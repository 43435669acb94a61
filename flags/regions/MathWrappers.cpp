// A Math API call has the policy of its call site, however many header functions lie between.
//
//   define float @_ZSt3sinf(float %x) {
//     call void @xvcc.math_wrapper()
//     %r = call float @llvm.sin.f32(float %x)
//   }
//   %y = call float @_ZSt3sinf(float %a)          %y = call float @llvm.sin.f32(float %a)
#include "flags/regions/Markers.h"
#include "flags/regions/Regions.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace xvcc {
namespace {

/// Inlines all that `call` reaches, but no function into itself.
void inlineDeeply(CallBase &call, SmallPtrSetImpl<Function *> &active) {
  Function *callee = call.getCalledFunction();
  if (!callee || callee->isDeclaration() || !active.insert(callee).second)
    return;
  InlineFunctionInfo inlined;
  InlineFunction(call, inlined);
  for (CallBase *inner : inlined.InlinedCallSites)
    inlineDeeply(*inner, active);
  active.erase(callee);
}

bool isMarker(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  StringRef name = call ? call->getCalledOperand()->getName() : "";
  return name == mathWrapperMarker || name.starts_with(entryMarker) ||
         name.starts_with(regionMarker);
}

/// Leaves `wrapper` with no call, region or line of its own.
void flatten(Function &wrapper) {
  SmallVector<CallBase *> calls;
  for (Instruction &instruction : instructions(wrapper))
    if (auto *call = dyn_cast<CallBase>(&instruction))
      calls.push_back(call);
  SmallPtrSet<Function *, 8> active{&wrapper};
  for (CallBase *call : calls)
    inlineDeeply(*call, active);
  for (Instruction &instruction : make_early_inc_range(instructions(wrapper)))
    if (isMarker(instruction))
      instruction.eraseFromParent();
  stripDebugInfo(wrapper);
}

} // namespace

void inlineMathWrappers(Module &module) {
  Function *marker = module.getFunction(mathWrapperMarker);
  if (!marker)
    return;
  SetVector<Function *> wrappers;
  for (User *call : marker->users())
    wrappers.insert(cast<Instruction>(call)->getFunction());
  for (Function *wrapper : wrappers)
    flatten(*wrapper);
  marker->eraseFromParent();

  SmallVector<CallBase *> calls;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallBase>(&instruction))
        if (wrappers.contains(call->getCalledFunction()) && !wrappers.contains(&function))
          calls.push_back(call);
  // Inlining moves the rest of the block, which is least work from the end.
  for (CallBase *call : reverse(calls)) {
    InlineFunctionInfo inlined;
    InlineFunction(*call, inlined);
  }

  // One whose address is taken stays, with the command line's policy.
  for (Function *wrapper : wrappers)
    if (wrapper->use_empty() && wrapper->isDiscardableIfUnused())
      wrapper->eraseFromParent();
}

} // namespace xvcc
