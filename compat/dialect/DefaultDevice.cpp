// NVRTC's -default-device: a function or a variable with no qualifier is for the device.
#include "compat/dialect/Rule.h"
#include "compat/nvrtc/Markers.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

class DefaultDeviceRule : public Rule {
public:
  explicit DefaultDeviceRule(Sema &sema) : sema(sema) {}

  void seeDeclarator(Decl &declaration) override {
    if (!isOn)
      isOn = sema.PP.isMacroDefined(nvrtc::defaultDeviceMacro);
    if (!*isOn || sema.SourceMgr.isInSystemHeader(declaration.getLocation()) ||
        llvm::any_of(declaration.attrs(),
                     llvm::IsaPred<CUDAHostAttr, CUDADeviceAttr, CUDAGlobalAttr, CUDAConstantAttr,
                                   CUDASharedAttr>))
      return;
    auto *variable = dyn_cast<VarDecl>(&declaration);
    if (!variable ||
        (variable->isFileVarDecl() && !variable->isConstexpr() && variable->getIdentifier() &&
         !variable->getName().starts_with(nvrtc::namePrefix)))
      declaration.addAttr(CUDADeviceAttr::Create(sema.Context));
  }

private:
  Sema &sema;
  std::optional<bool> isOn;
};

} // namespace

std::unique_ptr<Rule> createDefaultDeviceRule(Sema &sema) {
  return std::make_unique<DefaultDeviceRule>(sema);
}

} // namespace xvcc::dialect
