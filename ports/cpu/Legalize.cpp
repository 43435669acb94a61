#include "ports/cpu/Legalize.h"

#include "ports/cpu/Operations.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc::cpu {
namespace {

/// x86 has no vector division of integers. In doubles, the quotient of 32-bit ones truncates right.
Value *divideAsDoubles(IRBuilderBase &builder, BinaryOperator &division, bool isSigned) {
  Value *dividend = division.getOperand(0);
  Value *divisor = division.getOperand(1);
  Type *type = division.getType();
  Type *doubles = type->getWithNewType(builder.getDoubleTy());
  auto widening = isSigned ? Instruction::SIToFP : Instruction::UIToFP;
  Value *quotient =
      builder.CreateCast(isSigned ? Instruction::FPToSI : Instruction::FPToUI,
                         builder.CreateFDiv(builder.CreateCast(widening, dividend, doubles),
                                            builder.CreateCast(widening, divisor, doubles)),
                         type);
  bool wantsQuotient = is_contained({Instruction::SDiv, Instruction::UDiv}, division.getOpcode());
  return wantsQuotient ? quotient
                       : builder.CreateSub(dividend, builder.CreateMul(quotient, divisor));
}

void makeSafe(BinaryOperator &division) {
  IRBuilder<> builder(&division);
  Type *type = division.getType();
  bool isSigned = is_contained({Instruction::SDiv, Instruction::SRem}, division.getOpcode());
  Value *dividend = builder.CreateFreeze(division.getOperand(0));
  Value *divisor = builder.CreateFreeze(division.getOperand(1));
  Value *traps = builder.CreateIsNull(divisor);
  if (isSigned) {
    Value *lowest = ConstantInt::get(type, APInt::getSignedMinValue(type->getScalarSizeInBits()));
    traps = builder.CreateOr(
        traps, builder.CreateAnd(builder.CreateICmpEQ(dividend, lowest),
                                 builder.CreateICmpEQ(divisor, Constant::getAllOnesValue(type))));
  }
  division.setOperand(0, dividend);
  division.setOperand(1, builder.CreateSelect(traps, ConstantInt::get(type, 1), divisor));
  if (type->isVectorTy() && type->getScalarSizeInBits() <= 32) {
    division.replaceAllUsesWith(divideAsDoubles(builder, division, isSigned));
    division.eraseFromParent();
  }
}

Value *loadService(IRBuilderBase &builder, GlobalVariable &services, Operation operation) {
  return builder.CreateLoad(
      builder.getPtrTy(),
      builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), &services, serviceOffset(operation)));
}

/// A body serves the calls that no entry point makes, and addresses that are taken.
void defineAsService(Function &function, GlobalVariable &services, Operation operation) {
  function.setLinkage(GlobalValue::InternalLinkage);
  function.removeFnAttr(Attribute::Memory);
  function.removeFnAttr(Attribute::Speculatable);
  function.removeFnAttr(Attribute::NoCallback);
  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "", &function));
  SmallVector<Value *> arguments(make_pointer_range(function.args()));
  CallInst *result = builder.CreateCall(function.getFunctionType(),
                                        loadService(builder, services, operation), arguments);
  result->setTailCall();
  builder.CreateRet(result->getType()->isVoidTy() ? nullptr : result);
}

SmallVector<CallInst *> callsOf(Module &module, Operation operation) {
  return map_to_vector(declare(module, operation)->users(),
                       [](User *user) { return cast<CallInst>(user); });
}

} // namespace

void makeDivisionSafe(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    const APInt *divisor = nullptr;
    if (instruction.isIntDivRem() && !(match(instruction.getOperand(1), m_APInt(divisor)) &&
                                       !divisor->isZero() && !divisor->isAllOnes()))
      makeSafe(cast<BinaryOperator>(instruction));
  }
}

void lowerAtomics(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    std::optional<SyncScope::ID> scope = getAtomicSyncScopeID(&instruction);
    if (!scope)
      continue;
    auto *update = dyn_cast<AtomicRMWInst>(&instruction);
    auto *exchange = dyn_cast<AtomicCmpXchgInst>(&instruction);
    bool isPrivate = scope == SyncScope::SingleThread;
    if (update && (isPrivate || isShared(update->getPointerOperand())))
      lowerAtomicRMWInst(update);
    else if (exchange && (isPrivate || isShared(exchange->getPointerOperand())))
      lowerAtomicCmpXchgInst(exchange);
    else if (!isPrivate)
      setAtomicSyncScopeID(&instruction, SyncScope::System);
  }
}

void lowerOperations(Module &module, GlobalVariable &services) {
  // Reading the thread's index had no effects until now.
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    function.removeFnAttr(Attribute::Memory);
    function.removeFnAttr(Attribute::Speculatable);
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallInst>(&instruction); call && !isa<IntrinsicInst>(call))
        call->removeFnAttr(Attribute::Memory);
  }
  for (CallInst *call : callsOf(module, Operation::Thread)) {
    IRBuilder<> builder(call);
    unsigned axis = selectorOf(call);
    Value *index =
        builder.CreateLoad(call->getType(), threadFieldAddress(builder, std::min(axis, rankAxis)));
    call->replaceAllUsesWith(axis == laneAxis ? builder.CreateAnd(index, warpSize - 1) : index);
    call->eraseFromParent();
  }
  // Only entry points are visible outside, and they are given the block.
  for (CallInst *call : callsOf(module, Operation::Block))
    if (Function *caller = call->getFunction(); !caller->hasLocalLinkage()) {
      call->replaceAllUsesWith(caller->getArg(0));
      call->eraseFromParent();
    }
  for (int index = 0; index < static_cast<int>(Operation::Thread); ++index) {
    auto operation = static_cast<Operation>(index);
    if (Function *function = declare(module, operation); !function->use_empty())
      defineAsService(*function, services, operation);
  }
}

void defineMemoryFunctions(Module &module) {
  module.appendModuleInlineAsm(R"(
  .text
  .local memcpy, memmove, memset
memmove:
  mov %rdi, %rax
  sub %rsi, %rax
  cmp %rdx, %rax
  jae memcpy
1:
  movzbl -1(%rsi,%rdx), %eax
  mov %al, -1(%rdi,%rdx)
  dec %rdx
  jnz 1b
memcpy:
  mov %rdi, %rax
  mov %rdx, %rcx
  rep movsb
  ret
memset:
  mov %rdi, %r8
  mov %esi, %eax
  mov %rdx, %rcx
  rep stosb
  mov %r8, %rax
  ret
  .globl __stack_chk_fail
  .hidden __stack_chk_fail
__stack_chk_fail:
  ud2
)");
}

} // namespace xvcc::cpu
