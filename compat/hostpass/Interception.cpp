// A forced header can stand between a file and a function of a library. A macro would not do, since
// clang writes the call in a kernel's stub itself.
//
//   define internal @__xvcc_instead_of_f() { call @f() }
//   define @user() { call @f() }                      define @user() { call @__xvcc_instead_of_f()
//   }
#include "compat/hostpass/Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>

using namespace llvm;

namespace xvcc::host {
namespace {

/// Under --default-stream per-thread, the symbol has a suffix.
Function *findIntercepted(Function &substitute, StringRef name) {
  for (Instruction &instruction : instructions(substitute))
    if (auto *call = dyn_cast<CallBase>(&instruction))
      if (Function *callee = call->getCalledFunction();
          callee && callee->getName().starts_with(name))
        return callee;
  return nullptr;
}

} // namespace

void interceptCalls(Module &module) {
  for (Function &substitute : module) {
    StringRef name = substitute.getName();
    if (!name.consume_front("__xvcc_instead_of_"))
      continue;
    Function *intercepted = findIntercepted(substitute, name);
    assert(intercepted && "a substitute calls the function that it stands for");
    intercepted->replaceUsesWithIf(&substitute, [&](Use &use) {
      auto *user = dyn_cast<Instruction>(use.getUser());
      return user && user->getFunction() != &substitute;
    });
  }
}

} // namespace xvcc::host
