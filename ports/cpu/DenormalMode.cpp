#include "ports/cpu/DenormalMode.h"

#include "flags/passes/Operation.h"
#include "ports/common/Flushing.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

/// What the mode would flush although `ftz` doesn't reach it. A bfloat is computed as a float.
bool isBeyondFtz(const Instruction &instruction) {
  if (const auto *update = dyn_cast<AtomicRMWInst>(&instruction))
    return update->isFloatingPointOperation();
  auto isBFloat = [](const Value *value) {
    return value->getType()->getScalarType()->isBFloatTy();
  };
  return isBFloat(&instruction) || any_of(instruction.operands(), isBFloat);
}

/// A double is a whole multiple of two to this power, unless it is infinite or NaN.
int lowestBitOf(Value *value, unsigned depth = 0) {
  constexpr int ofAnyDouble = -1074;
  constexpr int ofAnyFloat = -149;
  constexpr unsigned maxDepth = 6;
  if (const auto *constant = dyn_cast<ConstantFP>(value))
    return constant->getValue().isFiniteNonZero() ? ilogb(constant->getValue()) - 52 : 0;
  if (isa<SIToFPInst, UIToFPInst>(value))
    return 0;
  std::optional<xvcc::Operation> operation = matchOperation(value);
  if (!operation || depth == maxDepth)
    return ofAnyDouble;
  auto operand = [&](unsigned index) { return lowestBitOf(operation->operands[index], depth + 1); };
  switch (operation->opcode) {
  case Opcode::Widen:
    return ofAnyFloat;
  case Opcode::Add:
  case Opcode::Subtract:
    return std::min(operand(0), operand(1));
  case Opcode::Multiply:
    return operand(0) + operand(1);
  case Opcode::MultiplyAdd:
    return std::min(operand(0) + operand(1), operand(2));
  default:
    return ofAnyDouble;
  }
}

/// Such as `x * 0.1` for a float, or the end of the reduction of a large angle.
bool meetsNoDenormalDouble(const xvcc::Operation &operation) {
  constexpr int ofSmallestNormal = -1022;
  auto isClear = [](Value *value) {
    return !value->getType()->isDoubleTy() || lowestBitOf(value) >= ofSmallestNormal;
  };
  return isClear(operation.instruction) && all_of(operation.operands, isClear);
}

// x86 has one mode for floats and doubles.
bool toleratesFlushMode(Function *function) {
  bool hasFloats = false;
  bool needsDenormalDoubles = false;
  forEachOperation(*function, [&](const xvcc::Operation &operation) {
    hasFloats |= operation.involvesFloat();
    needsDenormalDoubles |= !operation.involvesFloat() && !meetsNoDenormalDouble(operation);
  });
  return !needsDenormalDoubles && (!hasFloats || flushesEverywhere(*function)) &&
         none_of(instructions(*function), isBeyondFtz);
}

/// x86 makes a minimum of `x > 1 ? 1 : x`, which the mode would flush. A result of arithmetic is
/// flushed already.
void keepSelections(Function &function) {
  forEachOperation(function, [](const xvcc::Operation &operation) {
    if (operation.opcode != Opcode::Compare || operation.isTagged() || !operation.involvesFloat())
      return;
    for (Use &operand : operation.instruction->operands())
      if (!isa<Constant>(operand) && !matchOperation(operand))
        operand =
            IRBuilder<>(operation.instruction).CreateArithmeticFence(operand, operand->getType());
  });
}

} // namespace

void lowerFlushing(Module &module, MutableArrayRef<Kernel> kernels) {
  SmallPtrSet<Function *, 8> inFlushMode;
  for (Kernel &kernel : kernels)
    if (flushesEverywhere(*kernel.runThread) &&
        all_of(reachableFrom(*kernel.runThread), toleratesFlushMode)) {
      kernel.flags |= FlushesDenormals;
      inFlushMode.insert(kernel.runThread);
    }
  for (Function &function : make_early_inc_range(module))
    if (inFlushMode.contains(&function)) {
      // Beside a NaN, x86 only selects the other operand, which the mode doesn't reach.
      flushMinimaAndMaxima(function);
      keepSelections(function);
      assumeFlushMode(function);
    } else {
      expandFlushing(function);
    }
}

} // namespace xvcc::cpu
