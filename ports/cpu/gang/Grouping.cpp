// Before:  %y = call i32 @xvcc.cpu.thread(i32 1)
// After:   %rank = call i32 @xvcc.cpu.thread(i32 0)
//          %y = urem (udiv %rank, blockDim.x), blockDim.y
#include "ports/cpu/gang/Grouping.h"

#include "ports/cpu/Operations.h"
#include "ports/threads/Calls.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

bool isIndex(const Instruction &instruction) {
  return operationOf(&instruction) == Operation::Thread;
}

std::array<Value *, 3> coordinatesOf(IRBuilderBase &builder, Grouping grouping) {
  auto own = [&](unsigned axis) {
    return create(builder, Operation::Thread, {builder.getInt32(axis)});
  };
  if (grouping == Grouping::Columns)
    return {own(1), own(0), own(2)};
  // Vectors have no division of integers. Below 1,024, floats give the exact quotient.
  auto divide = [&](Value *dividend, unsigned axis) {
    Value *size = loadBlockField(builder, offsetof(Block, size) + axis * sizeof(uint32_t),
                                 builder.getInt32Ty());
    Value *quotient = builder.CreateFPToSI(
        builder.CreateFDiv(builder.CreateSIToFP(dividend, builder.getFloatTy()),
                           builder.CreateSIToFP(size, builder.getFloatTy())),
        builder.getInt32Ty());
    return std::pair{quotient, builder.CreateSub(dividend, builder.CreateMul(quotient, size))};
  };
  auto [row, x] = divide(own(0), 0);
  auto [z, y] = divide(row, 1);
  return {x, y, z};
}

} // namespace

bool readsIndex(const Function &thread, unsigned axis) {
  return any_of(instructions(thread), [&](const Instruction &instruction) {
    return isIndex(instruction) && selectorOf(&instruction) == axis;
  });
}

bool canRegroup(Function &thread) {
  return none_of(drop_begin(reachableFrom(thread)),
                 [](Function *callee) { return any_of(instructions(*callee), isIndex); });
}

Axes axesOfTwins(const Function &thread) {
  auto countsEachRun = [](const Instruction &instruction) {
    if (isa<LoadInst, StoreInst, MemIntrinsic>(instruction))
      return instruction.isVolatile() || instruction.isAtomic();
    return instruction.mayReadOrWriteMemory() && !isAssumeLikeIntrinsic(&instruction);
  };
  if (any_of(instructions(thread), countsEachRun) || readsIndex(thread, rankAxis) ||
      readsIndex(thread, laneAxis))
    return {};
  return {!readsIndex(thread, 0), !readsIndex(thread, 1), !readsIndex(thread, 2)};
}

void regroup(Function &thread, Grouping grouping) {
  if (grouping == Grouping::Rows)
    return;
  SmallVector<Instruction *> reads;
  for (Instruction &instruction : instructions(thread))
    if (isIndex(instruction) && selectorOf(&instruction) < rankAxis)
      reads.push_back(&instruction);
  IRBuilder<> builder(&*thread.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  std::array<Value *, 3> coordinates = coordinatesOf(builder, grouping);
  for (Instruction *read : reads) {
    read->replaceAllUsesWith(coordinates[selectorOf(read)]);
    read->eraseFromParent();
  }
}

} // namespace xvcc::cpu
