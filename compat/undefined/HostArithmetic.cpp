// On the host, a shift by the width or more and a conversion that does not fit give what the
// processor gives. Where inlining makes the operand a constant, GCC moves every bit out, or
// saturates. LLVM would take either as proof that the code never runs.
//
// Before:  %y = shl i32 %x, %n
// After:   %y = select (llvm.is.constant(%n) and %n > 31), 0, (shl i32 %x, (and %n, 31))
#include "compat/undefined/Passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace xvcc::undefined {
namespace {

Value *isConstant(IRBuilderBase &builder, Value *value) {
  return builder.CreateIntrinsic(Intrinsic::is_constant, value->getType(), value);
}

Value *definedShift(IRBuilderBase &builder, BinaryOperator &shift) {
  Value *value = shift.getOperand(0), *amount = shift.getOperand(1);
  Constant *most = ConstantInt::get(shift.getType(), shift.getType()->getIntegerBitWidth() - 1);
  Value *movedOut = shift.getOpcode() == Instruction::AShr
                        ? builder.CreateAShr(value, most)
                        : Constant::getNullValue(shift.getType());
  Value *isWide =
      builder.CreateAnd(isConstant(builder, amount), builder.CreateICmpUGT(amount, most));
  return builder.CreateSelect(
      isWide, movedOut,
      builder.CreateBinOp(shift.getOpcode(), value, builder.CreateAnd(amount, most)));
}

Value *definedConversion(IRBuilderBase &builder, CastInst &conversion) {
  Value *real = conversion.getOperand(0);
  Value *saturated = builder.CreateIntrinsic(
      conversion.getType(),
      isa<FPToSIInst>(conversion) ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, real);
  Value *plain = builder.CreateFreeze(builder.Insert(conversion.clone()));
  return builder.CreateSelect(isConstant(builder, real), saturated, plain);
}

} // namespace

void defineShiftsAndConversions(Function &function) {
  if (function.hasOptNone())
    return;
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (!instruction.getType()->isIntegerTy())
      continue;
    IRBuilder<> builder(&instruction);
    Value *defined = nullptr;
    if (isa<FPToSIInst, FPToUIInst>(instruction))
      defined = definedConversion(builder, cast<CastInst>(instruction));
    else if (instruction.isShift() && !isa<Constant>(instruction.getOperand(1)) &&
             isPowerOf2_32(instruction.getType()->getIntegerBitWidth()))
      defined = definedShift(builder, cast<BinaryOperator>(instruction));
    if (defined) {
      instruction.replaceAllUsesWith(defined);
      instruction.eraseFromParent();
    }
  }
}

} // namespace xvcc::undefined
