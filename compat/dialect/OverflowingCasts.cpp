// nvcc and GCC give a value to a constant that is converted to an integer type too small for it.
// clang would take it as proof that the code is never run.
//
//   (int)1e10       2147483647
#include "compat/dialect/Rule.h"
#include "compat/dialect/Statements.h"

#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

class OverflowingCastRule : public Rule {
public:
  explicit OverflowingCastRule(ASTContext &context) : context(context) {}

  void finish(Decl &declaration) override {
    forEachStatement(declaration, [&](Stmt &statement) {
      if (auto *cast = dyn_cast<CastExpr>(&statement);
          cast && cast->getCastKind() == CK_FloatingToIntegral)
        saturate(*cast);
    });
  }

private:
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

std::unique_ptr<Rule> createOverflowingCastRule(Sema &sema) {
  return std::make_unique<OverflowingCastRule>(sema.Context);
}

} // namespace xvcc::dialect
