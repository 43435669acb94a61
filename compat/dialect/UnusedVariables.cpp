// clang warns of each of these, and nvcc of none:
//
//   int old = atomicAdd(p, 1);                     the initialiser does something
//   int count = 0; ++count;                        that reads it
//   template <class T> void f() { int unused; }    if nothing instantiates f
//
// The device side gives these warnings for the whole file. The host side stands in for GCC, which
// agrees with nvcc on the second. The warnings wait until the end of the file.
#include "compat/dialect/Contains.h"
#include "compat/dialect/Rule.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

/// What `x += y` or `++x` changes.
const Expr *updatedBy(const Stmt &statement) {
  if (const auto *assignment = dyn_cast<CompoundAssignOperator>(&statement))
    return assignment->getLHS();
  const auto *step = dyn_cast<UnaryOperator>(&statement);
  return step && step->isIncrementDecrementOp() ? step->getSubExpr() : nullptr;
}

bool hasEffect(const Stmt &statement) {
  const auto *operation = dyn_cast<BinaryOperator>(&statement);
  const auto *value = dyn_cast<Expr>(&statement);
  return isa<CallExpr, CXXNewExpr, StmtExpr>(statement) || updatedBy(statement) ||
         (operation && operation->isAssignmentOp()) ||
         (value && !value->getType().isNull() && value->getType().isVolatileQualified());
}

const FunctionDecl *functionOf(const VarDecl &variable) {
  return dyn_cast_or_null<FunctionDecl>(variable.getParentFunctionOrMethod());
}

bool isOnlyAssigned(const VarDecl &variable) {
  const FunctionDecl *function = functionOf(variable);
  return function && !function->isTemplated() && !function->isTemplateInstantiation() &&
         !variable.getType().isVolatileQualified() &&
         !contains(function->getBody(), [&](const Stmt &statement) {
           const Expr *updated = updatedBy(statement);
           return updated && updated->getReferencedDeclOfCallee() == &variable;
         });
}

class UnusedVariableRule : public Rule {
public:
  explicit UnusedVariableRule(Sema &sema) : sema(sema) {}

  bool forgives(const Diagnostic &warning) override {
    bool mayDiffer = warning.getID() == diag::warn_unused_but_set_variable ||
                     warning.getID() == diag::warn_unused_but_set_parameter ||
                     (warning.getID() == diag::warn_unused_variable && sema.LangOpts.CUDAIsDevice);
    if (!mayDiffer || isAtEnd)
      return false;
    held.emplace_back(warning.getID(),
                      cast<VarDecl>(reinterpret_cast<const NamedDecl *>(warning.getRawArg(0))));
    return true;
  }

  void finish(Decl &declaration) override {
    if (auto *function = dyn_cast<FunctionDecl>(&declaration))
      if (const FunctionDecl *pattern = function->getTemplateInstantiationPattern())
        instantiated.insert(pattern);
  }

  void finishFile() override {
    isAtEnd = true;
    for (auto [warning, variable] : held)
      if ((isa<ParmVarDecl>(variable) || !contains(variable->getInit(), hasEffect)) &&
          (!variable->isTemplated() || (instantiated.contains(functionOf(*variable)) &&
                                        !isa_and_present<CXXConstructExpr>(variable->getInit()))) &&
          (warning == diag::warn_unused_variable || isOnlyAssigned(*variable)))
        sema.Diags.Report(variable->getLocation(), warning) << variable;
  }

private:
  Sema &sema;
  bool isAtEnd = false;
  std::vector<std::pair<unsigned, const VarDecl *>> held;
  llvm::DenseSet<const FunctionDecl *> instantiated;
};

} // namespace

std::unique_ptr<Rule> createUnusedVariableRule(Sema &sema) {
  return std::make_unique<UnusedVariableRule>(sema);
}

} // namespace xvcc::dialect
