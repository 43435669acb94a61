// nvcc's host side instantiates nothing for device code, so this passes:
//
//   template <class T> __device__ T f(T x) {
//   #if __CUDA_ARCH__ < 600
//     static_assert(sizeof(T) == 0, "needs a newer GPU");
//
// The host side skips the bodies of kernels and device functions, which also saves time. clang
// still reads those that are constexpr or that give the return type.
#include "compat/dialect/Rule.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

class DeviceBodyRule : public Rule {
public:
  explicit DeviceBodyRule(Sema &sema) : sema(sema) {}

  bool skipsBody(const Decl &declaration) override {
    const FunctionDecl *function = declaration.getAsFunction();
    // A device variable may be of a class only if those two are empty.
    if (sema.LangOpts.CUDAIsDevice || !function ||
        isa<CXXConstructorDecl, CXXDestructorDecl>(function))
      return false;
    CUDAFunctionTarget target = sema.CUDA().IdentifyTarget(function);
    // A kernel that is defined in a class would not come to `finish`.
    return target == CUDAFunctionTarget::Device ||
           (target == CUDAFunctionTarget::Global && !function->getLexicalDeclContext()->isRecord());
  }

  /// Only a body gives a kernel its stub, and a class with such a key function its virtual table.
  void finish(Decl &declaration) override {
    auto *function = dyn_cast<FunctionDecl>(&declaration);
    if (!function || !function->hasSkippedBody() || function->isTemplated())
      return;
    function->setHasSkippedBody(false);
    function->setBody(
        CompoundStmt::Create(sema.Context, {}, {}, function->getEndLoc(), function->getEndLoc()));
  }

  /// A skipped body may have been the user.
  bool forgives(const Diagnostic &warning) override {
    if (sema.LangOpts.CUDAIsDevice ||
        !llvm::is_contained({diag::warn_unused_function, diag::warn_unused_member_function,
                             diag::warn_unused_variable, diag::warn_unused_const_variable,
                             diag::warn_unused_template},
                            warning.getID()))
      return false;
    const auto *unused =
        reinterpret_cast<const NamedDecl *>(warning.getRawArg(warning.getNumArgs() - 1));
    if (const auto *variable = dyn_cast<VarDecl>(unused))
      return variable->isFileVarDecl() &&
             (variable->getType().isConstQualified() ||
              sema.CUDA().IdentifyTarget(variable) != SemaCUDA::CVT_Host);
    const FunctionDecl *function = unused->getAsFunction();
    return function && sema.CUDA().IdentifyTarget(function) != CUDAFunctionTarget::Host;
  }

private:
  Sema &sema;
};

} // namespace

std::unique_ptr<Rule> createDeviceBodyRule(Sema &sema) {
  return std::make_unique<DeviceBodyRule>(sema);
}

} // namespace xvcc::dialect
