// Gives the class of a lambda that is written with __device__ the member type that
// <xvcc/cuda/lambda_traits.h> looks for, and a name on which the two sides agree.
#include "compat/dialect/Rule.h"

#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

template <class Space> bool isWrittenWith(const FunctionDecl &function) {
  const auto *space = function.getAttr<Space>();
  return space && !space->isImplicit();
}

class LambdaRule : public Rule {
public:
  explicit LambdaRule(ASTContext &context) : context(context) {}

  void seeClass(TagDecl &definition) override {
    auto *closure = dyn_cast<CXXRecordDecl>(&definition);
    const CXXMethodDecl *call =
        closure && closure->isLambda() ? closure->getLambdaCallOperator() : nullptr;
    if (!call)
      return;
    bool isExtended = isWrittenWith<CUDADeviceAttr>(*call);
    if (isExtended || counts.contains(call))
      numberApart(*closure);
    if (!isExtended)
      return;
    StringRef name =
        isWrittenWith<CUDAHostAttr>(*call) ? "__xvcc_host_device_lambda" : "__xvcc_device_lambda";
    auto *member = TypedefDecl::Create(context, closure, {}, {}, &context.Idents.get(name),
                                       context.getTrivialTypeSourceInfo(context.VoidTy));
    member->setAccess(AS_public);
    member->setImplicit();
    closure->addDecl(member);
  }

private:
  /// A kernel's name has its lambda's number, and those of the lambdas around that. clang counts
  /// all of a function's lambdas, though one side may not see some of the plain ones.
  void numberApart(CXXRecordDecl &closure) {
    constexpr unsigned pastPlainLambdas = 100'000;
    const DeclContext *function = closure.getDeclContext();
    if (!function->isFunctionOrMethod())
      return;
    CXXRecordDecl::LambdaNumbering numbering = closure.getLambdaNumbering();
    numbering.ManglingNumber = pastPlainLambdas + ++counts[function];
    closure.setLambdaNumbering(numbering);
  }

  ASTContext &context;
  /// For each function, its lambdas that have `__device__` or that hold one which has.
  llvm::DenseMap<const DeclContext *, unsigned> counts;
};

} // namespace

std::unique_ptr<Rule> createLambdaRule(Sema &sema) {
  return std::make_unique<LambdaRule>(sema.Context);
}

} // namespace xvcc::dialect
