// LLVM 22 joins two minima or maxima into one instruction, and then forgets to quiet their
// operands. The hardware does not ignore a signalling NaN, as fminf must.
//
// Before:  %m = call float @llvm.maximumnum.f32(float %loaded, float %sum)
// After:   %quiet = call float @llvm.canonicalize.f32(float %loaded)
//          %m = call float @llvm.maximumnum.f32(float %quiet, float %sum)
#include "ports/amd/Passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

bool isExtreme(const Value *value) {
  const auto *call = dyn_cast<IntrinsicInst>(value);
  return call &&
         is_contained({Intrinsic::minimumnum, Intrinsic::maximumnum}, call->getIntrinsicID());
}

bool isComputed(const Value *value) {
  return isa<Constant, BinaryOperator, FPTruncInst, FPExtInst, SIToFPInst, UIToFPInst>(value) ||
         isExtreme(value);
}

} // namespace

void quietOperandsOfExtremes(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    if (!isExtreme(&instruction) ||
        (none_of(instruction.users(), isExtreme) && none_of(instruction.operands(), isExtreme)))
      continue;
    for (Use &operand : cast<CallInst>(instruction).args()) {
      auto *phi = dyn_cast<PHINode>(operand);
      if (!(phi ? all_of(phi->incoming_values(), isComputed) : isComputed(operand)))
        operand = IRBuilder<>(&instruction).CreateUnaryIntrinsic(Intrinsic::canonicalize, operand);
    }
  }
}

} // namespace xvcc::amd
