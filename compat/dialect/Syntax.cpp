//   k << <1, 1 >> >();           k<<<1, 1>>>();
//
//   #pragma unroll
//   x = 1;                       x = 1;
#include "compat/dialect/Rule.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

class SyntaxRule : public Rule {
public:
  explicit SyntaxRule(Preprocessor &preprocessor) : preprocessor(preprocessor) {}

  void seeToken(Token &token) override {
    bool followsOperator = std::exchange(previous, token.getKind()) == tok::kw_operator;
    if (bracketsToDrop != 0) {
      bracketsToDrop -= token.getLength();
      preprocessor.Lex(token);
    } else if (preprocessor.isBacktrackEnabled()) {
      // The parser has kept a copy of this token, and will read that again.
    } else if (token.is(tok::annot_pragma_loop_hint)) {
      dropUnlessBeforeLoop(token);
    } else if (token.isOneOf(tok::less, tok::lessless) && !followsOperator) {
      if (startsThree(token, '<'))
        join(token, tok::lesslessless);
      ++openAngles;
    } else if (token.isOneOf(tok::greater, tok::greatergreater) && isInLaunch && openAngles < 3) {
      if (startsThree(token, '>'))
        join(token, tok::greatergreatergreater);
    }
    if (token.isOneOf(tok::lesslessless, tok::greatergreatergreater, tok::semi)) {
      isInLaunch = token.is(tok::lesslessless) && !followsOperator;
      openAngles = 0;
    }
  }

private:
  /// Whether the source has just three of `bracket` from `token` on, with any space between.
  bool startsThree(const Token &token, char bracket) const {
    int count = 0;
    const char *next = preprocessor.getSourceManager().getCharacterData(token.getLocation());
    for (; *next == bracket || *next == '\\' || isWhitespace(*next); ++next)
      count += *next == bracket;
    return count == 3 && *next != '=';
  }

  void join(Token &first, tok::TokenKind kind) {
    bracketsToDrop = 3 - first.getLength();
    first.setKind(kind);
  }

  void dropUnlessBeforeLoop(Token &hint) {
    auto next = std::make_unique<Token[]>(1);
    preprocessor.Lex(next[0]);
    if (!next[0].isOneOf(tok::kw_for, tok::kw_while, tok::kw_do, tok::annot_pragma_loop_hint,
                         tok::l_square)) {
      hint = next[0];
      return;
    }
    next[0].setFlag(Token::IsReinjected);
    preprocessor.EnterTokenStream(std::move(next), 1, true, true);
  }

  Preprocessor &preprocessor;
  tok::TokenKind previous = tok::unknown;
  bool isInLaunch = false;
  /// After three, `> > >` may close templates in the launch's configuration.
  unsigned openAngles = 0;
  unsigned bracketsToDrop = 0;
};

} // namespace

std::unique_ptr<Rule> createSyntaxRule(Sema &sema) {
  return std::make_unique<SyntaxRule>(sema.getPreprocessor());
}

} // namespace xvcc::dialect
