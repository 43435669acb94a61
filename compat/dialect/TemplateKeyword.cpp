// nvcc reads a template again when it instantiates it, so it finds a member template unaided.
//
//   Cast<T>::apply<N>(x);        Cast<T>::template apply<N>(x);
#include "compat/dialect/Rule.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

/// Whether `text` goes on as `<...>(`, with nothing inside that a comparison would have.
bool startsArgumentsOfCall(const char *text) {
  auto skipSpace = [&] { text += std::strspn(text, " \t\r\n"); };
  skipSpace();
  if (*text != '<')
    return false;
  text += 1 + std::strcspn(text + 1, "<>(){};&|?=");
  if (*text != '>')
    return false;
  ++text;
  skipSpace();
  return *text == '(';
}

class TemplateKeywordRule : public Rule {
public:
  explicit TemplateKeywordRule(Sema &sema) : sema(sema) {}

  void seeDeclarator(Decl &declaration) override {
    auto *method = dyn_cast<CXXMethodDecl>(&declaration);
    if (method && method->getIdentifier() && method->getDescribedFunctionTemplate() &&
        !sema.SourceMgr.isInSystemHeader(method->getLocation()))
      memberTemplates.insert(method->getIdentifier());
  }

  void seeToken(Token &token) override {
    bool namesMember = llvm::is_contained({tok::coloncolon, tok::period, tok::arrow},
                                          std::exchange(previous, token.getKind()));
    Preprocessor &preprocessor = sema.getPreprocessor();
    if (!namesMember || token.isNot(tok::identifier) ||
        !memberTemplates.contains(token.getIdentifierInfo()) ||
        !sema.CurContext->isDependentContext() || preprocessor.isBacktrackEnabled() ||
        !startsArgumentsOfCall(sema.SourceMgr.getCharacterData(token.getLocation()) +
                               token.getLength()))
      return;
    auto name = std::make_unique<Token[]>(1);
    name[0] = token;
    name[0].setFlag(Token::IsReinjected);
    preprocessor.EnterTokenStream(std::move(name), 1, true, true);
    token.setKind(tok::kw_template);
    token.setIdentifierInfo(preprocessor.getIdentifierInfo("template"));
  }

private:
  Sema &sema;
  tok::TokenKind previous = tok::unknown;
  llvm::DenseSet<const IdentifierInfo *> memberTemplates;
};

} // namespace

std::unique_ptr<Rule> createTemplateKeywordRule(Sema &sema) {
  return std::make_unique<TemplateKeywordRule>(sema);
}

} // namespace xvcc::dialect
