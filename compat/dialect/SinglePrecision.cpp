//   double x = 0.1;           double x = 0.1f;
//
// The driver turns GCC's -fsingle-precision-constant into OpenCL's option. clang's own way is a
// cast to float, which it drops again if the constant is then converted to double.
#include "compat/dialect/Rule.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

/// Whether a number is floating and has no suffix.
bool isDouble(StringRef number) {
  StringRef marks = number.starts_with_insensitive("0x") ? "pP" : ".eE";
  size_t mark = number.find_first_of(marks);
  return mark != StringRef::npos && !number.contains('_') &&
         number.find_first_not_of("0123456789'eE+-", mark + 1) == StringRef::npos;
}

class SinglePrecisionRule : public Rule {
public:
  explicit SinglePrecisionRule(Preprocessor &preprocessor) : preprocessor(preprocessor) {}

  void seeToken(Token &token) override {
    if (!preprocessor.getLangOpts().SinglePrecisionConstants || !token.is(tok::numeric_constant))
      return;
    if (std::string number = preprocessor.getSpelling(token); isDouble(number))
      preprocessor.CreateString(number + "f", token, token.getLocation(), token.getLocation());
  }

private:
  Preprocessor &preprocessor;
};

} // namespace

std::unique_ptr<Rule> createSinglePrecisionRule(Sema &sema) {
  return std::make_unique<SinglePrecisionRule>(sema.getPreprocessor());
}

} // namespace xvcc::dialect
