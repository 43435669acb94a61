// Before:  %r = call i32 asm "add.cc.u32 $0, $1, $2;", "=r,r,r"(i32 %a, i32 %b)
// After:   %sum = call {i32, i1} @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
//          store i1 (the overflow), ptr @xvcc.ptx.carry
#include "compat/ptx/InlinePtx.h"

#include "compat/ptx/AsmStatement.h"
#include "compat/ptx/Emitter.h"
#include "ports/common/Unsupported.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace xvcc {
namespace {

/// The attribute that says why an asm statement is still there.
constexpr StringLiteral reasonAttribute = "xvcc.untranslated";

SmallVector<CallInst *> asmStatements(Function &function) {
  SmallVector<CallInst *> calls;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallInst>(&instruction); call && call->isInlineAsm())
      calls.push_back(call);
  return calls;
}

SetVector<Function *> functionsUsing(Value &value) {
  SetVector<Function *> functions;
  for (User *user : value.users())
    if (auto *instruction = dyn_cast<Instruction>(user))
      functions.insert(instruction->getFunction());
  return functions;
}

/// Programs wrap each step of a chain of carries in a function of its own, and wrap those again.
/// Inlining two levels brings the steps together, even with no optimisation.
void inlineUsersOfCarry(GlobalVariable &carry) {
  SetVector<Function *> functions = functionsUsing(carry);
  for (Function *step : SmallVector<Function *>(functions.getArrayRef()))
    functions.insert_range(functionsUsing(*step));
  for (Function *function : functions) {
    if (function->getCallingConv() == CallingConv::PTX_Kernel)
      continue;
    function->removeFnAttr(Attribute::NoInline);
    function->removeFnAttr(Attribute::OptimizeNone);
    function->addFnAttr(Attribute::AlwaysInline);
  }
}

void localizeCarry(GlobalVariable &carry, Function &function) {
  IRBuilder<> builder(&function.front().front());
  AllocaInst *local = builder.CreateAlloca(carry.getValueType());
  auto *unset = builder.Insert(new FreezeInst(PoisonValue::get(carry.getValueType())));
  builder.CreateStore(unset, local);
  carry.replaceUsesWithIf(local, [&](Use &use) {
    return cast<Instruction>(use.getUser())->getFunction() == &function;
  });
  DominatorTree dominators(function);
  PromoteMemToReg({local}, dominators);
  // A phi may be one that no path takes.
  for (User *user : unset->users())
    if (!isa<PHINode>(user))
      reportUnsupported(*cast<Instruction>(user),
                        "inline PTX reads a carry that nothing in its function sets");
}

} // namespace

void translateInlinePtx(Module &module) {
  for (Function &function : module) {
    ptx::Registers registers(function);
    for (CallInst *call : asmStatements(function))
      if (Error error = ptx::translateAsm(*call, registers))
        call->addFnAttr(
            Attribute::get(module.getContext(), reasonAttribute, toString(std::move(error))));
  }
  if (GlobalVariable *carry = module.getNamedGlobal(ptx::carryFlagName))
    inlineUsersOfCarry(*carry);
}

void finishInlinePtx(Module &module, StringRef target) {
  for (Function &function : module) {
    for (CallInst *call : asmStatements(function)) {
      StringRef reason = call->getFnAttr(reasonAttribute).getValueAsString();
      if (!reason.empty())
        reportUnsupported(*call,
                          reason + (reason.starts_with("malformed") ? "" : " for " + target.str()));
    }
  }
  if (GlobalVariable *carry = module.getNamedGlobal(ptx::carryFlagName)) {
    for (Function *function : functionsUsing(*carry))
      localizeCarry(*carry, *function);
    carry->eraseFromParent();
  }
}

} // namespace xvcc
