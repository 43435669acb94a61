#include "flags/passes/NvccView.h"

#include "flags/passes/PortInstructions.h"
#include "flags/passes/Probes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

bool isRoundedAsIeee(const Operation &operation, Setting precision) {
  return !operation.involvesFloat() || operation.policy.has(precision);
}

bool callsPort(const Instruction &instruction, ArrayRef<StringRef> names) {
  std::optional<PortInstruction> called = matchPortInstruction(instruction);
  return called && is_contained(names, called->name);
}

} // namespace

bool fusesAsNvcc(const Operation &operation) {
  return operation.policy.has(Setting::Fmad) && !operation.policy.has(Setting::Reproducible);
}

bool isAbsentInNvcc(Instruction &instruction) {
  std::optional<Operation> operation = matchOperation(&instruction);
  return operation ? operation->opcode == Opcode::Flush
                   : isOpaqueMarker(instruction) || onlyObserves(instruction) ||
                         isa<FreezeInst>(instruction);
}

bool isOperatorToNvcc(Instruction &instruction) {
  if (isAbsentInNvcc(instruction) || callsPort(instruction, {"approximateTanh"}) ||
      match(&instruction, m_CopySign(m_Value(), m_Value())))
    return true;
  if (std::optional<Operation> operation = matchOperation(&instruction)) {
    using enum Opcode;
    if (operation->opcode == Divide)
      return isRoundedAsIeee(*operation, Setting::PrecDiv) ||
             match(operation->operands[0], m_FPOne());
    return is_contained({Add, Subtract, Multiply, Compare, Widen, Narrow}, operation->opcode);
  }
  auto isReal = [](const Value *value) { return value->getType()->isFloatingPointTy(); };
  if (auto *call = dyn_cast<CallBase>(&instruction);
      call && (isReal(call) || any_of(call->args(), isReal)))
    return false;
  return !instruction.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&instruction);
}

bool nvccSpeculates(Instruction &instruction) {
  if (isAbsentInNvcc(instruction))
    return true;
  std::optional<Operation> operation = matchOperation(&instruction);
  bool isCostly = operation
                      ? operation->opcode == Opcode::Divide
                      : isa<CallBase>(instruction) && instruction.getType()->isFloatingPointTy();
  return !isCostly && isOperatorToNvcc(instruction);
}

bool endsBlockInPtxas(Instruction &instruction) {
  if (callsPort(instruction, {"divide", "reciprocal", "squareRoot"}))
    return true;
  std::optional<Operation> operation = matchOperation(&instruction);
  if (operation && operation->opcode == Opcode::SquareRoot)
    return isRoundedAsIeee(*operation, Setting::PrecSqrt);
  if (!operation || operation->opcode != Opcode::Divide)
    return false;
  auto *divisor = dyn_cast<ConstantFP>(operation->operands[1]);
  return isRoundedAsIeee(*operation, Setting::PrecDiv) &&
         !(divisor && divisor->getValue().getExactInverse(nullptr));
}

} // namespace xvcc
