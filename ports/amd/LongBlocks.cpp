// The instruction schedulers take time in the square of the accesses between two boundaries.
//
//   1,000 stores    becomes    128 stores; sched_barrier(0); 128 stores; ...
#include "ports/amd/Passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>

using namespace llvm;

namespace xvcc::amd {

void divideLongBlocks(Function &function) {
  // A wave can wait for only 64 accesses at a time, so longer stretches would gain little.
  constexpr unsigned accessesInStretch = 128;
  for (BasicBlock &block : function) {
    unsigned accesses = 0;
    for (Instruction &instruction : block)
      if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction) &&
          ++accesses % accessesInStretch == 0) {
        IRBuilder<> builder(&instruction);
        builder.CreateIntrinsic(Intrinsic::amdgcn_sched_barrier, {builder.getInt32(0)});
      }
  }
}

PassGate hurryWithHugeFunctions(Module &module) {
  constexpr unsigned hugeFunction = 30000;
  return {module,
          {"machine-scheduler", "postmisched", "gvn", "slsr", "nary-reassociate", "sink"},
          [](const Function &function) { return function.getInstructionCount() > hugeFunction; }};
}

} // namespace xvcc::amd
