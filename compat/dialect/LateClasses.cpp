// nvcc looks for a member only when it instantiates the template:
//
//   struct Queue;
//   template <int N> int peek(Queue *queue) { return queue->items[N]; }
//   struct Queue { int items[4]; };
//
// clang's -fdelayed-template-parsing would change what names mean in every template. So only a body
// that fails in this way is put aside, to be parsed again at the end of the file.
#include "compat/dialect/Rule.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

class LateClassRule : public Rule {
public:
  explicit LateClassRule(Sema &sema) : sema(sema) {}

  void seeToken(Token &token) override {
    bool isOutside = sema.CurContext->getRedeclContext()->isFileContext();
    if (isOutside)
      putAside();
    if (isOutside && token.isOneOf(tok::semi, tok::r_brace)) {
      tokens.clear();
      bodyStarts.clear();
    }
    tokens.push_back(token);
  }

  /// The parser has looked ahead to the start of the body.
  void seeDeclarator(Decl &declaration) override {
    if (auto *function = dyn_cast<FunctionDecl>(&declaration);
        function && !tokens.empty() && tokens.back().isOneOf(tok::l_brace, tok::colon))
      bodyStarts[function] = tokens.size() - 1;
  }

  bool forgives(const Diagnostic &error) override {
    if (!llvm::is_contained({diag::err_incomplete_member_access, diag::err_typecheck_incomplete_tag,
                             diag::err_subscript_incomplete_or_sizeless_type},
                            error.getID()) ||
        sema.inTemplateInstantiation())
      return false;
    // A constant or a return type may be wanted before the end of the file.
    FunctionDecl *function = sema.getCurFunctionDecl(/*AllowLambda=*/false);
    if (!function || !function->isTemplated() || !bodyStarts.contains(function) ||
        function->isConstexpr() || function->getReturnType()->getContainedDeducedType() ||
        function->getParentFunctionOrMethod())
      return false;
    failed.insert(function);
    return true;
  }

  void finish(Decl &) override {
    if (!sema.inTemplateInstantiation() && sema.CurContext->getRedeclContext()->isFileContext())
      putAside();
  }

private:
  void putAside() {
    for (FunctionDecl *function : failed.takeVector()) {
      CachedTokens body;
      SourceLocation end =
          function->getBody() ? function->getBody()->getEndLoc() : SourceLocation();
      for (const Token &token : ArrayRef(tokens).drop_front(bodyStarts.lookup(function))) {
        body.push_back(token);
        if (token.getLocation() == end)
          break;
      }
      bodyStarts.erase(function);
      function->setBody(nullptr);
      for (Decl *local : llvm::to_vector(function->decls()))
        if (!isa<ParmVarDecl>(local))
          function->removeDecl(local);
      if (auto *constructor = dyn_cast<CXXConstructorDecl>(function))
        constructor->setNumCtorInitializers(0);
      Decl *pattern = function->getDescribedFunctionTemplate();
      sema.MarkAsLateParsedTemplate(function, pattern ? pattern : function, body);
    }
  }

  Sema &sema;
  /// Those of the current declaration at namespace scope.
  std::vector<Token> tokens;
  llvm::DenseMap<FunctionDecl *, size_t> bodyStarts;
  llvm::SetVector<FunctionDecl *> failed;
};

} // namespace

std::unique_ptr<Rule> createLateClassRule(Sema &sema) {
  return std::make_unique<LateClassRule>(sema);
}

} // namespace xvcc::dialect
