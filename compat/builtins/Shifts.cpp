// Before:  %y = shl i32 %x, %n
// After:   %shifted = shl i32 %x, %n
//          %fits = icmp ult i32 %n, 32
//          %y = select i1 %fits, i32 %shifted, i32 0
#include "compat/builtins/Shifts.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace xvcc {
namespace {

void clamp(Instruction &shift) {
  Value *amount = shift.getOperand(1);
  Type *type = shift.getType();
  Constant *most = ConstantInt::get(type, type->getScalarSizeInBits() - 1);
  IRBuilder<> builder(&shift);
  if (shift.getOpcode() == Instruction::AShr) {
    shift.setOperand(1, builder.CreateBinaryIntrinsic(Intrinsic::umin, amount, most));
    return;
  }
  shift.replaceAllUsesWith(builder.CreateSelect(builder.CreateICmpULE(amount, most),
                                                builder.Insert(shift.clone()),
                                                Constant::getNullValue(type)));
  shift.eraseFromParent();
}

} // namespace

void clampShifts(Module &module) {
  for (Function &function : module)
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (instruction.isShift() && !isa<Constant>(instruction.getOperand(1)))
        clamp(instruction);
}

} // namespace xvcc
