#include "ports/nvidia_bits/Instructions.h"

#include <llvm/IR/InlineAsm.h>

using namespace llvm;

std::string xvcc::nvidia::instructionOf(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!call || call->arg_empty() || !call->doesNotAccessMemory() || call->isConvergent() ||
      !(call->getType()->isFloatingPointTy() ||
        call->getArgOperand(0)->getType()->isFloatingPointTy()))
    return "";
  if (const auto *statement = dyn_cast<InlineAsm>(call->getCalledOperand())) {
    auto [opcode, operands] = statement->getAsmString().split(' ');
    return operands == "$0, $1;" || operands == "$0, $1, $2, $3;" ? opcode.str() : "";
  }
  StringRef name = call->getCalledOperand()->getName();
  if (!name.consume_front("llvm.nvvm."))
    return "";
  if (name.consume_back(".f"))
    return name.str() + ".f32";
  return name.consume_back(".d") ? name.str() + ".f64" : name.str();
}
