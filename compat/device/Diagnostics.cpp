#include "compat/device/Diagnostics.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace xvcc {
namespace {

class Printer : public DiagnosticHandler {
public:
  bool handleDiagnostics(const DiagnosticInfo &info) override {
    // A failed `#pragma unroll` is no warning with nvcc.
    if (info.getSeverity() == DS_Remark || isa<DiagnosticInfoOptimizationBase>(info))
      return true;
    std::string line;
    raw_string_ostream stream(line);
    StringRef severity = LLVMContext::getDiagnosticMessagePrefix(info.getSeverity());
    if (const auto *unsupported = dyn_cast<DiagnosticInfoUnsupported>(&info)) {
      stream << (unsupported->isLocationAvailable()
                     ? unsupported->getLocationStr()
                     : unsupported->getFunction().getParent()->getSourceFileName())
             << ": " << severity << ": " << unsupported->getMessage();
    } else {
      stream << "xvcc: " << severity << ": ";
      DiagnosticPrinterRawOStream printer(stream);
      info.print(printer);
    }
    if (printed.insert(line).second)
      errs() << line << '\n';
    return true;
  }

private:
  StringSet<> printed;
};

} // namespace

void printDiagnosticsOf(LLVMContext &context) {
  context.setDiagnosticHandler(std::make_unique<Printer>());
}

} // namespace xvcc
