// Moves the sign of a product's factor to the sum that takes the product, as nvcc does. LLVM would
// do that too, but it makes a new product beside the sum, and a product's place decides what fuses.
//
//   %n = fneg float %a
//   %p = fmul float %n, %b                %p = fmul float %a, %b
//   ...                                   ...
//   %s = fadd float %p, %c                %s = fsub float %c, %p
#include "flags/passes/Passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

/// If `term` is -(a·b) or -a·b, and has no other use, returns a·b in the place of that product.
Value *takeSignOf(Value *term) {
  Value *product = nullptr;
  if (match(term, m_OneUse(m_FNeg(
                      m_OneUse(m_CombineAnd(m_FMul(m_Value(), m_Value()), m_Value(product)))))))
    return product;
  if (!match(term, m_OneUse(m_FMul(m_Value(), m_Value()))))
    return nullptr;
  for (Use &factor : cast<Instruction>(term)->operands()) {
    if (auto *negation = dyn_cast<UnaryOperator>(factor)) {
      factor.set(negation->getOperand(0));
      return term;
    }
  }
  return nullptr;
}

} // namespace

void moveSignsToSums(Function &function) {
  for (Instruction &sum : make_early_inc_range(instructions(function))) {
    bool adds = sum.getOpcode() == Instruction::FAdd;
    if (!adds && sum.getOpcode() != Instruction::FSub)
      continue;
    Value *product = adds ? takeSignOf(sum.getOperand(0)) : nullptr;
    Value *other = sum.getOperand(product ? 1 : 0);
    if (!product)
      product = takeSignOf(sum.getOperand(1));
    if (!product)
      continue;
    IRBuilder<> builder(&sum);
    Value *flipped = adds ? builder.CreateFSubFMF(other, product, &sum)
                          : builder.CreateFAddFMF(other, product, &sum);
    if (auto *instruction = dyn_cast<Instruction>(flipped))
      instruction->copyMetadata(sum);
    sum.replaceAllUsesWith(flipped);
    sum.eraseFromParent();
  }
}

} // namespace xvcc
