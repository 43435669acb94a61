// On NVIDIA's GPUs nothing runs after a kernel has failed. HIP would run what is queued, so each
// kernel looks first. A short kernel would feel that, so it leaves the check to a copy of itself,
// which the runtime launches only once it has loaded code that can fail.
//
//   define amdgpu_kernel void @k() {    define amdgpu_kernel void @k.stoppable() {
//     ...                                 if (load @__xvcc_amd_stop_v1) ret void
#include "ports/amd/Passes.h"
#include "ports/amd/Services.h"
#include "ports/amd/lanes/Library.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Support/AMDGPUAddrSpace.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

bool canFail(const Module &module) { return module.getNamedGlobal(XVCC_AMD_STOP_LIST_SYMBOL); }

GlobalVariable &stopWordOf(Module &module) {
  if (GlobalVariable *word = module.getNamedGlobal(XVCC_AMD_STOP_SYMBOL))
    return *word;
  Type *type = Type::getInt32Ty(module.getContext());
  auto *word = new GlobalVariable(module, type, false, GlobalValue::WeakAnyLinkage,
                                  ConstantInt::get(type, 0), XVCC_AMD_STOP_SYMBOL, nullptr,
                                  GlobalValue::NotThreadLocal, AMDGPUAS::GLOBAL_ADDRESS);
  word->setVisibility(GlobalValue::ProtectedVisibility);
  return *word;
}

/// A copy of a longer one would cost more compile time than the check is worth.
bool isShort(const Function &kernel) {
  constexpr unsigned mostInstructions = 300;
  return kernel.getInstructionCount() <= mostInstructions &&
         none_of(instructions(kernel), [](const Instruction &instruction) {
           const auto *call = dyn_cast<CallInst>(&instruction);
           return call && !isa<IntrinsicInst>(call) && !call->isInlineAsm();
         });
}

Function &createStoppableCopy(Function &kernel) {
  ValueToValueMapTy map;
  Function *copy = CloneFunction(&kernel, map);
  copy->setName(kernel.getName() + XVCC_AMD_STOPPABLE_SUFFIX);
  return *copy;
}

void returnIfStopped(Function &kernel) {
  BasicBlock &entry = kernel.getEntryBlock();
  gatherLocals(kernel);
  BasicBlock *body = entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca());
  BasicBlock *stop = BasicBlock::Create(kernel.getContext(), "", &kernel);
  ReturnInst::Create(kernel.getContext(), stop);
  entry.getTerminator()->eraseFromParent();
  IRBuilder<> builder(&entry);
  Value *word = builder.CreateLoad(builder.getInt32Ty(), &stopWordOf(*kernel.getParent()));
  builder.CreateCondBr(builder.CreateIsNull(word), body, stop,
                       MDBuilder(kernel.getContext()).createLikelyBranchWeights());
  kernel.removeFnAttr(Attribute::Memory);
}

} // namespace

bool addTransferKernel(Module &module) {
  if (!canFail(module))
    return false;
  IRBuilder<> builder(module.getContext());
  Type *bytes = ArrayType::get(builder.getInt8Ty(), sizeof(Transfer));
  Function *kernel =
      Function::Create(FunctionType::get(builder.getVoidTy(), {builder.getPtrTy()}, false),
                       GlobalValue::ExternalLinkage, XVCC_AMD_TRANSFER_SYMBOL, module);
  kernel->setCallingConv(CallingConv::PTX_Kernel);
  kernel->addParamAttrs(0, AttrBuilder(module.getContext())
                               .addByValAttr(bytes)
                               .addAttribute(Attribute::ReadOnly)
                               .addAlignmentAttr(alignof(Transfer)));
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", kernel));
  callLibrary(builder, "transfer", builder.getVoidTy(), {kernel->getArg(0)});
  builder.CreateRetVoid();
  return true;
}

void stopAfterFailure(Module &module) {
  auto kernels = to_vector(make_filter_range(make_pointer_range(module), [](Function *function) {
    return function->getCallingConv() == CallingConv::AMDGPU_KERNEL;
  }));
  for (Function *kernel : kernels)
    returnIfStopped(!canFail(module) && isShort(*kernel) ? createStoppableCopy(*kernel) : *kernel);
}

} // namespace xvcc::amd
