// Any function may ask whether a pointer is to a grid constant, but only the kernel knows where
// those are. So a kernel that may lead to the question starts by noting that in shared memory.
// Each thread stores the same two addresses, and needs no barrier.
#include "ports/common/GridConstants.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/NVPTXAddrSpace.h>

using namespace llvm;

namespace xvcc {
namespace {

SmallVector<Function *> kernelsThatMayCall(Function &test) {
  SmallSetVector<Function *, 8> callers;
  callers.insert(&test);
  for (size_t next = 0; next < callers.size(); ++next) {
    Function *callee = callers[next];
    if (callee->getCallingConv() != CallingConv::PTX_Kernel && callee->hasAddressTaken())
      callers.insert_range(make_pointer_range(*test.getParent()));
    for (User *user : callee->users())
      if (auto *call = dyn_cast<CallInst>(user))
        callers.insert(call->getFunction());
  }
  return filter_to_vector(callers, [](const Function *caller) {
    return caller->getCallingConv() == CallingConv::PTX_Kernel && !caller->isDeclaration();
  });
}

} // namespace

void defineGridConstantTest(Module &module) {
  Function *test = module.getFunction(gridConstantTest);
  if (!test)
    return;
  IRBuilder<> builder(module.getContext());
  PointerType *pointer = builder.getPtrTy();
  auto makeSlot = [&](const char *name) {
    return ConstantExpr::getAddrSpaceCast(
        new GlobalVariable(module, pointer, false, GlobalValue::InternalLinkage,
                           UndefValue::get(pointer), name, nullptr, GlobalValue::NotThreadLocal,
                           NVPTXAS::ADDRESS_SPACE_SHARED),
        pointer);
  };
  Constant *beginSlot = makeSlot("grid_constants.begin");
  Constant *endSlot = makeSlot("grid_constants.end");

  for (Function *kernel : kernelsThatMayCall(*test)) {
    kernel->removeFnAttr(Attribute::Memory);
    builder.SetInsertPointPastAllocas(kernel);
    Value *begin = ConstantPointerNull::get(pointer);
    Value *end = begin;
    for (Argument &parameter : make_filter_range(kernel->args(), isGridConstant)) {
      begin = isa<Argument>(begin) ? begin : &parameter;
      parameter.removeAttr(Attribute::Captures);
      end = builder.CreateConstGEP1_32(parameter.getParamByValType(), &parameter, 1);
    }
    builder.CreateStore(begin, beginSlot);
    builder.CreateStore(end, endSlot);
  }

  test->setName("is_grid_constant");
  test->setLinkage(GlobalValue::InternalLinkage);
  test->addFnAttr(Attribute::AlwaysInline);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", test));
  builder.SetCurrentDebugLocation({});
  Value *isPastBegin =
      builder.CreateICmpUGE(test->getArg(0), builder.CreateLoad(pointer, beginSlot));
  Value *isBeforeEnd = builder.CreateICmpULT(test->getArg(0), builder.CreateLoad(pointer, endSlot));
  builder.CreateRet(builder.CreateAnd(isPastBegin, isBeforeEnd));
}

} // namespace xvcc
