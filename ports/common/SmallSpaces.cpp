// centre[threadIdx.x - 1], where `centre` points into shared memory:
//
//   %i = zext i32 %before to i64                  %i = sext i32 %before to i64
//   getelementptr nuw i32, ptr %centre, i64 %i    getelementptr i32, ptr %centre, i64 %i
#include "ports/common/SmallSpaces.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Support/NVPTXAddrSpace.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

/// No object in these spaces is as large.
constexpr uint64_t furthestStepBack = 1 << 24;

bool isInSmallSpace(const Value *object) {
  return isa<GlobalVariable>(object) &&
         is_contained({NVPTXAS::ADDRESS_SPACE_SHARED, NVPTXAS::ADDRESS_SPACE_CONST},
                      object->getType()->getPointerAddressSpace());
}

bool pointsIntoSmallSpace(const Value *pointer) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects);
  return all_of(objects, isInSmallSpace);
}

/// Whether one of its terms may be a negative number of 32 bits that was extended with zeros.
bool mayHaveWrapped(Value *index, const DataLayout &layout, SmallPtrSetImpl<Value *> &seen) {
  if (!seen.insert(index).second || ComputeMaxSignificantBits(index, layout) <= 32)
    return false;
  if (isa<ConstantInt, ZExtInst>(index) || match(index, m_And(m_Value(), m_ConstantInt())))
    return true;
  return isa<BinaryOperator, PHINode, SelectInst, FreezeInst>(index) &&
         any_of(cast<User>(index)->operands(),
                [&](Value *operand) { return mayHaveWrapped(operand, layout, seen); });
}

Value *createWrapped(IRBuilderBase &builder, Value *index) {
  if (Value *narrow = nullptr;
      match(index, m_ZExt(m_Value(narrow))) && narrow->getType()->isIntegerTy(32))
    return builder.CreateSExt(narrow, index->getType());
  // The CPU port can follow an index's stride through a mask, but not through a pair of shifts.
  Value *bias = builder.getInt64(furthestStepBack);
  return builder.CreateSub(builder.CreateAnd(builder.CreateAdd(index, bias), UINT32_MAX), bias);
}

void wrapIndices(GetElementPtrInst &address) {
  IRBuilder<> builder(&address);
  for (Use &index : address.indices()) {
    SmallPtrSet<Value *, 8> seen;
    if (!index->getType()->isIntegerTy(64) ||
        !mayHaveWrapped(index, address.getDataLayout(), seen) ||
        !pointsIntoSmallSpace(address.getPointerOperand()))
      continue;
    index = createWrapped(builder, index);
    address.setNoWrapFlags(GEPNoWrapFlags::none());
  }
}

} // namespace

void wrapIndicesInSmallSpaces(Module &module) {
  SmallVector<Constant *> variables;
  for (GlobalVariable &variable : module.globals())
    if (isInSmallSpace(&variable))
      variables.push_back(&variable);
  convertUsersOfConstantsToInstructions(variables);
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (auto *address = dyn_cast<GetElementPtrInst>(&instruction))
        wrapIndices(*address);
}

} // namespace xvcc
