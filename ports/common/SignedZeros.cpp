// Before:  %y = select i1 %less, float %x, float 0.0
// After:   the same selection, of the operands' bits
#include "ports/common/SignedZeros.h"

#include "flags/passes/Operation.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace xvcc {

void keepSelectedZeros(Function &function, bool always) {
  bool isReproducible = hasReproducibleCode(*function.getParent());
  if (!isReproducible && !always)
    return;
  bool flushes = function.getDenormalMode(APFloat::IEEEsingle()).inputsAreZero();
  for (Instruction &select : make_early_inc_range(instructions(function))) {
    Value *left = nullptr;
    Value *right = nullptr;
    if (!isa<SelectInst>(select))
      continue;
    SelectPatternFlavor flavor = matchSelectPattern(&select, left, right).Flavor;
    bool mayFlush =
        flushes && flavor != SPF_UNKNOWN && !matchOperation(left) && select.getType()->isFloatTy();
    if (isReproducible || mayFlush
            ? flavor != SPF_FMINNUM && flavor != SPF_FMAXNUM
            : flavor != SPF_FMINNUM || !PatternMatch::match(right, PatternMatch::m_PosZeroFP()))
      continue;
    IRBuilder<> builder(&select);
    Type *type = select.getType();
    auto bitsOf = [&](unsigned operand) {
      Type *bits = type->getWithNewType(builder.getIntNTy(type->getScalarSizeInBits()));
      return builder.CreateBitCast(select.getOperand(operand), bits);
    };
    Value *chosen = builder.CreateSelect(select.getOperand(0), bitsOf(1), bitsOf(2));
    select.replaceAllUsesWith(builder.CreateBitCast(chosen, type));
    select.eraseFromParent();
  }
}

} // namespace xvcc
