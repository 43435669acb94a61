// A kernel's host stub gets the kernel's own name, as in nvcc's objects, so that a file built by
// either compiler can launch the other's kernels.
//
//   define void @_Z16__device_stub__kPi(ptr)                 define void @_Z1kPi(ptr)
//   define linkonce_odr void @_Z16__device_stub__tIiEvv()    define linkonce_odr void @_Z1tIiEvv()
#include "compat/hostpass/Passes.h"

#include <llvm/Demangle/Demangle.h>

using namespace llvm;

namespace xvcc::host {
namespace {

constexpr StringLiteral stubPrefix = "__device_stub__";

struct Kernel {
  std::string symbol;
  bool isTemplate;
};

std::string take(char *text) {
  std::unique_ptr<char, decltype(&std::free)> owner(text, &std::free);
  return text ? text : "";
}

std::string mangled(StringRef identifier) { return (Twine(identifier.size()) + identifier).str(); }

std::optional<Kernel> kernelOfStub(std::string symbol) {
  if (symbol.starts_with(stubPrefix))
    return Kernel{symbol.substr(stubPrefix.size()), false};
  ItaniumPartialDemangler demangler;
  if (!StringRef(symbol).contains(stubPrefix) || demangler.partialDemangle(symbol.c_str()))
    return std::nullopt;
  std::string name = take(demangler.getFunctionBaseName(nullptr, nullptr));
  if (!name.starts_with(stubPrefix))
    return std::nullopt;
  bool isTemplate = take(demangler.getFunctionName(nullptr, nullptr)).ends_with('>');
  std::string stub = mangled(name);
  symbol.replace(symbol.find(stub), stub.size(), mangled(name.substr(stubPrefix.size())));
  return Kernel{symbol, isTemplate};
}

} // namespace

void nameStubsLikeNvcc(Module &module, bool localTemplates) {
  SmallVector<Function *> copies;
  for (Function &stub : module) {
    std::optional<Kernel> kernel = kernelOfStub(stub.getName().str());
    if (!kernel)
      continue;
    // A host function may share the name of an extern "C" kernel only under clang.
    if (!module.getNamedValue(kernel->symbol))
      stub.setName(kernel->symbol);
    if (stub.isDeclaration())
      continue;
    if (localTemplates && (kernel->isTemplate || stub.hasLinkOnceLinkage())) {
      copies.push_back(&stub);
    } else if (stub.hasComdat()) {
      stub.setComdat(module.getOrInsertComdat(stub.getName()));
    }
  }
  makeCopiesLocal(module, copies);
}

} // namespace xvcc::host
