// nvcc and GCC give a value to a shift by the whole width, and to a constant that is converted to
// an integer type too small for it. clang would take either as proof that the code is never run.
//
//   x << 32         x & 0
//   -5 >> 40        -5 >> 31
//   (int)1e10       2147483647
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
      if (auto *cast = dyn_cast<CastExpr>(&statement);
          cast && cast->getCastKind() == CK_FloatingToIntegral)
        saturate(*cast);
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

  void saturate(CastExpr &cast) {
    llvm::APFloat value(0.0);
    if (cast.isInstantiationDependent() || !cast.getType()->isIntegerType() ||
        !cast.getSubExpr()->EvaluateAsFloat(value, context))
      return;
    unsigned width = context.getIntWidth(cast.getType());
    bool isUnsigned = cast.getType()->isUnsignedIntegerOrEnumerationType();
    auto convert = [&](llvm::APSInt &result) {
      bool isExact = false;
      return value.convertToInteger(result, llvm::APFloat::rmTowardZero, &isExact);
    };
    llvm::APSInt result(width, isUnsigned);
    if (convert(result) != llvm::APFloat::opInvalidOp)
      return;
    // nvcc leaves the conversion to the GPU, which has none narrower than 32 bits.
    if (context.getLangOpts().CUDAIsDevice) {
      result = llvm::APSInt(std::max(width, 32U), isUnsigned);
      convert(result);
      bool hasDouble = &value.getSemantics() == &llvm::APFloat::IEEEdouble();
      if (value.isNaN() && (width == 64 || (width <= 32 && hasDouble)))
        result.setSignBit();
    }
    cast.setCastKind(CK_IntegralCast);
    cast.setSubExpr(IntegerLiteral::Create(
        context, result.trunc(width), context.getBitIntType(isUnsigned, width), cast.getExprLoc()));
  }

  ASTContext &context;
};

} // namespace

std::unique_ptr<Rule> createWideShiftRule(Sema &sema) {
  return std::make_unique<WideShiftRule>(sema.Context);
}

} // namespace xvcc::dialect
