// LLVM narrows a float quotient or root of halves to a half one, and gives that to an instruction
// that is only within 0.51 ulp. In float, the second rounding is harmless.
//
//   fdiv half 1.0, %x    fptrunc (fdiv float 1.0, (fpext half %x to float)) to half
#include "ports/amd/Passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace xvcc::amd {

void widenInexactHalfOperations(Module &module) {
  for (Function &function : module)
    for (Instruction &operation : make_early_inc_range(instructions(function))) {
      auto *call = dyn_cast<IntrinsicInst>(&operation);
      bool isRoot = call && call->getIntrinsicID() == Intrinsic::sqrt;
      Type *type = operation.getType();
      if (!type->getScalarType()->isHalfTy() ||
          !(isRoot || operation.getOpcode() == Instruction::FDiv))
        continue;
      IRBuilder<> builder(&operation);
      Type *wide = type->getWithNewType(builder.getFloatTy());
      auto widened = [&](unsigned index) {
        return builder.CreateFPExt(operation.getOperand(index), wide);
      };
      Value *first = widened(0);
      Value *result = isRoot ? builder.CreateUnaryIntrinsic(Intrinsic::sqrt, first)
                             : builder.CreateFDiv(first, widened(1));
      operation.replaceAllUsesWith(builder.CreateFPTrunc(hideFromBackEnd(builder, result), type));
      operation.eraseFromParent();
    }
}

} // namespace xvcc::amd
