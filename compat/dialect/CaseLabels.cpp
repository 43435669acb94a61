//   case 0: int next = 1; ... case 1:
//
// nvcc lets device code jump past an initialiser, as C does. clang can generate that code.
#include "compat/dialect/Contains.h"
#include "compat/dialect/Rule.h"

#include <clang/AST/StmtCXX.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

bool needsItsDeclarationRun(const Decl *declaration) {
  if (const auto *alias = dyn_cast<TypedefNameDecl>(declaration))
    return alias->getUnderlyingType()->isVariablyModifiedType();
  const auto *variable = dyn_cast<VarDecl>(declaration);
  return variable &&
         (variable->getType().isDestructedType() || variable->getType()->isVariablyModifiedType() ||
          variable->hasAttr<CleanupAttr>() || contains(variable->getInit(), [](const Stmt &part) {
            return isa<CXXBindTemporaryExpr>(part);
          }));
}

/// Whether a jump into `statement`, or past it, would miss more than a variable's value.
bool mustNotBeMissed(const Stmt &statement) {
  if (const auto *declarations = dyn_cast<DeclStmt>(&statement))
    return llvm::any_of(declarations->decls(), needsItsDeclarationRun);
  const auto *choice = dyn_cast<IfStmt>(&statement);
  return (isa<StmtExpr, CXXTryStmt>(statement) || (choice && choice->isConstexpr())) &&
         contains(&statement, [](const Stmt &part) { return isa<SwitchCase>(part); });
}

class CaseLabelRule : public Rule {
public:
  explicit CaseLabelRule(Sema &sema) : sema(sema) {}

  bool forgives(const Diagnostic &error) override {
    if (error.getID() != diag::err_switch_into_protected_scope)
      return false;
    const FunctionDecl *function = sema.getCurFunctionDecl(/*AllowLambda=*/true);
    return function && function->getBody() &&
           sema.CUDA().IdentifyTarget(function) != CUDAFunctionTarget::Host &&
           !contains(function->getBody(), mustNotBeMissed);
  }

private:
  Sema &sema;
};

} // namespace

std::unique_ptr<Rule> createCaseLabelRule(Sema &sema) {
  return std::make_unique<CaseLabelRule>(sema);
}

} // namespace xvcc::dialect
