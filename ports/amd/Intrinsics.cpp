//   call i32 @llvm.nvvm.read.ptx.sreg.tid.x()    call i32 @llvm.amdgcn.workitem.id.x()
//   call i32 @llvm.nvvm.vote.ballot.sync(...)    call i32 @__xvcc_amd_vote_ballot_sync(...)
//   call void @llvm.nvvm.membar.gl()             fence syncscope("agent") seq_cst
#include "ports/amd/Passes.h"
#include "ports/amd/lanes/Flatten.h"
#include "ports/amd/lanes/Library.h"
#include "ports/amd/lanes/NvvmLockstep.h"
#include "ports/common/Unsupported.h"
#include "ports/common/WarpOperations.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Support/Regex.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

/// The intrinsics that ports/amd/device defines, after "llvm." or "llvm.nvvm.".
constexpr StringLiteral libraryIntrinsics =
    R"(^(read\.ptx\.sreg\.(n?(tid|ctaid)\.[xyz]|laneid|warpsize|n?smid))"
    R"(|activemask|vote\.(all|any|uni|ballot)\.sync)"
    R"(|match\.any\.sync\.i(32|64)|redux\.sync\.(add|u?min|u?max|and|or|xor))"
    R"(|isspacep\.(global|shared|shared\.cluster|local))"
    R"(|nanosleep|trap|debugtrap)$)";

/// All lanes agree if those that match are all that take part.
Value *createMatchAll(IRBuilderBase &builder, CallInst &call) {
  Value *mask = call.getArgOperand(0);
  Value *value = call.getArgOperand(1);
  Type *word = builder.getInt32Ty();
  Value *matching =
      callLibrary(builder, value->getType() == word ? "match.any.sync.i32" : "match.any.sync.i64",
                  word, {mask, value});
  Value *present = callLibrary(builder, "vote.ballot.sync", word, {mask, builder.getTrue()});
  Value *agree = builder.CreateICmpEQ(matching, present);
  Value *result =
      builder.CreateInsertValue(PoisonValue::get(call.getType()),
                                builder.CreateSelect(agree, present, builder.getInt32(0)), 0);
  return builder.CreateInsertValue(result, agree, 1);
}

void createFence(IRBuilderBase &builder, AtomicOrdering ordering, StringRef scope) {
  builder.CreateFence(ordering, builder.getContext().getOrInsertSyncScopeID(scope));
}

void createBarrier(IRBuilderBase &builder, Intrinsic::ID barrier, StringRef scope) {
  createFence(builder, AtomicOrdering::Release, scope);
  builder.CreateIntrinsic(barrier, {});
  createFence(builder, AtomicOrdering::Acquire, scope);
}

/// Emits the form of `call` before it, if there is one.
bool lowerIntrinsic(CallInst &call) {
  IRBuilder<> builder(&call);
  switch (call.getIntrinsicID()) {
  case Intrinsic::nvvm_barrier_cta_sync_aligned_all:
  case Intrinsic::nvvm_barrier_cta_sync_all:
    createBarrier(builder, Intrinsic::amdgcn_s_barrier, "workgroup");
    return true;
  case Intrinsic::nvvm_bar_warp_sync:
    createBarrier(builder, Intrinsic::amdgcn_wave_barrier, "wavefront");
    return true;
  case Intrinsic::nvvm_membar_cta:
    createFence(builder, AtomicOrdering::SequentiallyConsistent, "workgroup");
    return true;
  case Intrinsic::nvvm_membar_gl:
    createFence(builder, AtomicOrdering::SequentiallyConsistent, "agent");
    return true;
  case Intrinsic::nvvm_membar_sys:
    createFence(builder, AtomicOrdering::SequentiallyConsistent, "");
    return true;
  default:
    return false;
  }
}

void lowerScope(Instruction &instruction) {
  std::optional<SyncScope::ID> id = getAtomicSyncScopeID(&instruction);
  LLVMContext &context = instruction.getContext();
  StringRef scope = id ? context.getSyncScopeName(*id).value_or("") : "";
  if (scope == "block" || scope == "cluster" || scope == "device")
    setAtomicSyncScopeID(&instruction,
                         context.getOrInsertSyncScopeID(scope == "block" ? "workgroup" : "agent"));
}

SmallVector<WeakVH> callsOfIntrinsics(Module &module) {
  SmallVector<WeakVH> calls;
  for (Function &function : module)
    if (function.isIntrinsic())
      append_range(calls, function.users());
  return calls;
}

} // namespace

// A lane can end only by leaving its kernel: s_endpgm would end its whole wave.
void lowerExits(Module &module) {
  auto isExit = [](const Instruction &instruction) { return nvvmNameOf(instruction) == "exit"; };
  for (Function &kernel : module) {
    if (kernel.getCallingConv() != CallingConv::PTX_Kernel || !reaches(kernel, isExit))
      continue;
    flatten(kernel, isExit);
    for (BasicBlock &block : kernel)
      if (auto exit = find_if(block, isExit); exit != block.end()) {
        changeToUnreachable(&*exit);
        block.getTerminator()->eraseFromParent();
        ReturnInst::Create(block.getContext(), &block);
      }
  }
}

void callLibraryForIntrinsics(Module &module, const Target &target) {
  Regex isInLibrary(libraryIntrinsics);
  for (Value *user : callsOfIntrinsics(module)) {
    auto *call = cast<CallInst>(user);
    StringRef name = call->getCalledFunction()->getName().drop_front(strlen("llvm."));
    if (!name.consume_front("nvvm.") && !name.ends_with("trap"))
      continue;
    IRBuilder<> builder(call);
    // It costs no instruction, and keeps each access on its side of the operation.
    if (isWarpOperation(*call->getCalledFunction()))
      createFence(builder, AtomicOrdering::AcquireRelease, "wavefront");
    if (name.starts_with("match.all.sync."))
      call->replaceAllUsesWith(createMatchAll(builder, *call));
    else if (StringRef mode = name; mode.consume_front("shfl.sync.") && mode.consume_back(".i32"))
      call->replaceAllUsesWith(createShuffle(builder, *call, mode, target));
    else if (isInLibrary.match(name))
      call->replaceAllUsesWith(
          callLibrary(builder, name, call->getType(), SmallVector<Value *>(call->args())));
    else
      continue;
    call->eraseFromParent();
  }
}

void lowerSynchronization(Module &module) {
  for (Value *user : callsOfIntrinsics(module)) {
    auto *call = cast_if_present<CallInst>(user);
    StringRef name = call ? call->getCalledFunction()->getName() : "";
    if (!name.consume_front("llvm.nvvm."))
      continue;
    if (lowerIntrinsic(*call))
      call->eraseFromParent();
    else
      reportUnsupported(*call, "'" + name + "' has no translation for AMD GPUs");
  }
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      lowerScope(instruction);
      if (auto *call = dyn_cast<CallInst>(&instruction); call && call->isInlineAsm())
        reportUnsupported(*call, "inline assembly has no translation for AMD GPUs");
    }
  }
}

} // namespace xvcc::amd
