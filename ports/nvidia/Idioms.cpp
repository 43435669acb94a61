//   (zext %high << 16) | zext %low        mov.b32 {low, high}, which ptxas joins with conversions
//   ashr %x, umin(%n, 31)                 shr.s32, which clamps by itself
//   %n < 32 ? lshr %x, %n : 0             shr.u32, likewise
#include "ports/nvidia/Idioms.h"

#include "ports/nvidia/InlinePtx.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

Value *idiomFor(Instruction &word) {
  IRBuilder<> builder(&word);
  Value *x = nullptr, *y = nullptr;
  if (match(&word, m_c_Or(m_ZExt(m_Value(x)), m_Shl(m_ZExt(m_Value(y)), m_SpecificInt(16)))) &&
      x->getType()->isIntegerTy(16) && y->getType()->isIntegerTy(16) && !isa<LoadInst>(x))
    return createPtx(builder, word.getType(), "mov.b32 $0, {$1, $2};", "=r,h,h", {x, y});
  if (match(&word, m_AShr(m_Value(x), m_UMin(m_Value(y), m_SpecificInt(31)))))
    return createPtx(builder, word.getType(), "shr.s32 $0, $1, $2;", "=r,r,r", {x, y});
  Value *shift = nullptr;
  if (match(&word, m_Select(m_SpecificICmp(CmpInst::ICMP_ULT, m_Value(y), m_SpecificInt(32)),
                            m_Value(shift), m_Zero())) &&
      match(shift, m_LogicalShift(m_Value(x), m_Specific(y))))
    return createPtx(builder, word.getType(),
                     Twine(isa<LShrOperator>(shift) ? "shr.u32" : "shl.b32") + " $0, $1, $2;",
                     "=r,r,r", {x, y});
  return nullptr;
}

} // namespace

void selectIdioms(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (Value *idiom = instruction.getType()->isIntegerTy(32) ? idiomFor(instruction) : nullptr) {
      instruction.replaceAllUsesWith(idiom);
      instruction.eraseFromParent();
    }
  }
}

} // namespace xvcc
