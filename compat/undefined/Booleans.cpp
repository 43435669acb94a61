// Programs read masks of 0 and 255 through `bool *`. clang reads only the lowest bit, and promises
// that the others are clear.
//
// Before:  %byte = load i8, ptr %p, !range !{i8 0, i8 2}
//          %flag = trunc i8 %byte to i1
// After:   %byte = load i8, ptr %p
//          %flag = icmp ne i8 %byte, 0
#include "compat/undefined/Passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace xvcc::undefined {
namespace {

/// Assigning one bool to another copies the byte as it is, as nvcc does.
void copyWholeByte(TruncInst &flag, LoadInst &byte) {
  for (User *user : flag.users())
    if (isa<ZExtInst>(user) && user->getType() == byte.getType())
      user->replaceUsesWithIf(&byte, [](Use &use) { return isa<StoreInst>(use.getUser()); });
}

} // namespace

void readNonzeroBytesAsTrue(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    auto *flag = dyn_cast<TruncInst>(&instruction);
    auto *byte = flag ? dyn_cast<LoadInst>(flag->getOperand(0)) : nullptr;
    if (!byte || !flag->getType()->isIntegerTy(1) || !byte->getType()->isIntegerTy(8))
      continue;
    byte->setMetadata(LLVMContext::MD_range, nullptr);
    byte->setMetadata(LLVMContext::MD_noundef, nullptr);
    copyWholeByte(*flag, *byte);
    flag->replaceAllUsesWith(IRBuilder<>(flag).CreateIsNotNull(byte));
    flag->eraseFromParent();
  }
}

} // namespace xvcc::undefined
