// #pragma nv_diag_suppress 177, set_but_not_used       also _warning, _error, _default and _once
// #pragma nv_diagnostic push                           also pop
#include "compat/dialect/Rule.h"
#include "compat/dialect/WarningNumbers.h"

#include <clang/Lex/Preprocessor.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

class SeverityPragma : public PragmaHandler {
public:
  /// Without a severity it returns to the command line's.
  SeverityPragma(StringRef name, std::optional<diag::Severity> severity)
      : PragmaHandler(name), severity(severity) {}

  void HandlePragma(Preprocessor &preprocessor, PragmaIntroducer introducer, Token &) override {
    Token token;
    for (preprocessor.Lex(token); token.isNot(tok::eod); preprocessor.Lex(token)) {
      std::string word = preprocessor.getSpelling(token);
      for (const WarningNumber &warning : warningNumbers)
        if (word == warning.number || word == warning.tag)
          steer(preprocessor, warning.clangWarning, introducer.Loc);
    }
  }

private:
  void steer(Preprocessor &preprocessor, StringRef group, SourceLocation from) const {
    // Both sides read the file, and one message is enough.
    if (severity > diag::Severity::Ignored && !preprocessor.getLangOpts().CUDAIsDevice)
      return;
    DiagnosticsEngine &diagnostics = preprocessor.getDiagnostics();
    const SourceManager &sources = preprocessor.getSourceManager();
    SmallVector<diag::kind> members;
    diagnostics.getDiagnosticIDs()->getDiagnosticsInGroup(diag::Flavor::WarningOrError, group,
                                                          members);
    for (diag::kind member : members) {
      DiagnosticsEngine::Level atStart = diagnostics.getDiagnosticLevel(
          member, sources.getLocForStartOfFile(sources.getMainFileID()));
      diagnostics.setSeverity(member, severity.value_or(severityOf(atStart)), from);
    }
  }

  static diag::Severity severityOf(DiagnosticsEngine::Level level) {
    if (level == DiagnosticsEngine::Ignored)
      return diag::Severity::Ignored;
    return level == DiagnosticsEngine::Warning ? diag::Severity::Warning : diag::Severity::Error;
  }

  std::optional<diag::Severity> severity;
};

struct StackPragma : PragmaHandler {
  StackPragma() : PragmaHandler("nv_diagnostic") {}

  void HandlePragma(Preprocessor &preprocessor, PragmaIntroducer introducer, Token &) override {
    Token token;
    preprocessor.LexUnexpandedToken(token);
    StringRef verb = token.is(tok::identifier) ? token.getIdentifierInfo()->getName() : "";
    if (verb == "push")
      preprocessor.getDiagnostics().pushMappings(introducer.Loc);
    else if (verb == "pop")
      preprocessor.getDiagnostics().popMappings(introducer.Loc);
  }
};

} // namespace

void readDiagnosticPragmas(Preprocessor &preprocessor) {
  // The preprocessor owns its handlers.
  preprocessor.AddPragmaHandler(new SeverityPragma("nv_diag_suppress", diag::Severity::Ignored));
  preprocessor.AddPragmaHandler(new SeverityPragma("nv_diag_warning", diag::Severity::Warning));
  preprocessor.AddPragmaHandler(new SeverityPragma("nv_diag_error", diag::Severity::Error));
  preprocessor.AddPragmaHandler(new SeverityPragma("nv_diag_default", std::nullopt));
  preprocessor.AddPragmaHandler(new EmptyPragmaHandler("nv_diag_once"));
  preprocessor.AddPragmaHandler(new StackPragma());
}

} // namespace xvcc::dialect
