#include "ports/threads/Calls.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace xvcc {
namespace {

void addCallees(const Function &function, FunctionSet &functions) {
  for (const Instruction &instruction : instructions(function))
    if (const auto *call = dyn_cast<CallBase>(&instruction))
      functions.insert_range(calleesOf(*call));
}

FunctionSet withAllCallees(FunctionSet functions) {
  for (size_t next = 0; next < functions.size(); ++next)
    addCallees(*functions[next], functions);
  return functions;
}

} // namespace

FunctionSet calleesOf(const CallBase &call) {
  FunctionSet callees;
  if (auto *callee = dyn_cast<Function>(call.getCalledOperand())) {
    if (!callee->isDeclaration())
      callees.insert(callee);
  } else if (!call.isInlineAsm()) {
    for (Function &candidate : *const_cast<Module *>(call.getModule()))
      if (!candidate.isDeclaration() && candidate.hasLocalLinkage() &&
          candidate.hasAddressTaken() && candidate.arg_size() == call.arg_size())
        callees.insert(&candidate);
  }
  return callees;
}

FunctionSet reachableFrom(Function &root) {
  FunctionSet functions;
  functions.insert(&root);
  return withAllCallees(std::move(functions));
}

bool isRecursive(Function &function) {
  FunctionSet callees;
  addCallees(function, callees);
  return withAllCallees(std::move(callees)).contains(&function);
}

bool reaches(Function &root, InstructionTest test) {
  return any_of(reachableFrom(root), [&](const Function *function) {
    return !function->hasFnAttribute(libraryAttribute) && any_of(instructions(*function), test);
  });
}

bool calls(const Instruction &instruction, InstructionTest test) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  return call && any_of(calleesOf(*call), [&](Function *callee) { return reaches(*callee, test); });
}

} // namespace xvcc
