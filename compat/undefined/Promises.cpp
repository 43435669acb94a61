// Promises that clang makes with an attribute or a flag, and nvcc does not.
//
// Before:  define float @f(ptr nonnull align 4 dereferenceable(4) %reference, i64 %w)
//            %p = getelementptr inbounds nuw float, ptr %reference, i64 %w
//            %n = call i32 @llvm.ctlz.i32(i32 %x, i1 true)
// After:   define float @f(ptr %reference, i64 %w)
//            %p = getelementptr inbounds float, ptr %reference, i64 %w
//            %n = call i32 @llvm.ctlz.i32(i32 %x, i1 false)
#include "compat/undefined/Passes.h"

#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace xvcc::undefined {
namespace {

/// A reference may be bound to an element that does not exist, so long as nothing reads it.
AttributeList withoutReferencePromises(AttributeList list, LLVMContext &context) {
  AttributeMask promises;
  promises.addAttribute(Attribute::Dereferenceable)
      .addAttribute(Attribute::DereferenceableOrNull)
      .addAttribute(Attribute::Alignment);
  for (unsigned index : list.indexes()) {
    AttributeSet set = list.getAttributes(index);
    if ((set.getDereferenceableBytes() != 0 || set.getDereferenceableOrNullBytes() != 0) &&
        !set.hasAttribute(Attribute::ByVal) && !set.hasAttribute(Attribute::StructRet))
      list = list.removeAttributesAtIndex(context, index, promises);
  }
  return list;
}

} // namespace

void dropPointerPromises(Function &function) {
  LLVMContext &context = function.getContext();
  function.setAttributes(withoutReferencePromises(function.getAttributes(), context));
  for (Instruction &instruction : instructions(function)) {
    if (auto *call = dyn_cast<CallBase>(&instruction))
      call->setAttributes(withoutReferencePromises(call->getAttributes(), context));
    // These are on each load of a reference.
    instruction.setMetadata(LLVMContext::MD_align, nullptr);
    instruction.setMetadata(LLVMContext::MD_nonnull, nullptr);
  }
}

void defineBitIntrinsics(Function &function) {
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<IntrinsicInst>(&instruction);
        call &&
        is_contained({Intrinsic::abs, Intrinsic::ctlz, Intrinsic::cttz}, call->getIntrinsicID()))
      call->setArgOperand(1, ConstantInt::getFalse(function.getContext()));
}

void keepLocalsToTheEnd(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (instruction.isLifetimeStartOrEnd())
      instruction.eraseFromParent();
}

void letOffsetsBeNegative(Function &function) {
  auto isForward = [](const Value *index) {
    const auto *constant = dyn_cast<ConstantInt>(index);
    return constant && !constant->isNegative();
  };
  for (Instruction &instruction : instructions(function))
    if (auto *address = dyn_cast<GetElementPtrInst>(&instruction);
        address && !all_of(address->indices(), isForward))
      address->setNoWrapFlags(address->getNoWrapFlags().withoutNoUnsignedWrap());
}

} // namespace xvcc::undefined
