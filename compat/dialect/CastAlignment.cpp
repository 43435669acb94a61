// To nvcc a cast promises the alignment of its type, so `*(float4 *)&tile[i]` is one access. clang
// keeps the alignment of the variable, member or reference that it can see behind the cast. It does
// not look behind a unary plus:
//
//   (float4 *)&tile[i]         (float4 *)+&tile[i]
//   (float4 &)row[i]           (float4 &)*+(float4 *)&row[i]
#include "compat/dialect/Rule.h"
#include "compat/dialect/Statements.h"

#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

/// Such a variable is mostly in registers, and a kernel's parameters can't be realigned.
bool isPartOfLocalVariable(const Expr *place) {
  place = place->IgnoreParens();
  if (const auto *name = dyn_cast<DeclRefExpr>(place)) {
    const auto *variable = dyn_cast<VarDecl>(name->getDecl());
    return variable && variable->hasLocalStorage() && !variable->getType()->isReferenceType();
  }
  if (const auto *cast = dyn_cast<CastExpr>(place))
    return cast->getCastKind() != CK_LValueToRValue && isPartOfLocalVariable(cast->getSubExpr());
  return isa<UnaryOperator, BinaryOperator, ArraySubscriptExpr, MemberExpr>(place) &&
         isPartOfLocalVariable(cast<Expr>(*place->child_begin()));
}

class CastAlignmentRule : public Rule {
public:
  explicit CastAlignmentRule(ASTContext &context) : context(context) {}

  void finish(Decl &declaration) override {
    if (context.getLangOpts().CUDAIsDevice)
      forEachStatement(declaration, [&](Stmt &statement) {
        if (auto *cast = dyn_cast<ExplicitCastExpr>(&statement))
          promiseAlignment(*cast);
      });
  }

private:
  void promiseAlignment(ExplicitCastExpr &cast) {
    Expr *operand = cast.getSubExpr();
    auto *promise = dyn_cast<UnaryOperator>(operand);
    if (cast.isInstantiationDependent() || isPartOfLocalVariable(operand) ||
        (promise && promise->getOpcode() == UO_Plus))
      return;
    QualType type = cast.getType();
    if (cast.getCastKind() == CK_BitCast && type->isPointerType() &&
        operand->getType()->isPointerType() &&
        isStricter(type->getPointeeType(), operand->getType()->getPointeeType()))
      cast.setSubExpr(apply(UO_Plus, operand, operand->getType()));
    if (cast.getCastKind() == CK_LValueBitCast && operand->isLValue() &&
        operand->isOrdinaryOrBitFieldObject() && isStricter(type, operand->getType())) {
      QualType pointer = context.getPointerType(type);
      Expr *address = apply(UO_AddrOf, operand, context.getPointerType(operand->getType()));
      address =
          ImplicitCastExpr::Create(context, pointer, CK_BitCast, address, nullptr, VK_PRValue, {});
      cast.setSubExpr(apply(UO_Deref, apply(UO_Plus, address, pointer), type));
    }
  }

  bool isStricter(QualType type, QualType original) const {
    auto alignmentOf = [&](QualType each) {
      return each->isFunctionType() ? 0 : context.getTypeAlignIfKnown(each);
    };
    return alignmentOf(type) > alignmentOf(original);
  }

  Expr *apply(UnaryOperatorKind kind, Expr *operand, QualType type) {
    return UnaryOperator::Create(context, operand, kind, type,
                                 kind == UO_Deref ? VK_LValue : VK_PRValue, OK_Ordinary,
                                 operand->getExprLoc(), false, {});
  }

  ASTContext &context;
};

} // namespace

std::unique_ptr<Rule> createCastAlignmentRule(Sema &sema) {
  return std::make_unique<CastAlignmentRule>(sema.Context);
}

} // namespace xvcc::dialect
