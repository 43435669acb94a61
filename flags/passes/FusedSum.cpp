#include "flags/passes/FusedSum.h"

#include "flags/passes/MathSeam.h"

#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace xvcc {
namespace {

void fuseSum(const FusedSum &choice, const Decisions &decisions) {
  Operation sum = *matchOperation(choice.sum);
  Operation product = *matchOperation(choice.product);
  IRBuilder<> builder(sum.instruction);
  Value *left = product.operands[0];
  Value *right = product.operands[1];
  Value *addend = sum.operands[1 - choice.position];
  bool subtracts = sum.opcode == Opcode::Subtract;
  if (choice.isNegated != (subtracts && choice.position == 1))
    left = builder.CreateFNeg(left);
  if (subtracts && choice.position == 0)
    addend = builder.CreateFNeg(addend);

  bool truncates = sum.involvesFloat() && (sum.policy.truncates() || product.policy.truncates());
  decisions.report(Decision::Fused, Setting::Fmad,
                   truncates ? sum.policy.withTruncation() : sum.policy, *sum.instruction,
                   describe(sum.opcode));
  Policy policy = sum.policy.with(Setting::Fmad, false);
  if (truncates) {
    Value *truncated = callMathSeam(builder, "__fmul_rz", policy, {left, right});
    sum.replaceWith(Operation{Opcode::Add, policy, {truncated, addend}}.create(builder));
  } else {
    sum.replaceWith(Operation{Opcode::MultiplyAdd, policy, {left, right, addend}}.create(builder));
  }
}

} // namespace

void fuseSums(ArrayRef<FusedSum> sums, const Decisions &decisions) {
  SmallVector<WeakTrackingVH> unused;
  for (const FusedSum &choice : sums) {
    unused.emplace_back(choice.sum->getOperand(choice.position));
    fuseSum(choice, decisions);
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
}

} // namespace xvcc
