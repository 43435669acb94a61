#include "ports/common/Unsupported.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticHandler.h>

using namespace llvm;

namespace xvcc {

void reportUnsupported(const Instruction &at, const Twine &message) {
  const DILocation *location = at.getDebugLoc();
  if (!location || location->getLine() == 0) {
    reportUnsupported(*at.getFunction(), message);
    return;
  }
  at.getContext().diagnose(DiagnosticInfoUnsupported(*at.getFunction(), message, at.getDebugLoc()));
  for (location = location->getInlinedAt(); location; location = location->getInlinedAt())
    at.getContext().diagnose(DiagnosticInfoUnsupported(*at.getFunction(), "called from here",
                                                       DebugLoc(location), DS_Note));
}

void reportUnsupported(const Function &at, const Twine &message) {
  at.getContext().diagnose(DiagnosticInfoUnsupported(at, message, at.getSubprogram()));
}

bool hasReportedErrors(const LLVMContext &context) {
  return context.getDiagHandlerPtr()->HasErrors;
}

} // namespace xvcc
