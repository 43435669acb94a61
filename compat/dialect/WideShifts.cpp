// nvcc and GCC work out a mask such as `(1U << bits) - 1` for 32 bits by moving every bit out.
// clang would take it as proof that the code is never run.
//
//   x << 32         x & 0
//   -5 >> 40        -5 >> 31
#include "compat/dialect/Rule.h"
#include "compat/dialect/Statements.h"

#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

class WideShiftRule : public Rule {
public:
  explicit WideShiftRule(ASTContext &context) : context(context) {}

  void finish(Decl &declaration) override {
    forEachStatement(declaration, [&](Stmt &statement) {
      auto *shift = dyn_cast<BinaryOperator>(&statement);
      if (shift && (shift->isShiftOp() || shift->isShiftAssignOp()))
        clamp(*shift);
    });
  }

private:
  void clamp(BinaryOperator &shift) {
    auto *assignment = dyn_cast<CompoundAssignOperator>(&shift);
    QualType type = assignment ? assignment->getComputationLHSType() : shift.getType();
    Expr::EvalResult amount;
    if (shift.isInstantiationDependent() || !type->isIntegerType() ||
        !shift.getRHS()->EvaluateAsInt(amount, context))
      return;
    unsigned width = context.getIntWidth(type);
    if (amount.Val.getInt().ult(width))
      return;
    bool copiesSign = type->isSignedIntegerType() &&
                      llvm::is_contained({BO_Shr, BO_ShrAssign}, shift.getOpcode());
    if (!copiesSign)
      shift.setOpcode(assignment ? BO_AndAssign : BO_And);
    shift.setRHS(IntegerLiteral::Create(context, llvm::APInt(width, copiesSign ? width - 1 : 0),
                                        type, shift.getOperatorLoc()));
  }

  ASTContext &context;
};

} // namespace

std::unique_ptr<Rule> createWideShiftRule(Sema &sema) {
  return std::make_unique<WideShiftRule>(sema.Context);
}

} // namespace xvcc::dialect
