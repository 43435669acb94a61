//   call void @xvcc.check(@write, null, %element, 4, null), !dbg !line12
//   call void @xvcc.check(@write, @line12, %element, 4, @tile)
#include "flags/regions/Remarks.h"
#include "ports/cpu/sanitizer/Calls.h"
#include "ports/cpu/sanitizer/Passes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>

using namespace llvm;

namespace xvcc::cpu::sanitizer {
namespace {

Constant *describePlace(Records &records, const DILocation *place) {
  if (!place)
    return records.null();
  Constant *caller = describePlace(records, place->getInlinedAt());
  // The user wants the call of `atomicAdd`, and not its body. A macro has one place for all.
  if (const DILocation *call = place->getInlinedAt();
      call && (StringRef(pathOf(*place)).contains("xvcc/include/") ||
               (call->getLine() == place->getLine() && call->getColumn() == place->getColumn())))
    return caller;
  return records.record({records.text(pathOf(*place)), records.number(place->getLine()),
                         records.number(place->getColumn()), caller});
}

} // namespace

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
