#include "ports/nvidia_bits/Instructions.h"

#include <llvm/IR/InlineAsm.h>

using namespace llvm;

std::string xvcc::nvidia::instructionOf(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  // clang makes each of the user's own asm statements convergent.
  if (!call || call->arg_empty() || !call->doesNotAccessMemory() || call->isConvergent())
    return "";
  if (const auto *statement = dyn_cast<InlineAsm>(call->getCalledOperand()))
    return statement->getAsmString().split(' ').first.str();
  StringRef name = call->getCalledOperand()->getName();
  if (!name.consume_front("llvm.nvvm."))
    return "";
  if (name.consume_back(".f"))
    return name.str() + ".f32";
  return name.consume_back(".d") ? name.str() + ".f64" : name.str();
}
