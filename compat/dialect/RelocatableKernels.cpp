// With -rdc=true, marks the kernels that join this file's device code to another's.
#include "compat/copies/KernelMarkers.h"
#include "compat/dialect/Marker.h"
#include "compat/dialect/Rule.h"

#include <clang/AST/Mangle.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

/// Empty if the kernel needs no marker.
StringRef sectionFor(const FunctionDecl &kernel) {
  if (kernel.getTemplateSpecializationKind() == TSK_ExplicitInstantiationDefinition)
    return kernel.isUsed() ? usedInstantiationSection : unusedInstantiationSection;
  bool isElsewhere = !kernel.isDefined() ||
                     kernel.getTemplateSpecializationKind() == TSK_ExplicitInstantiationDeclaration;
  return kernel.isUsed() && isElsewhere ? StringRef(declaredKernelSection) : "";
}

class RelocatableKernelRule : public Rule {
public:
  explicit RelocatableKernelRule(Sema &sema) : sema(sema) {}

  void seeDeclarator(Decl &declaration) override {
    if (sema.LangOpts.CUDAIsDevice && sema.LangOpts.GPURelocatableDeviceCode &&
        declaration.hasAttr<CUDAGlobalAttr>())
      declared.push_back(cast<FunctionDecl>(&declaration));
  }

  void finishFile() override {
    if (sema.Diags.hasErrorOccurred())
      return;
    llvm::SetVector<FunctionDecl *> kernels;
    for (FunctionDecl *kernel : declared)
      if (FunctionTemplateDecl *pattern = kernel->getDescribedFunctionTemplate())
        kernels.insert_range(pattern->specializations());
      else
        kernels.insert(kernel->getMostRecentDecl());

    ASTNameGenerator names(sema.Context);
    for (auto [index, kernel] : llvm::enumerate(kernels))
      if (StringRef section = sectionFor(*kernel); !section.empty() && !kernel->isTemplated())
        defineMarker(sema, "__xvcc_kernel_" + Twine(index), sema.Context.CharTy,
                     (section + names.getName(kernel)).str());
  }

private:
  Sema &sema;
  std::vector<FunctionDecl *> declared;
};

} // namespace

std::unique_ptr<Rule> createRelocatableKernelRule(Sema &sema) {
  return std::make_unique<RelocatableKernelRule>(sema);
}

} // namespace xvcc::dialect
