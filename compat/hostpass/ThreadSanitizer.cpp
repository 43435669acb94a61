// clang's ThreadSanitizer calls __tsan_memcpy and its kin, where GCC 12's runtime only intercepts
// the plain functions. The calls appear after this pass, so the object gets them as assembly.
#include "compat/hostpass/Passes.h"

#include <llvm/Support/FormatVariadic.h>

using namespace llvm;

namespace xvcc::host {

void completeThreadSanitizer(Module &module) {
  if (none_of(module, [](auto &each) { return each.hasFnAttribute(Attribute::SanitizeThread); }))
    return;
  for (StringRef name : {"memcpy", "memmove", "memset"})
    module.appendModuleInlineAsm(
        formatv(".pushsection .text\n__tsan_{0}: jmp {0}@PLT\n.popsection", name).str());
}

} // namespace xvcc::host
