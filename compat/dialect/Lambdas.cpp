// Gives the class of a lambda that is written with __device__ the member type that
// <xvcc/cuda/lambda_traits.h> looks for, and a name on which the two sides agree.
#include "compat/dialect/Rule.h"

#include <clang/Basic/SourceManager.h>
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
    else
      noteLine(*closure);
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

  /// nvcc refuses a plain lambda as a kernel's argument. xvcc runs it, so its name must hold too.
  void finish(Decl &declaration) override {
    if (auto *kernel = dyn_cast<FunctionDecl>(&declaration);
        kernel && kernel->hasAttr<CUDAGlobalAttr>() && kernel->getTemplateSpecializationArgs())
      numberByLine(kernel->getTemplateSpecializationArgs()->asArray());
  }

private:
  static constexpr unsigned pastPlainLambdas = 100'000;
  static constexpr unsigned pastExtendedLambdas = 2 * pastPlainLambdas;

  static void setNumber(CXXRecordDecl &closure, unsigned number) {
    CXXRecordDecl::LambdaNumbering numbering = closure.getLambdaNumbering();
    numbering.ManglingNumber = number;
    closure.setLambdaNumbering(numbering);
  }

  /// A kernel's name has its lambda's number, and those of the lambdas around that. clang counts
  /// all of a function's lambdas, though one side may not see some of the plain ones.
  void numberApart(CXXRecordDecl &closure) {
    if (const DeclContext *function = closure.getDeclContext(); function->isFunctionOrMethod())
      setNumber(closure, pastPlainLambdas + ++counts[function]);
  }

  void noteLine(CXXRecordDecl &closure) {
    constexpr unsigned numbersForALine = 100;
    unsigned line = context.getSourceManager().getPresumedLineNumber(closure.getLocation());
    unsigned number = pastExtendedLambdas + numbersForALine * line;
    while (!taken.insert({closure.getDeclContext()->getRedeclContext(), number}).second)
      ++number;
    numbersByLine[&closure] = number;
  }

  void numberByLine(ArrayRef<TemplateArgument> arguments) {
    for (const TemplateArgument &argument : arguments)
      if (argument.getKind() == TemplateArgument::Pack)
        numberByLine(argument.getPackAsArray());
      else if (argument.getKind() == TemplateArgument::Type)
        numberByLine(argument.getAsType()
                         .getNonReferenceType()
                         ->getPointeeOrArrayElementType()
                         ->getAsCXXRecordDecl());
  }

  void numberByLine(DeclContext *scope) {
    for (; scope && visited.insert(scope).second; scope = scope->getParent()) {
      if (auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(scope))
        numberByLine(instance->getTemplateArgs().asArray());
      else if (auto *function = dyn_cast<FunctionDecl>(scope);
               function && function->getTemplateSpecializationArgs())
        numberByLine(function->getTemplateSpecializationArgs()->asArray());
      else if (unsigned number = numbersByLine.lookup(scope))
        setNumber(cast<CXXRecordDecl>(*scope), number);
    }
  }

  ASTContext &context;
  /// For each function, its lambdas that have `__device__` or that hold one which has.
  llvm::DenseMap<const DeclContext *, unsigned> counts;
  /// For each other lambda, the number that it takes if it is in a kernel's name.
  llvm::DenseMap<const DeclContext *, unsigned> numbersByLine;
  llvm::DenseSet<std::pair<const DeclContext *, unsigned>> taken;
  llvm::DenseSet<const DeclContext *> visited;
};

} // namespace

std::unique_ptr<Rule> createLambdaRule(Sema &sema) {
  return std::make_unique<LambdaRule>(sema.Context);
}

} // namespace xvcc::dialect
