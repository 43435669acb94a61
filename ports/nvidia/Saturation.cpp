//   __saturatef(a + b)                 add.rn.ftz.sat.f32 a, b
//   fminf(fmaxf(a * b, 0), 1)          mul.rn.ftz.sat.f32 a, b
//
// Without ftz, ptxas finds these itself.
#include "ports/nvidia/Saturation.h"

#include "flags/passes/Operation.h"
#include "ports/nvidia/InlinePtx.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

/// The other operand of a flushing minimum or maximum with `limit`.
Value *matchLimit(Value *value, Opcode opcode, double limit) {
  std::optional<Operation> operation = matchOperation(value);
  if (!operation || operation->opcode != opcode || !operation->flushes())
    return nullptr;
  for (unsigned side : {0, 1})
    if (match(operation->operands[side], m_SpecificFP(limit)))
      return operation->operands[1 - side];
  return nullptr;
}

/// What `value` saturates. In C, max(0, min(1, NaN)) is 1; ptxas makes it 0, with nvcc too.
Value *matchSaturation(Value *value, bool isReproducible) {
  Value *operand = nullptr;
  if (match(value, m_Intrinsic<Intrinsic::nvvm_saturate_ftz_f>(m_Value(operand))))
    return operand;
  if (Value *inner = matchLimit(value, Opcode::Minimum, 1); inner && inner->hasOneUse())
    return matchLimit(inner, Opcode::Maximum, 0);
  Value *inner = isReproducible ? nullptr : matchLimit(value, Opcode::Maximum, 0);
  return inner && inner->hasOneUse() ? matchLimit(inner, Opcode::Minimum, 1) : nullptr;
}

Value *createSaturating(IRBuilderBase &builder, const Operation &operation) {
  Type *type = builder.getFloatTy();
  ArrayRef<Value *> operands = operation.operands;
  switch (operation.opcode) {
  case Opcode::Add:
    return builder.CreateIntrinsic(type, Intrinsic::nvvm_add_rn_ftz_sat_f, operands);
  case Opcode::Subtract:
    return createPtx(builder, type, "sub.rn.ftz.sat.f32 $0, $1, $2;", "=f,f,f", operands);
  case Opcode::Multiply:
    return createPtx(builder, type, "mul.rn.ftz.sat.f32 $0, $1, $2;", "=f,f,f", operands);
  case Opcode::MultiplyAdd:
    return builder.CreateIntrinsic(type, Intrinsic::nvvm_fma_rn_ftz_sat_f, operands);
  default:
    return nullptr;
  }
}

/// ptxas takes any clamp to [0, 1] for a saturation, whatever the clamp does with NaN. It can't
/// know a limit that is in constant memory.
void hideUpperLimits(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    std::optional<Operation> operation = matchOperation(&instruction);
    bool isLimit = operation ? operation->opcode == Opcode::Minimum : isa<SelectInst>(instruction);
    if (!isLimit || !instruction.getType()->isFloatTy())
      continue;
    for (Use &operand : instruction.operands()) {
      if (!match(operand.get(), m_FPOne()))
        continue;
      Module &module = *function.getParent();
      Constant *one = module.getOrInsertGlobal("__xvcc_one", operand->getType(), [&] {
        return new GlobalVariable(module, operand->getType(), false, GlobalValue::WeakAnyLinkage,
                                  cast<Constant>(operand), "__xvcc_one", nullptr,
                                  GlobalValue::NotThreadLocal, NVPTXAS::ADDRESS_SPACE_CONST);
      });
      operand.set(IRBuilder<>(&instruction).CreateLoad(operand->getType(), one));
    }
  }
}

} // namespace

void selectSaturations(Function &function) {
  bool isReproducible = hasReproducibleCode(*function.getParent());
  SmallVector<WeakTrackingVH> unused;
  for (Instruction &instruction : instructions(function)) {
    Value *operand = matchSaturation(&instruction, isReproducible);
    std::optional<Operation> operation = operand ? matchOperation(operand) : std::nullopt;
    if (!operation || !operation->flushes() || !operand->hasOneUse())
      continue;
    IRBuilder<> builder(&instruction);
    if (Value *saturating = createSaturating(builder, *operation)) {
      instruction.replaceAllUsesWith(saturating);
      unused.emplace_back(&instruction);
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
  if (isReproducible)
    hideUpperLimits(function);
}

} // namespace xvcc
