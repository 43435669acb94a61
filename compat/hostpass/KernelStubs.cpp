// A kernel's host stub gets the kernel's own name, as in nvcc's objects, so that a file built by
// either compiler can launch the other's kernels.
//
//   define void @_Z16__device_stub__kPi(ptr)                 define void @_Z1kPi(ptr)
//   define linkonce_odr void @_Z16__device_stub__tIiEvv()    define internal void @_Z1tIiEvv()
//
// Each file has its own copy of a kernel template, built under its own policy. With weak stubs the
// linker would keep one stub, and every file would launch the same copy.
#include "compat/hostpass/Passes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>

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

/// Not one with a static local: that may say a kernel is set up, which would hold for one copy
/// only.
bool mayBecomeLocal(const Function &function) {
  auto isStaticLocal = [](const Value *operand) {
    const auto *variable = dyn_cast<GlobalVariable>(operand);
    return variable && !variable->isConstant() && variable->getName().starts_with("_ZZ");
  };
  return function.hasLinkOnceLinkage() && none_of(instructions(function), [&](auto &each) {
           return any_of(each.operand_values(), isStaticLocal);
         });
}

/// An inline function that reaches a local stub differs from file to file, so it becomes local too.
void makeLocal(Function &stub) {
  SmallSetVector<Function *, 8> local;
  local.insert(&stub);
  for (size_t next = 0; next < local.size(); ++next) {
    local[next]->setLinkage(GlobalValue::InternalLinkage);
    local[next]->setComdat(nullptr);
    for (User *user : local[next]->users())
      if (auto *use = dyn_cast<Instruction>(user); use && mayBecomeLocal(*use->getFunction()))
        local.insert(use->getFunction());
  }
}

} // namespace

void nameStubsLikeNvcc(Module &module, bool localTemplates) {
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
      makeLocal(stub);
    } else if (stub.hasComdat()) {
      stub.setComdat(module.getOrInsertComdat(stub.getName()));
    }
  }
}

} // namespace xvcc::host
