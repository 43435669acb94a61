// An instruction holds only the high word of a double. From sm_90 on, ptxas builds any other double
// from two moves at each use, even in a loop, so a polynomial takes three instructions a term. A
// load from constant memory is one instruction, and ptxas hoists it.
//
//   fma(p, x, 0x3FC5555555555555)   ->   fma(p, x, load(__xvcc_constants[3]))
#include "ports/nvidia/ConstantPool.h"

#include "ports/nvidia/Effort.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/NVPTXAddrSpace.h>

using namespace llvm;

namespace xvcc {
namespace {

constexpr uint64_t bankBytes = 64 * 1024;

/// How many doubles fit beside the program's own constants, however those are padded.
uint64_t freeSlots(const Module &module) {
  const DataLayout &layout = module.getDataLayout();
  uint64_t used = sizeof(double);
  for (const GlobalVariable &global : module.globals())
    if (global.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_CONST)
      used += layout.getTypeAllocSize(global.getValueType()) +
              layout.getPreferredAlign(&global).value();
  return used < bankBytes ? (bankBytes - used) / sizeof(double) : 0;
}

bool isArithmetic(const Instruction &instruction) {
  if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
    return intrinsic->getIntrinsicID() == Intrinsic::fma;
  return is_contained({Instruction::FAdd, Instruction::FSub, Instruction::FMul},
                      instruction.getOpcode());
}

/// Whether `operand` is a double constant that its instruction can't hold. It holds at most one.
bool needsMoves(const Use &operand) {
  const auto *constant = dyn_cast<ConstantFP>(operand);
  if (!constant || !constant->getType()->isDoubleTy())
    return false;
  const User *user = operand.getUser();
  bool isSecond = isa<IntrinsicInst>(user) && operand.getOperandNo() < 2 &&
                  isa<ConstantFP>(user->getOperand(2));
  return isSecond || constant->getValue().bitcastToAPInt().countr_zero() < 32;
}

/// The first load misses the cache, which a few moves in a short kernel don't repay.
SmallVector<Use *> usesWorthPooling(Function &function) {
  constexpr size_t leastWithoutLoop = 8;
  SmallVector<Use *> uses;
  for (Instruction &instruction : instructions(function))
    if (isArithmetic(instruction))
      for (Use &operand : instruction.operands())
        if (needsMoves(operand))
          uses.push_back(&operand);
  if (!uses.empty() && uses.size() < leastWithoutLoop) {
    SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> backEdges;
    FindFunctionBackedges(function, backEdges);
    if (backEdges.empty())
      uses.clear();
  }
  return uses;
}

} // namespace

void poolDoubleConstants(Module &module) {
  // In the order of first use, so that the terms of a polynomial share cache lines.
  MapVector<Constant *, SmallVector<Use *>> uses;
  for (Function &function : module)
    if (effortOf(function) == Effort::Full)
      for (Use *use : usesWorthPooling(function))
        uses[cast<Constant>(*use)].push_back(use);

  auto pooled = uses.getArrayRef().take_front(freeSlots(module));
  if (pooled.empty())
    return;
  Type *element = Type::getDoubleTy(module.getContext());
  ArrayType *type = ArrayType::get(element, pooled.size());
  // Were it known to be constant, the loads would be folded again.
  auto *pool = new GlobalVariable(module, type, /*isConstant=*/false, GlobalValue::InternalLinkage,
                                  ConstantArray::get(type, to_vector(make_first_range(pooled))),
                                  "__xvcc_constants", nullptr, GlobalValue::NotThreadLocal,
                                  NVPTXAS::ADDRESS_SPACE_CONST, /*isExternallyInitialized=*/true);
  for (const auto &[index, entry] : enumerate(pooled))
    for (Use *use : entry.second) {
      IRBuilder<> builder(cast<Instruction>(use->getUser()));
      use->set(builder.CreateLoad(element, builder.CreateConstGEP1_64(element, pool, index)));
    }
}

} // namespace xvcc
