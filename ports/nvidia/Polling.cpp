// Before:  %seen = load volatile %flag;  store %seen, %v;  %0 = load %v;  br on %0
// After:   %seen = load volatile %flag;  store %seen, %v;                 br on %seen
//
// The store stays, so that a debugger finds the variable.
#include "ports/nvidia/Polling.h"

#include "ports/threads/WaitingLoops.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/Regex.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace xvcc {
namespace {

/// Where a polled value goes.
struct Flow {
  explicit Flow(Instruction &poll) {
    SetVector<Instruction *> values;
    values.insert(&poll);
    for (size_t next = 0; next < values.size(); ++next)
      for (User *user : values[next]->users()) {
        auto *store = dyn_cast<StoreInst>(user);
        auto *variable = store ? dyn_cast<AllocaInst>(store->getPointerOperand()) : nullptr;
        if (!store) {
          values.insert(cast<Instruction>(user));
        } else if (variable && isAllocaPromotable(variable)) {
          variables.insert(variable);
          values.insert(variable);
        } else {
          reachesMemory = true;
        }
      }
  }

  SetVector<AllocaInst *> variables;
  bool reachesMemory = false;
};

/// Gives the variable's loads a twin to read, which gets each of its stores.
AllocaInst *createTwin(AllocaInst *variable) {
  AllocaInst *twin = IRBuilder<>(variable).CreateAlloca(variable->getAllocatedType());
  for (User *user : to_vector(variable->users()))
    if (auto *store = dyn_cast<StoreInst>(user))
      IRBuilder<>(store).CreateStore(store->getValueOperand(), twin);
    else if (isa<LoadInst>(user))
      user->replaceUsesOfWith(variable, twin);
  return twin;
}

bool mayRepeat(BasicBlock &block) {
  return block.getParent()->getCallingConv() != CallingConv::PTX_Kernel ||
         any_of(successors(&block),
                [&](BasicBlock *next) { return isPotentiallyReachable(next, &block); });
}

/// ptxas yields on entry to a function that returns the result of an atomic.
void moveToOwnFunction(Instruction &atomic) {
  SmallVector<Value *> operands(atomic.operand_values());
  auto types = to_vector(map_range(operands, [](Value *operand) { return operand->getType(); }));
  Function *own = Function::Create(FunctionType::get(atomic.getType(), types, false),
                                   Function::InternalLinkage, "__xvcc_atomic", atomic.getModule());
  own->addFnAttr(Attribute::NoInline);
  atomic.replaceAllUsesWith(IRBuilder<>(&atomic).CreateCall(own, operands));
  atomic.removeFromParent();
  for (Argument &argument : own->args())
    atomic.setOperand(argument.getArgNo(), &argument);
  atomic.setDebugLoc({});
  IRBuilder<> body(BasicBlock::Create(own->getContext(), "", own));
  body.CreateRet(body.Insert(&atomic));
}

} // namespace

bool isPtxThatPolls(const Instruction &instruction) {
  static const Regex access(R"((^|[^a-z_])(atom|ld\.(volatile|relaxed|acquire))\.)");
  const auto *call = dyn_cast<CallBase>(&instruction);
  const auto *assembly = call ? dyn_cast<InlineAsm>(call->getCalledOperand()) : nullptr;
  return assembly && !call->use_empty() && access.match(assembly->getAsmString());
}

void exposePolling(Module &module) {
  SmallVector<Instruction *> hiddenAtomics;
  for (Function &function : module) {
    SetVector<AllocaInst *> variables;
    for (Instruction &each : instructions(function)) {
      if (!(mayPoll(each) || isPtxThatPolls(each)) || !mayRepeat(*each.getParent()))
        continue;
      Flow flow(each);
      variables.insert_range(flow.variables);
      if (flow.reachesMemory && isa<AtomicRMWInst, AtomicCmpXchgInst>(each))
        hiddenAtomics.push_back(&each);
    }
    if (variables.empty())
      continue;
    DominatorTree dominators(function);
    PromoteMemToReg(map_to_vector(variables, createTwin), dominators);
  }
  for (Instruction *atomic : hiddenAtomics)
    moveToOwnFunction(*atomic);
}

} // namespace xvcc
