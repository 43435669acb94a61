//   call void @xvcc.check(@write, null, %element, 4, null), !dbg !line12
//   call void @xvcc.check(@write, @line12, %element, 4, @tile)
#include "ports/cpu/sanitizer/Calls.h"
#include "ports/cpu/sanitizer/Passes.h"

#include <llvm/Analysis/MemoryBuiltins.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>

using namespace llvm;

namespace xvcc::cpu::sanitizer {
namespace {

bool isSafe(const CallInst &call) {
  Check check = checkOf(call);
  const auto *size = dyn_cast<ConstantInt>(call.getArgOperand(SizeOperand));
  if (check.flags != ChecksAddress || !size)
    return false;
  const DataLayout &layout = call.getDataLayout();
  APInt offset(64, 0);
  const Value *variable =
      call.getArgOperand(AddressOperand)->stripAndAccumulateConstantOffsets(layout, offset, true);
  uint64_t bytes = 0;
  // Each variable will be as well aligned as any access needs.
  return isa<AllocaInst, GlobalVariable>(variable) &&
         getObjectSize(variable, bytes, layout, nullptr) && offset.ule(bytes) &&
         size->getZExtValue() <= bytes - offset.getZExtValue() && offset.urem(check.alignment) == 0;
}

Constant *describePlace(Records &records, const DILocation *place) {
  if (!place)
    return records.null();
  Constant *caller = describePlace(records, place->getInlinedAt());
  // The user wants the call of `atomicAdd`, and not its body.
  if (place->getInlinedAt() && place->getFilename().contains("xvcc/include/"))
    return caller;
  return records.record({records.text(place->getFilename()), records.number(place->getLine()),
                         records.number(place->getColumn()), caller});
}

} // namespace

void removeSafeChecks(Module &module) {
  for (CallInst *call : checksIn(module))
    if (isSafe(*call))
      call->eraseFromParent();
}

void completeChecks(Module &module) {
  Records records(module);
  for (CallInst *call : checksIn(module)) {
    call->setArgOperand(PlaceOperand, describePlace(records, call->getDebugLoc()));
    SmallVector<const Value *> objects;
    getUnderlyingObjects(call->getArgOperand(AddressOperand), objects, nullptr, /*MaxLookup=*/0);
    if (objects.size() != 1)
      continue;
    auto *variable = const_cast<Value *>(objects[0]);
    if (auto *local = dyn_cast<AllocaInst>(variable);
        local ? local->isStaticAlloca() : isa<GlobalVariable>(variable)) {
      IRBuilder<> builder(call);
      call->setArgOperand(VariableOperand,
                          builder.CreateAddrSpaceCast(variable, builder.getPtrTy()));
    }
  }
}

} // namespace xvcc::cpu::sanitizer
