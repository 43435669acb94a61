//   struct V { float x = 0; };
//   __shared__ V v[4];              no constructor runs, as with nvcc
//
//   __device__ __shared__ int s[4]; in a function, the same as `__shared__`
//
//   int a[n] = {0};                 all zero, as with GCC
#include "compat/dialect/Rule.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

bool isZero(const Expr &initializer, const ASTContext &context) {
  if (const auto *list = dyn_cast<InitListExpr>(&initializer))
    return llvm::all_of(list->inits(), [&](const Expr *part) { return isZero(*part, context); });
  Expr::EvalResult result;
  if (isa<ImplicitValueInitExpr>(initializer))
    return true;
  if (!initializer.EvaluateAsRValue(result, context) || result.HasSideEffects)
    return false;
  const APValue &value = result.Val;
  return (value.isInt() && value.getInt().isZero()) ||
         (value.isFloat() && value.getFloat().isPosZero()) ||
         (value.isLValue() && value.isNullPointer());
}

class VariableRule : public Rule {
public:
  explicit VariableRule(Sema &sema) : sema(sema) {}

  void seeToken(Token &token) override {
    if (array && (array->hasInit() || array->isInvalidDecl()))
      restoreVariableLength();
    beforeInitializer = token.isOneOf(tok::equal, tok::l_brace) ? previous : SourceLocation();
    previous = token.getLocation();
  }

  // clang checks each attribute before it has the others, so the error waits for the declarator.
  bool forgives(const Diagnostic &error) override {
    if (error.getID() != diag::err_cuda_nonstatic_constdev || isRefusing)
      return false;
    spaceOfLocal = error.getLocation();
    return true;
  }

  void seeDeclarator(Decl &declaration) override {
    if (SourceLocation space = std::exchange(spaceOfLocal, {});
        space.isValid() && !declaration.hasAttr<CUDASharedAttr>()) {
      llvm::SaveAndRestore refusing(isRefusing, true);
      sema.Diag(space, diag::err_cuda_nonstatic_constdev);
    }
    auto *variable = dyn_cast<VarDecl>(&declaration);
    if (!variable || variable->isInvalidDecl())
      return;
    if (variable->hasAttr<CUDASharedAttr>() && !variable->hasExternalStorage())
      preventConstruction(*variable);
    else if (variable->getType()->isVariableArrayType() && !variable->isTemplated() &&
             beforeInitializer == variable->getEndLoc())
      hideVariableLength(*variable);
  }

  void finish(Decl &declaration) override {
    if (isa<VarDecl>(declaration) && declaration.hasAttr<CUDASharedAttr>())
      declaration.dropAttr<AliasAttr>();
    auto *function = dyn_cast<FunctionDecl>(&declaration);
    if (!function || !function->doesThisDeclarationHaveABody() || function->isTemplated())
      return;
    if (hasDependentShared && function->isTemplateInstantiation())
      completeSharedTypes(*function);
  }

private:
  /// clang initialises no alias, and for a local variable that is all the attribute does.
  void preventConstruction(VarDecl &variable) {
    QualType element = sema.Context.getBaseElementType(variable.getType());
    if (!variable.isLocalVarDecl() && variable.isTemplated())
      return;
    if (variable.getType()->isDependentType())
      hasDependentShared = true;
    else if (!sema.isCompleteType(variable.getLocation(), variable.getType()) ||
             element.isTrivialType(sema.Context))
      return;
    variable.addAttr(AliasAttr::CreateImplicit(sema.Context, ""));
    variable.addAttr(UnusedAttr::CreateImplicit(sema.Context));
  }

  /// Initialisation would have instantiated them.
  void completeSharedTypes(DeclContext &context) {
    for (Decl *declaration : context.decls()) {
      auto *variable = dyn_cast<VarDecl>(declaration);
      if (variable && variable->hasAttr<AliasAttr>() && !variable->isTemplated())
        sema.RequireCompleteType(variable->getLocation(), variable->getType(),
                                 diag::err_typecheck_decl_incomplete_type);
      else if (auto *inner = dyn_cast<DeclContext>(declaration))
        completeSharedTypes(*inner);
    }
  }

  /// While its initialiser is parsed, the array is `T a[]`.
  void hideVariableLength(VarDecl &variable) {
    QualType element = sema.Context.getBaseElementType(variable.getType());
    if (!element.isTrivialType(sema.Context) || element->isMemberPointerType())
      return;
    array = &variable;
    arrayType = variable.getType();
    variable.setType(sema.Context.getIncompleteArrayType(element, ArraySizeModifier::Normal, 0));
  }

  /// The code generator clears a variable-length array whose initialiser is `{}`.
  void restoreVariableLength() {
    VarDecl &variable = *std::exchange(array, nullptr);
    if (variable.isInvalidDecl())
      return;
    Expr &written = *variable.getInit();
    if (!isZero(written, sema.Context)) {
      sema.Diag(written.getBeginLoc(), diag::err_variable_object_no_init);
      return;
    }
    auto *empty = new (sema.Context)
        InitListExpr(sema.Context, written.getBeginLoc(), {}, written.getEndLoc());
    empty->setType(arrayType);
    variable.setType(arrayType);
    variable.setInit(empty);
  }

  Sema &sema;
  bool hasDependentShared = false;
  /// A `__device__` on the local variable that is being declared.
  SourceLocation spaceOfLocal;
  bool isRefusing = false;
  SourceLocation previous;
  /// Where the previous token is, if the last one starts an initialiser.
  SourceLocation beforeInitializer;
  VarDecl *array = nullptr;
  QualType arrayType;
};

} // namespace

std::unique_ptr<Rule> createVariableRule(Sema &sema) {
  return std::make_unique<VariableRule>(sema);
}

} // namespace xvcc::dialect
