// The hardware has one barrier, for all of a block's waves. A barrier for some of them is a count
// in shared memory. A kernel that has one gets all its barriers that way, since they may share a
// name.
//
//   call void @llvm.nvvm.barrier.cta.sync.count(1, 64)    call i32 @__xvcc_amd_arrive(1, 64, 0, 1)
#include "ports/amd/lanes/Flatten.h"
#include "ports/amd/lanes/Library.h"
#include "ports/amd/lanes/NvvmLockstep.h"
#include "ports/amd/lanes/Scheduling.h"
#include "ports/common/Unsupported.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

bool isCounted(const Instruction &call) {
  return isBarrier(call) && nvvmNameOf(call).ends_with(".count");
}

/// `count` makes the barrier itself. It takes each thread's vote, and returns the number of true
/// ones.
void replaceBarrier(CallInst &call, function_ref<Value *(IRBuilderBase &, Value *vote)> count) {
  IRBuilder<> builder(&call);
  StringRef name = nvvmNameOf(call);
  Value *vote = name.contains(".red.") ? call.args().end()[-1].get() : builder.getFalse();
  bool needsAll = name.contains(".and.");
  Value *votes = count(builder, needsAll ? builder.CreateNot(vote) : vote);
  if (call.getType()->isIntegerTy(1))
    votes = needsAll ? builder.CreateIsNull(votes) : builder.CreateIsNotNull(votes);
  if (!call.use_empty())
    call.replaceAllUsesWith(votes);
  call.eraseFromParent();
}

void countInSharedMemory(Function &kernel) {
  for (Function *recursive : flatten(kernel, isBarrier))
    reportUnsupported(*recursive, "on an AMD GPU, a recursive function can't have a barrier if its "
                                  "kernel has one with a thread count");
  for (Instruction &instruction : make_early_inc_range(instructions(kernel))) {
    if (isa<ReturnInst>(instruction)) {
      IRBuilder<> builder(&instruction);
      callLibrary(builder, "leave.barriers", builder.getVoidTy(), {});
    } else if (isBarrier(instruction)) {
      auto &call = cast<CallInst>(instruction);
      replaceBarrier(call, [&](IRBuilderBase &builder, Value *vote) {
        Value *threads = isCounted(call) ? call.getArgOperand(1) : builder.getInt32(0);
        Value *waits = builder.getInt1(!nvvmNameOf(call).contains(".arrive."));
        return callLibrary(builder, "arrive", builder.getInt32Ty(),
                           {call.getArgOperand(0), threads, vote, waits});
      });
    }
  }
  IRBuilder<> builder(&*kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  callLibrary(builder, "start.barriers", builder.getVoidTy(), {});
}

} // namespace

void lowerCountedBarriers(Module &module) {
  for (Function &kernel : module)
    if (kernel.getCallingConv() == CallingConv::PTX_Kernel && reaches(kernel, isCounted))
      countInSharedMemory(kernel);

  // Without a count a barrier waits for every thread, so its name makes no difference.
  for (Function &function : module)
    for (Instruction &call : make_early_inc_range(instructions(function)))
      if (nvvmNameOf(call).starts_with("barrier.cta.red.") && !isCounted(call))
        replaceBarrier(cast<CallInst>(call), [](IRBuilderBase &builder, Value *vote) {
          return callLibrary(builder, "count.in.block", builder.getInt32Ty(), {vote});
        });
}

} // namespace xvcc::amd
