#include "ports/common/Verification.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/Process.h>

using namespace llvm;

namespace xvcc {

void verify(const Module &module, std::source_location place) {
  std::string faults;
  raw_string_ostream stream(faults);
  if (!verifyModule(module, &stream))
    return;
  auto broken = find_if(module, [](const Function &function) {
    return !function.isDeclaration() && verifyFunction(function);
  });
  PrettyStackTraceFormat step("Verifying \"%s\" at %s:%u",
                              broken == module.end() ? "" : broken->getName().str().c_str(),
                              sys::path::filename(place.file_name()).str().c_str(), place.line());
  reportFatalInternalError("the IR is not valid: " + StringRef(faults).rtrim());
}

void verifyInTests(const Module &module, std::source_location place) {
  static const bool isWanted = sys::Process::GetEnv("XVCC_VERIFY").has_value();
  if (isWanted)
    verify(module, place);
}

} // namespace xvcc
