// NVRTC asks for a kernel's or a variable's mangled name by initialising a pointer with its
// address.
#include "compat/builtins/PublicNames.h"
#include "compat/dialect/Rule.h"
#include "compat/nvrtc/Markers.h"

#include <clang/AST/Mangle.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

class NameExpressionRule : public Rule {
public:
  explicit NameExpressionRule(Sema &sema) : sema(sema) {}

  void finish(Decl &declaration) override {
    auto *pointer = dyn_cast<VarDecl>(&declaration);
    if (!pointer || !pointer->getIdentifier() || !pointer->hasInit() ||
        !pointer->getName().starts_with(nvrtc::namePrefix) || pointer->getInit()->containsErrors())
      return;
    Expr::EvalResult address;
    const ValueDecl *named = nullptr;
    if (pointer->getInit()->EvaluateAsRValue(address, sema.Context) && address.Val.isLValue())
      named = address.Val.getLValueBase().dyn_cast<const ValueDecl *>();
    if (named && (named->hasAttr<CUDAGlobalAttr>() ||
                  (isa<VarDecl>(named) &&
                   (named->hasAttr<CUDADeviceAttr>() || named->hasAttr<CUDAConstantAttr>()))))
      llvm::errs() << (pointer->getName() + " " +
                       publicNameOf(ASTNameGenerator(sema.Context).getName(named),
                                    isa<FunctionDecl>(named)) +
                       "\n")
                          .str();
    else
      sema.Diag(pointer->getLocation(),
                sema.Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                           "a name expression must be the address of a kernel, or "
                                           "of a __device__ or __constant__ variable"));
  }

private:
  Sema &sema;
};

} // namespace

std::unique_ptr<Rule> createNameExpressionRule(Sema &sema) {
  return std::make_unique<NameExpressionRule>(sema);
}

} // namespace xvcc::dialect
