// ptxas scales the operand of an approximate instruction, and guards a square root or a reciprocal
// with a call. For x = d·d + 0.01, with the same bits:
//
//   rsqrt.approx.f32 x          rsqrt.approx.ftz.f32 x
//   sqrt.rn.f32 x               the estimate and one Newton step, without a branch
#include "ports/nvidia/OrdinaryOperands.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>

#include <cmath>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

/// Within this factor of 1, no residual of a Newton step is denormal.
constexpr float moderate = 0x1p64F;

struct FlushingForm {
  Intrinsic::ID keeping;
  Intrinsic::ID flushing;
  /// They agree from here on.
  float lowest;
};

constexpr FlushingForm flushingForms[] = {
    {Intrinsic::nvvm_rsqrt_approx_f, Intrinsic::nvvm_rsqrt_approx_ftz_f, 0x1p-126F},
    {Intrinsic::nvvm_sqrt_approx_f, Intrinsic::nvvm_sqrt_approx_ftz_f, 0x1p-126F},
    {Intrinsic::nvvm_lg2_approx_f, Intrinsic::nvvm_lg2_approx_ftz_f, 0x1p-126F},
    {Intrinsic::nvvm_ex2_approx, Intrinsic::nvvm_ex2_approx_ftz, -125},
};

/// A NaN passes through all of the short forms.
bool isWithin(const ConstantFPRange &range, float lowest, float highest) {
  return ConstantFPRange::getMayBeNaN(APFloat(lowest), APFloat(highest)).contains(range);
}

Value *createSquareRoot(IRBuilderBase &builder, Value *x, bool mayBeInfinite) {
  Type *type = x->getType();
  Value *estimate = builder.CreateIntrinsic(type, Intrinsic::nvvm_rsqrt_approx_ftz_f, x);
  Value *root = builder.CreateFMul(x, estimate);
  Value *residual = builder.CreateFMA(builder.CreateFNeg(root), root, x);
  root =
      builder.CreateFMA(residual, builder.CreateFMul(estimate, ConstantFP::get(type, 0.5)), root);
  if (!mayBeInfinite)
    return root;
  return builder.CreateSelect(builder.CreateFCmpOEQ(x, ConstantFP::getInfinity(type)), x, root);
}

Value *createReciprocal(IRBuilderBase &builder, Value *x) {
  Type *type = x->getType();
  Value *estimate = builder.CreateIntrinsic(type, Intrinsic::nvvm_rcp_approx_ftz_f, x);
  Value *residual = builder.CreateFMA(builder.CreateFNeg(x), estimate, ConstantFP::get(type, 1));
  return builder.CreateFMA(estimate, residual, estimate);
}

/// Inserts a shorter form of `instruction` before it, if there is one.
Value *shorten(Instruction &instruction, const Ranges &ranges) {
  IRBuilder<> builder(&instruction);
  if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
    for (const FlushingForm &form : flushingForms)
      if (call->getIntrinsicID() == form.keeping &&
          isWithin(ranges.of(call->getArgOperand(0), *call), form.lowest, INFINITY))
        return builder.CreateIntrinsic(call->getType(), form.flushing, call->getArgOperand(0));

  std::optional<Operation> operation = matchOperation(&instruction);
  if (!operation || isa<Constant>(operation->operands.back()))
    return nullptr;
  Value *x = operation->operands.back();
  if (operation->opcode == Opcode::SquareRoot) {
    ConstantFPRange range = ranges.of(x, instruction);
    if (isWithin(range, 1 / moderate, INFINITY))
      return createSquareRoot(builder, x, range.getUpper().isInfinity());
  }
  if (operation->opcode == Opcode::Divide && match(operation->operands[0], m_FPOne()) &&
      isWithin(ranges.of(x, instruction).abs(), 1 / moderate, moderate))
    return createReciprocal(builder, x);
  return nullptr;
}

} // namespace

void selectForOrdinaryOperands(Function &function, const Ranges &ranges) {
  SmallVector<std::pair<Instruction *, Value *>> replacements;
  for (Instruction &instruction : instructions(function))
    if (Value *shorter =
            instruction.getType()->isFloatTy() ? shorten(instruction, ranges) : nullptr)
      replacements.emplace_back(&instruction, shorter);
  for (auto [instruction, shorter] : replacements) {
    instruction->replaceAllUsesWith(shorter);
    instruction->eraseFromParent();
  }
}

} // namespace xvcc
