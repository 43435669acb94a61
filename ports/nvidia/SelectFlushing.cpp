// LLVM can only flush a whole function, and then flushes bit operations too. So functions stay in
// IEEE mode, and each operation names its instruction.
//
//   fadd float %a, %b        call float @llvm.nvvm.add.rn.ftz.f(float %a, float %b)
//   fcmp olt float %a, %b    call i1 asm "setp.lt.and.ftz.f32 ..."(float %a, float %b)
#include "ports/nvidia/SelectFlushing.h"

#include "flags/passes/Operation.h"
#include "ports/nvidia/InlinePtx.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

Value *createComparison(IRBuilderBase &builder, const Operation &comparison) {
  // In the order of LLVM's predicates; those without a name don't see denormals.
  constexpr StringLiteral names[] = {"", "eq",  "gt",  "ge",  "lt",  "le",  "ne",  "",
                                     "", "equ", "gtu", "geu", "ltu", "leu", "neu", ""};
  StringRef name = names[comparison.predicate];
  if (name.empty())
    return comparison.createPlain(builder);
  // Where ptxas 13.0 folds a branch's condition into a setp, it drops the .ftz. It leaves one alone
  // that has a condition already.
  return createPtx(builder, builder.getInt1Ty(), "setp." + name + ".and.ftz.f32 $0, $1, $2, 1;",
                   "=b,f,f", comparison.operands);
}

Value *createFlushing(IRBuilderBase &builder, const Operation &operation) {
  ArrayRef<Value *> operands = operation.operands;
  auto call = [&](Intrinsic::ID id, ArrayRef<Value *> arguments) {
    return builder.CreateIntrinsic(builder.getFloatTy(), id, arguments);
  };
  switch (operation.opcode) {
  case Opcode::Add:
    return call(Intrinsic::nvvm_add_rn_ftz_f, operands);
  case Opcode::Subtract:
    return call(Intrinsic::nvvm_add_rn_ftz_f, {operands[0], builder.CreateFNeg(operands[1])});
  case Opcode::Multiply:
    return call(Intrinsic::nvvm_mul_rn_ftz_f, operands);
  case Opcode::Divide:
  case Opcode::FastDivide:
    if (match(operands[0], m_FPOne()))
      return call(Intrinsic::nvvm_rcp_rn_ftz_f, operands[1]);
    return call(Intrinsic::nvvm_div_rn_ftz_f, operands);
  case Opcode::MultiplyAdd:
    return call(Intrinsic::nvvm_fma_rn_ftz_f, operands);
  case Opcode::SquareRoot:
    return call(Intrinsic::nvvm_sqrt_rn_ftz_f, operands);
  case Opcode::Minimum:
    return call(Intrinsic::nvvm_fmin_ftz_f, operands);
  case Opcode::Maximum:
    return call(Intrinsic::nvvm_fmax_ftz_f, operands);
  case Opcode::Floor:
    return call(Intrinsic::nvvm_floor_ftz_f, operands);
  case Opcode::Ceiling:
    return call(Intrinsic::nvvm_ceil_ftz_f, operands);
  case Opcode::Compare:
    return createComparison(builder, operation);
  case Opcode::Widen:
    return createPtx(builder, builder.getDoubleTy(), "cvt.ftz.f64.f32 $0, $1;", "=d,f", operands);
  case Opcode::Narrow:
    return call(Intrinsic::nvvm_d2f_rn_ftz, operands);
  case Opcode::Flush:
    // PTX flushes only while it changes a sign, and a change of sign is what follows.
    if (all_of(operation.instruction->users(),
               [](User *user) { return match(user, m_FAbs(m_Value())); }))
      return call(Intrinsic::nvvm_fabs_ftz, operands);
    // A selection would negate a NaN too.
    if (any_of(operation.instruction->users(), IsaPred<SelectInst, PHINode>))
      return call(Intrinsic::nvvm_add_rn_ftz_f,
                  {operands[0], ConstantFP::getNegativeZero(builder.getFloatTy())});
    return builder.CreateFNeg(
        createPtx(builder, builder.getFloatTy(), "neg.ftz.f32 $0, $1;", "=f,f", operands));
  }
  llvm_unreachable("every opcode has a case");
}

bool isPtx(const Value *value) {
  const auto *call = dyn_cast<CallInst>(value);
  return call && call->isInlineAsm();
}

/// Next to inline PTX, LLVM changes a sign with an integer instruction. ptxas gets `neg` and `abs`
/// for free.
void selectSignChange(Value *value) {
  auto *change = dyn_cast<Instruction>(value);
  if (!change || !(change->getType()->isFloatTy() || change->getType()->isDoubleTy()))
    return;
  bool isNegation = isa<UnaryOperator>(change);
  if (!isNegation && !match(change, m_FAbs(m_Value())))
    return;
  Value *operand = change->getOperand(0);
  if (!isPtx(operand) && none_of(change->users(), isPtx))
    return;
  IRBuilder<> builder(change);
  bool isFloat = change->getType()->isFloatTy();
  change->replaceAllUsesWith(
      createPtx(builder, change->getType(),
                Twine(isNegation ? "neg" : "abs") + (isFloat ? ".f32" : ".f64") + " $0, $1;",
                isFloat ? "=f,f" : "=d,d", operand));
  change->eraseFromParent();
  selectSignChange(operand);
}

} // namespace

void selectFlushingInstructions(Function &function) {
  forEachOperation(function, [](const Operation &operation) {
    IRBuilder<> builder(operation.instruction);
    if (operation.flushes())
      operation.replaceWith(createFlushing(builder, operation));
    else if (operation.isTagged())
      operation.replaceWith(operation.createPlain(builder));
  });

  SmallVector<WeakVH> all(make_pointer_range(instructions(function)));
  for (WeakVH &instruction : all)
    if (instruction)
      selectSignChange(instruction);
}

} // namespace xvcc
