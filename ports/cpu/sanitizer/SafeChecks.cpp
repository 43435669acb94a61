// Most checks are on the temporaries of inlined functions, and can be settled now.
//
//   %sum = alloca %float3
//   call void @xvcc.check(@writeOfY, null, %sum + 4, 4, null)    (nothing)
#include "ports/cpu/sanitizer/Calls.h"
#include "ports/cpu/sanitizer/Passes.h"

#include <llvm/Analysis/MemoryBuiltins.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace xvcc::cpu::sanitizer {
namespace {

/// Where in its variable a check lies. One that is not known to be inside has no variable.
struct Extent {
  explicit Extent(const CallInst &call) {
    const DataLayout &layout = call.getDataLayout();
    const auto *size = dyn_cast<ConstantInt>(call.getArgOperand(SizeOperand));
    APInt offset(64, 0);
    const Value *base =
        call.getArgOperand(AddressOperand)->stripAndAccumulateConstantOffsets(layout, offset, true);
    if (uint64_t bytes = 0; size && isa<AllocaInst, GlobalVariable>(base) &&
                            getObjectSize(base, bytes, layout, nullptr) && offset.ule(bytes) &&
                            size->getZExtValue() <= bytes - offset.getZExtValue()) {
      variable = base;
      begin = offset.getZExtValue();
      end = begin + size->getZExtValue();
    }
  }

  const Value *variable = nullptr;
  uint64_t begin = 0, end = UINT64_MAX;
};

/// All the checks on a local variable, unless its address gets out of sight.
std::optional<SmallVector<CallInst *>> checksOn(const AllocaInst &variable) {
  SmallVector<CallInst *> checks;
  SmallVector<const Use *> uses(make_pointer_range(variable.uses()));
  while (!uses.empty()) {
    const Use &use = *uses.pop_back_val();
    auto *user = cast<Instruction>(use.getUser());
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(user))
      append_range(uses, make_pointer_range(user->uses()));
    else if (isCheck(*user))
      checks.push_back(cast<CallInst>(user));
    else if (!isa<LoadInst, MemIntrinsic, LifetimeIntrinsic>(user) &&
             !(isa<StoreInst>(user) && use.getOperandNo() == StoreInst::getPointerOperandIndex()))
      return std::nullopt;
  }
  return checks;
}

bool typesAgree(ArrayRef<CallInst *> checks) {
  SmallSetVector<std::tuple<const Constant *, uint64_t, uint64_t>, 8> accesses;
  for (const CallInst *call : checks)
    if (Extent extent(*call); const Constant *type = typeOf(*call))
      accesses.insert({type, extent.begin, extent.end});
  for (auto [index, access] : enumerate(accesses)) {
    auto [type, begin, end] = access;
    for (auto [other, otherBegin, otherEnd] : accesses.getArrayRef().take_front(index))
      if (begin < otherEnd && otherBegin < end && !mayAlias(stepsOf(*type), stepsOf(*other)))
        return false;
  }
  return true;
}

bool hasSafeAddress(const CallInst &call) {
  Extent extent(call);
  // Each variable will be as well aligned as any access needs.
  return extent.variable && extent.begin % checkOf(call).alignment == 0;
}

} // namespace

void removeSafeChecks(Module &module) {
  SmallSetVector<const AllocaInst *, 16> locals;
  for (CallInst *call : checksIn(module))
    if (auto *local =
            dyn_cast<AllocaInst>(getUnderlyingObject(call->getArgOperand(AddressOperand))))
      locals.insert(local);
  SmallPtrSet<const CallInst *, 16> haveSafeTypes;
  for (const AllocaInst *local : locals)
    if (auto checks = checksOn(*local); checks && typesAgree(*checks))
      haveSafeTypes.insert_range(*checks);

  Records records(module);
  for (CallInst *call : checksIn(module)) {
    Check check = checkOf(*call);
    if (check.event == Event::Order)
      continue;
    bool needsAddress = (check.flags & ChecksAddress) && !hasSafeAddress(*call);
    if (!needsAddress && (!(check.flags & ChecksType) || haveSafeTypes.contains(call)))
      call->eraseFromParent();
    else if (haveSafeTypes.contains(call))
      call->setArgOperand(CheckOperand,
                          records.describe({check.event, ChecksAddress, check.alignment}));
  }
}

} // namespace xvcc::cpu::sanitizer
