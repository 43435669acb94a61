//   k<<<{2, rows}, {4, 4}>>>();        k<<<dim3{2, rows}, dim3{4, 4}>>>();
#include "compat/dialect/Rule.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

constexpr std::array argumentTypes = {"dim3", "dim3", "size_t", "cudaStream_t"};

class LaunchBracesRule : public Rule {
public:
  explicit LaunchBracesRule(Preprocessor &preprocessor) : preprocessor(preprocessor) {}

  void seeToken(Token &token) override {
    tok::TokenKind before = std::exchange(previous, token.getKind());
    if (token.is(tok::lesslessless) && before != tok::kw_operator)
      launch = Launch();
    else if (token.isOneOf(tok::greatergreatergreater, tok::semi))
      launch.reset();
    if (!launch)
      return;
    if (token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) {
      if (launch->brackets++ == 0 && token.is(tok::l_brace) &&
          (before == tok::lesslessless || before == tok::comma) &&
          launch->argument < argumentTypes.size() && !preprocessor.isBacktrackEnabled())
        insertBefore(token, argumentTypes[launch->argument]);
    } else if (token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace)) {
      --launch->brackets;
    } else if (launch->brackets == 0) {
      launch->angles +=
          token.is(tok::less) - token.is(tok::greater) - 2 * token.is(tok::greatergreater);
      launch->argument += token.is(tok::comma) && launch->angles <= 0;
    }
  }

private:
  struct Launch {
    unsigned argument = 0;
    int brackets = 0;
    /// A comparison counts too, which can only make `argument` too low.
    int angles = 0;
  };

  void insertBefore(Token &brace, StringRef type) {
    auto again = std::make_unique<Token[]>(1);
    again[0] = brace;
    again[0].setFlag(Token::IsReinjected);
    preprocessor.EnterTokenStream(std::move(again), 1, true, true);
    brace.setKind(tok::identifier);
    brace.setIdentifierInfo(preprocessor.getIdentifierInfo(type));
  }

  Preprocessor &preprocessor;
  tok::TokenKind previous = tok::unknown;
  std::optional<Launch> launch;
};

} // namespace

std::unique_ptr<Rule> createLaunchBracesRule(Sema &sema) {
  return std::make_unique<LaunchBracesRule>(sema.getPreprocessor());
}

} // namespace xvcc::dialect
