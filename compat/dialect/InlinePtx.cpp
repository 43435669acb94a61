//   asm("mov.u32 %0, %laneid;" : "=r"(l));           asm("mov.u32 %0, %%laneid;" : "=r"(l));
//   asm("add%1.f32 %0, %0, %0;" : "+f"(x) : "C"(m));   asm("add.rz.f32 ..." : "+f"(x) : "i"(0));
#include "compat/dialect/Rule.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

/// With a string as its operand, it stands for "C" until the string is known, which in a template
/// is after instantiation.
constexpr llvm::StringLiteral pastedConstraint = "i";

/// Whether `text`, which follows a '%', names a register: it is neither "1" nor "n1".
bool isRegisterName(StringRef text) {
  return text.size() >= 2 && (isLetter(text[0]) || text[0] == '_') && !isDigit(text[1]) &&
         text[1] != '[';
}

/// The constant string that `operand` points to, where its initialiser is one.
std::optional<std::string> evaluateString(Expr &operand, Sema &sema) {
  Expr *pointer = sema.DefaultFunctionArrayLvalueConversion(&operand).get();
  if (!pointer || !pointer->getType()->isPointerType())
    return std::nullopt;
  if (std::optional<std::string> text = pointer->tryEvaluateString(sema.Context))
    return text;
  // `const char mode[] = ".rz"` will do for nvcc, although it is not constexpr.
  const auto *array = dyn_cast_or_null<VarDecl>(pointer->getReferencedDeclOfCallee());
  const Expr *value =
      array && array->getType().isConstant(sema.Context) ? array->getAnyInitializer() : nullptr;
  const auto *literal = value ? dyn_cast<StringLiteral>(value->IgnoreParenImpCasts()) : nullptr;
  return literal ? std::optional(literal->getString().str()) : std::nullopt;
}

class InlinePtxRule : public Rule {
public:
  explicit InlinePtxRule(Sema &sema) : sema(sema) {}

  void seeToken(Token &token) override {
    if (token.is(tok::kw_asm)) {
      const FunctionDecl *function = sema.getCurFunctionDecl(true);
      // The body of a method is read while its class is still the context.
      bool mayBePtx =
          function ? function->hasAttr<CUDADeviceAttr>() || function->hasAttr<CUDAGlobalAttr>()
                   : sema.CurContext->isRecord();
      part = mayBePtx ? Part::Text : Part::None;
      addedPercents.clear();
    } else if (part == Part::Text && token.is(tok::string_literal)) {
      doublePercents(token);
    } else if (part == Part::Text && token.isOneOf(tok::colon, tok::coloncolon)) {
      part = Part::Operands;
    } else if (part == Part::Text && token.is(tok::r_paren)) {
      // Without operands clang takes the text as it is. The tokens' lengths are fixed by now.
      for (char *percent : addedPercents)
        *percent = ' ';
      part = Part::None;
    } else if (part == Part::Operands && token.is(tok::string_literal) &&
               spelling(token) == "\"C\"") {
      respell(token, ("\"" + pastedConstraint + "\"").str());
      mayPaste = true;
    } else if (token.is(tok::semi)) {
      part = Part::None;
    }
  }

  void finish(Decl &declaration) override {
    if (!mayPaste || declaration.isTemplated())
      return;
    if (auto *record = dyn_cast<CXXRecordDecl>(&declaration))
      for (Decl *member : record->decls())
        finish(*member);
    else if (declaration.hasAttr<CUDADeviceAttr>() || declaration.hasAttr<CUDAGlobalAttr>())
      pasteIn(declaration.getBody());
  }

private:
  enum class Part { None, Text, Operands };

  static StringRef spelling(const Token &literal) {
    return {literal.getLiteralData(), literal.getLength()};
  }

  void respell(Token &literal, StringRef text) {
    sema.getPreprocessor().CreateString(text, literal, literal.getLocation(),
                                        literal.getLocation());
  }

  void doublePercents(Token &literal) {
    std::string doubled;
    SmallVector<size_t> added;
    for (StringRef text = spelling(literal); !text.empty();) {
      if (text.starts_with("%") && isRegisterName(text.drop_front())) {
        added.push_back(doubled.size());
        doubled += '%';
      }
      size_t length = text.starts_with("%%") ? 2 : 1;
      doubled += text.take_front(length);
      text = text.drop_front(length);
    }
    if (added.empty())
      return;
    respell(literal, doubled);
    for (size_t offset : added)
      addedPercents.push_back(const_cast<char *>(literal.getLiteralData()) + offset);
  }

  void pasteIn(Stmt *statement) {
    if (!statement)
      return;
    for (Stmt *child : statement->children())
      pasteIn(child);
    if (auto *ptx = dyn_cast<GCCAsmStmt>(statement))
      for (unsigned input = 0; input < ptx->getNumInputs(); ++input)
        if (ptx->getInputConstraint(input) == pastedConstraint)
          paste(*ptx, input);
  }

  void paste(GCCAsmStmt &ptx, unsigned input) {
    ASTContext &context = sema.Context;
    Expr *operand = ptx.getInputExpr(input);
    if (operand->isInstantiationDependent() || operand->getType()->isArithmeticType())
      return;
    std::optional<std::string> value = evaluateString(*operand, sema);
    if (!value) {
      sema.Diags.Report(operand->getExprLoc(),
                        sema.Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                                   "the operand of the constraint \"C\" must be a "
                                                   "constant string; declare it 'constexpr'"));
      return;
    }

    std::string text;
    std::string original = ptx.getAsmString();
    for (StringRef rest = original; !rest.empty();) {
      StringRef digits = rest.drop_front().take_while(isDigit);
      bool isThisOperand = rest[0] == '%' && digits == std::to_string(ptx.getNumOutputs() + input);
      size_t length = isThisOperand ? 1 + digits.size() : rest.starts_with("%%") ? 2 : 1;
      text += isThisOperand ? StringRef(*value) : rest.take_front(length);
      rest = rest.drop_front(length);
    }
    ptx.setAsmStringExpr(
        StringLiteral::Create(context, text, StringLiteralKind::Ordinary, false,
                              context.getStringLiteralArrayType(context.CharTy, text.size()),
                              ptx.getAsmStringExpr()->getBeginLoc()));
    ptx.setInputExpr(input, sema.ActOnIntegerConstant(operand->getExprLoc(), 0).get());
  }

  Sema &sema;
  Part part = Part::None;
  SmallVector<char *> addedPercents;
  bool mayPaste = false;
};

} // namespace

std::unique_ptr<Rule> createInlinePtxRule(Sema &sema) {
  return std::make_unique<InlinePtxRule>(sema);
}

} // namespace xvcc::dialect
