//   half2 pair;
//   pair = {};           pair = half2{};
//
// The toolkit's pairs can be assigned a pair or its raw bits. nvcc takes the first for braces,
// and clang finds them ambiguous. An `enable_if` attribute breaks such a tie, and no other.
#include "compat/dialect/Rule.h"

#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

class PairAssignmentRule : public Rule {
public:
  explicit PairAssignmentRule(ASTContext &context) : context(context) {}

  void seeDeclarator(Decl &declaration) override {
    auto *method = dyn_cast<CXXMethodDecl>(&declaration);
    if (!method || method->getOverloadedOperator() != OO_Equal ||
        !llvm::is_contained({"__half2", "__nv_bfloat162"}, method->getParent()->getName()) ||
        !method->isMoveAssignmentOperator() || !method->isUserProvided())
      return;
    Expr *always = CXXBoolLiteralExpr::Create(context, true, context.BoolTy, method->getLocation());
    method->addAttr(EnableIfAttr::CreateImplicit(context, always, ""));
  }

private:
  ASTContext &context;
};

} // namespace

std::unique_ptr<Rule> createPairAssignmentRule(Sema &sema) {
  return std::make_unique<PairAssignmentRule>(sema.Context);
}

} // namespace xvcc::dialect
