// Gives the class of a lambda that is written with __device__ the member type that
// <xvcc/cuda/lambda_traits.h> looks for.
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
    if (!call || !isWrittenWith<CUDADeviceAttr>(*call))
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
  ASTContext &context;
};

} // namespace

std::unique_ptr<Rule> createLambdaRule(Sema &sema) {
  return std::make_unique<LambdaRule>(sema.Context);
}

} // namespace xvcc::dialect
