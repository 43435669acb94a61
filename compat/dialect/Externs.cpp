// Without -rdc=true no other file can define a device variable, so nvcc lets `extern` do it.
//
//   extern __constant__ float table[4];           __constant__ float table[4];
//   extern __shared__ float tile[64];             __shared__ float tile[64];
#include "compat/dialect/Rule.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

class ExternRule : public Rule {
public:
  explicit ExternRule(Sema &sema)
      : sema(sema), isRelocatable(sema.LangOpts.GPURelocatableDeviceCode) {}

  /// clang allows the second form only with -rdc=true, so that is on while it reads one.
  /// xvcc-device then defines the variable.
  void seeToken(Token &token) override {
    if (isRelocatable)
      return;
    if (std::exchange(endsDeclaration, token.isOneOf(tok::semi, tok::l_brace, tok::r_brace)))
      hasExtern = hasShared = false;
    hasExtern |= token.is(tok::kw_extern);
    hasShared |= token.is(tok::identifier) && token.getIdentifierInfo()->isStr("shared");
    const_cast<LangOptions &>(sema.LangOpts).GPURelocatableDeviceCode = hasExtern && hasShared;
  }

  void finish(Decl &declaration) override {
    auto *variable = dyn_cast<VarDecl>(&declaration);
    if (!isRelocatable && variable && variable->hasExternalStorage() &&
        (variable->hasAttr<CUDADeviceAttr>() || variable->hasAttr<CUDAConstantAttr>()) &&
        !variable->hasAttr<CUDASharedAttr>() && !variable->isTemplated() &&
        !sema.SourceMgr.isInSystemHeader(variable->getLocation()))
      declared.push_back(variable);
  }

  void finishFile() override {
    for (VarDecl *variable : std::exchange(declared, {})) {
      if (variable->getDefinition() || variable->getType()->isIncompleteType() ||
          !variable->isUsed() || sema.Diags.hasErrorOccurred())
        continue;
      variable->setStorageClass(SC_None);
      sema.Consumer.HandleTopLevelDecl(DeclGroupRef(variable));
    }
  }

private:
  Sema &sema;
  bool isRelocatable;
  bool endsDeclaration = false;
  bool hasExtern = false;
  bool hasShared = false;
  std::vector<VarDecl *> declared;
};

} // namespace

std::unique_ptr<Rule> createExternRule(Sema &sema) { return std::make_unique<ExternRule>(sema); }

} // namespace xvcc::dialect
