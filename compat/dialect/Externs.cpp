// Without -rdc=true no other file can define a device variable, so nvcc lets `extern` do it.
//
//   extern __constant__ float table[4];           __constant__ float table[4];
//   extern __shared__ float tile[64];             __shared__ float tile[64];
//
// It also lets `extern __shared__ float s[]` recur with and without `extern "C"`.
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
    restoreContext();
    if (isRelocatable)
      return;
    if (std::exchange(endsDeclaration, token.isOneOf(tok::semi, tok::l_brace, tok::r_brace)))
      hasExtern = hasShared = false;
    hasExtern |= token.is(tok::kw_extern);
    hasShared |= token.is(tok::identifier) && token.getIdentifierInfo()->isStr("shared");
    const_cast<LangOptions &>(sema.LangOpts).GPURelocatableDeviceCode = hasExtern && hasShared;
  }

  /// While clang compares the two, the second stands outside its `extern "C"`.
  void seeDeclarator(Decl &declaration) override {
    restoreContext();
    auto *variable = dyn_cast<VarDecl>(&declaration);
    if (!variable || !variable->hasExternalStorage() || !variable->hasAttr<CUDASharedAttr>())
      return;
    if (!variable->isInExternCContext()) {
      sharedInCxx.insert(variable->getDeclName());
    } else if (sharedInCxx.contains(variable->getDeclName())) {
      moved = {variable, variable->getLexicalDeclContext()};
      variable->setLexicalDeclContext(sema.Context.getTranslationUnitDecl());
    }
  }

  void finish(Decl &declaration) override {
    restoreContext();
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
  void restoreContext() {
    if (auto [variable, context] = std::exchange(moved, {}); variable)
      variable->setLexicalDeclContext(context);
  }

  Sema &sema;
  bool isRelocatable;
  bool endsDeclaration = false;
  bool hasExtern = false;
  bool hasShared = false;
  std::vector<VarDecl *> declared;
  llvm::DenseSet<DeclarationName> sharedInCxx;
  std::pair<VarDecl *, DeclContext *> moved;
};

} // namespace

std::unique_ptr<Rule> createExternRule(Sema &sema) { return std::make_unique<ExternRule>(sema); }

} // namespace xvcc::dialect
