// A variable that is not set yet, or an element just past a local array, holds some value with
// nvcc. LLVM would take a branch on it as proof that the code never runs.
//
//   while (a[j] < key && j < 4)          if (x > best || i == 0)
//
// Before:  %less = icmp slt i32 poison, %key
// After:   %less = icmp slt i32 0, %key
#include "compat/undefined/Passes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace xvcc::undefined {
namespace {

bool decides(const User *user) { return isa<CmpInst, BranchInst, SwitchInst>(user); }

bool computes(const User *user) {
  if (const auto *call = dyn_cast<CallInst>(user))
    return call->doesNotAccessMemory() && !call->isConvergent();
  return isa<BinaryOperator, UnaryOperator, CastInst, SelectInst>(user);
}

/// What the other function does with the value is not known yet.
bool leavesFunction(const Instruction &instruction) {
  return isa<ReturnInst, CallBase>(instruction) && !isa<IntrinsicInst>(instruction);
}

/// A variable that is only set and read under one condition stays unset, which costs nothing.
bool isTestedOrAccumulated(const PHINode &variable) {
  // The second of a pair says whether something was computed on the way.
  using Step = std::pair<const User *, unsigned>;
  SmallVector<Step> pending = {{&variable, false}};
  DenseSet<Step> seen;
  while (!pending.empty()) {
    auto [value, isComputed] = pending.pop_back_val();
    for (const User *user : value->users()) {
      if (decides(user) || (user == &variable && isComputed))
        return true;
      Step next = {user, isComputed || computes(user)};
      if ((isa<PHINode>(user) || computes(user)) && seen.insert(next).second)
        pending.push_back(next);
    }
  }
  return false;
}

bool isUnset(const Value *value) {
  return isa<UndefValue>(value) && !value->getType()->isAggregateType() &&
         !value->getType()->isVectorTy();
}

/// A local or `__shared__` array whose only store was compiled out.
bool isNeverSet(const Value *object) {
  const auto *variable = dyn_cast<GlobalVariable>(object);
  if (!isa<AllocaInst>(object) &&
      !(variable && variable->hasLocalLinkage() && !variable->isExternallyInitialized() &&
        isa<UndefValue>(variable->getInitializer())))
    return false;
  SmallVector<const User *> pending(object->users());
  while (!pending.empty()) {
    const User *user = pending.pop_back_val();
    if (isa<GEPOperator, AddrSpaceCastOperator>(user))
      append_range(pending, user->users());
    else if (!isa<LoadInst, LifetimeIntrinsic>(user))
      return false;
  }
  return true;
}

void readZeroFromUnsetArrays(Function &function) {
  DenseMap<const Value *, bool> verdicts;
  for (Instruction &instruction : instructions(function)) {
    auto *load = dyn_cast<LoadInst>(&instruction);
    if (!load || !load->isSimple())
      continue;
    auto [verdict, isNew] = verdicts.try_emplace(getUnderlyingObject(load->getPointerOperand()));
    if (isNew)
      verdict->second = isNeverSet(verdict->first);
    if (verdict->second)
      load->replaceAllUsesWith(Constant::getNullValue(load->getType()));
  }
}

} // namespace

void settleUnsetValues(Function &function) {
  readZeroFromUnsetArrays(function);
  for (Instruction &instruction : instructions(function)) {
    if (none_of(instruction.operands(), isUnset))
      continue;
    auto *variable = dyn_cast<PHINode>(&instruction);
    if (variable
            ? !isTestedOrAccumulated(*variable)
            : !decides(&instruction) && !computes(&instruction) && !leavesFunction(instruction))
      continue;
    for (Use &operand : instruction.operands())
      if (isUnset(operand))
        operand = Constant::getNullValue(operand->getType());
  }
}

} // namespace xvcc::undefined
