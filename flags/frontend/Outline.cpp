// Spans come from the expanded tokens, so they see the braces in macros and never split a macro's
// arguments.
//
//   1  float f(float x) {          spans: 1-8, 2-2, 3-4, 5-7, 6-6
//   2    if (x < 0)                function: f, 1-8, whose body starts on line 2
//   3      x = sinf(x) +
//   4          1;
//   5    while (x / 3 > 1) {
//   6      x -= 1; x *= 0.5f;
//   7    }
//   8  }
#include "flags/frontend/Outline.h"

#include "flags/frontend/Pragmas.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Regex.h>

using namespace clang;
namespace json = llvm::json;

namespace xvcc {
namespace {

/// Tells from the tokens alone where one statement or declaration ends and another starts.
class Boundaries {
public:
  bool isBefore(const Token &token) const {
    if (!braces.back().parentheses.empty())
      return false;
    // A brace may also close an initialiser in the middle of an expression.
    if (last == tok::r_brace)
      return token.is(tok::r_brace) || token.isAnnotation() || token.is(tok::eof) ||
             (token.getIdentifierInfo() && !token.isOneOf(tok::kw_else, tok::kw_catch));
    return isAfterStatement;
  }

  void see(const Token &token) {
    Braces &inner = braces.back();
    isAfterStatement = token.isOneOf(tok::semi, tok::l_brace, tok::kw_else) ||
                       (token.is(tok::colon) && std::exchange(isInLabel, false));
    if (token.isOneOf(tok::kw_case, tok::kw_default, tok::semi))
      isInLabel = token.isNot(tok::semi);
    else if (token.is(tok::l_paren))
      inner.parentheses.push_back(
          llvm::is_contained({tok::kw_if, tok::kw_for, tok::kw_while, tok::kw_constexpr}, last));
    else if (token.is(tok::r_paren) && !inner.parentheses.empty())
      isAfterStatement = inner.parentheses.pop_back_val();
    else if (token.is(tok::l_brace))
      braces.emplace_back();
    else if (token.is(tok::r_brace) && braces.size() > 1)
      braces.pop_back();
    last = token.getKind();
  }

  /// Where the unfinished span of the innermost braces starts.
  SourceLocation &spanStart() { return braces.back().spanStart; }

private:
  struct Braces {
    /// For each open one, whether a statement follows it, as after `if (...)`.
    SmallVector<bool> parentheses;
    SourceLocation spanStart;
  };

  std::vector<Braces> braces{1};
  tok::TokenKind last = tok::semi;
  bool isAfterStatement = true;
  bool isInLabel = false;
};

class Outliner : public ASTConsumer {
public:
  Outliner(Preprocessor &preprocessor, std::string path)
      : preprocessor(preprocessor), sources(preprocessor.getSourceManager()),
        path(std::move(path)) {
    watchTokens(preprocessor, [this](Token &token) { see(token); });
  }

  void HandleTranslationUnit(ASTContext &context) override {
    listFunctions(*context.getTranslationUnitDecl());
    json::Array list;
    for (auto &[id, file] : files)
      // Remarks would give other lines than the file's own.
      if (!sources.getSLocEntry(id).getFile().hasLineDirectives())
        list.push_back(
            json::Object{{"name", llvm::toHex(sources.getFileEntryRefForID(id)->getName())},
                         {"spans", std::move(file.spans)},
                         {"functions", std::move(file.functions)}});
    // Not writeToOutput, which fails in a folder with a % in its name.
    std::error_code error;
    llvm::raw_fd_ostream stream(path, error);
    if (error) {
      DiagnosticsEngine &diagnostics = context.getDiagnostics();
      diagnostics.Report(diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
          << toString(llvm::createFileError(path, error));
      return;
    }
    stream << json::Value(json::Object{{"version", 1}, {"files", std::move(list)}});
  }

private:
  struct File {
    json::Array spans, functions;
  };

  bool isUsers(SourceLocation location) const {
    return location.isValid() && !sources.isInSystemHeader(location) &&
           sources.getFileEntryRefForID(sources.getFileID(location));
  }

  /// Null unless both places are in one file of the user's.
  File *fileOf(SourceLocation first, SourceLocation last) {
    return isUsers(first) && sources.isWrittenInSameFile(first, last)
               ? &files[sources.getFileID(first)]
               : nullptr;
  }

  unsigned lineOf(SourceLocation location) const { return sources.getSpellingLineNumber(location); }

  /// The file's text before the line of `token`, and that line's text before the token.
  std::pair<StringRef, StringRef> textBefore(SourceLocation token) const {
    auto [id, offset] = sources.getDecomposedLoc(token);
    StringRef before = sources.getBufferData(id).take_front(offset);
    before.consume_front("\xEF\xBB\xBF");
    size_t lineStart = before.find_last_of("\r\n") + 1;
    return {before.take_front(lineStart), before.drop_front(lineStart).ltrim()};
  }

  /// Macros that expand to nothing may come first.
  bool startsLine(SourceLocation token) const {
    auto [lines, start] = textBefore(token);
    return llvm::all_of(start, [](char c) { return isAsciiIdentifierContinue(c) || c == ' '; }) &&
           !lines.rtrim().ends_with("\\");
  }

  bool endsLine(SourceLocation token) const {
    static const llvm::Regex comments(R"(^([[:space:]]|/\*([^*]|\*+[^*/])*\*+/)*(//.*)?$)");
    auto [id, offset] = sources.getDecomposedLoc(token);
    offset += Lexer::MeasureTokenLength(token, sources, preprocessor.getLangOpts());
    StringRef after = sources.getBufferData(id).drop_front(offset);
    after = after.take_front(after.find_first_of("\r\n")).rtrim();
    return comments.match(after) && !after.ends_with("\\");
  }

  /// Whether a line may go after the token at `last`, and before that at `next`.
  bool hasRoomBetween(SourceLocation last, SourceLocation next) const {
    if (isUsers(last) && sources.isWrittenInSameFile(last, next) && lineOf(last) >= lineOf(next))
      return false;
    return (!isUsers(last) || endsLine(last)) && (!isUsers(next) || startsLine(next));
  }

  void see(const Token &token) {
    CharSourceRange written = sources.getExpansionRange(token.getLocation());
    SourceLocation start = token.is(tok::eof) ? SourceLocation() : written.getBegin();
    // The reader of clang's pragmas has their first words shown too.
    if (isUsers(start) && textBefore(start).second.starts_with("#"))
      return;
    if (boundaries.isBefore(token) && hasRoomBetween(lastEnd, start)) {
      SourceLocation first = std::exchange(boundaries.spanStart(), start);
      if (File *file = fileOf(first, lastEnd))
        file->spans.push_back(json::Array{lineOf(first), lineOf(lastEnd)});
    }
    boundaries.see(token);
    lastEnd = written.getEnd();
  }

  void listFunction(const FunctionDecl &function) {
    const Stmt *body = function.doesThisDeclarationHaveABody() ? function.getBody() : nullptr;
    if (!body || function.isDefaulted() || function.isTemplateInstantiation())
      return;
    CharSourceRange written = sources.getExpansionRange(function.getSourceRange());
    File *file = fileOf(written.getBegin(), written.getEnd());
    if (!file)
      return;
    SourceLocation brace = body->getBeginLoc();
    bool hasRoom = isa<CompoundStmt>(body) && brace.isFileID() &&
                   sources.isWrittenInSameFile(brace, written.getEnd()) && endsLine(brace);
    file->functions.push_back(
        json::Object{{"name", function.getQualifiedNameAsString()},
                     {"first", lineOf(written.getBegin())},
                     {"last", lineOf(written.getEnd())},
                     {"body", hasRoom ? json::Value(lineOf(brace) + 1) : nullptr}});
  }

  void listFunctions(const Decl &declaration) {
    if (const auto *function = dyn_cast<FunctionDecl>(&declaration)) {
      listFunction(*function);
    } else if (const auto *pattern = dyn_cast<TemplateDecl>(&declaration)) {
      if (pattern->getTemplatedDecl())
        listFunctions(*pattern->getTemplatedDecl());
    } else if (const auto *befriending = dyn_cast<FriendDecl>(&declaration)) {
      if (befriending->getFriendDecl())
        listFunctions(*befriending->getFriendDecl());
    } else if (const auto *context = dyn_cast<DeclContext>(&declaration)) {
      for (const Decl *member : context->decls())
        if (!member->isImplicit() && isUsers(sources.getExpansionLoc(member->getLocation())))
          listFunctions(*member);
    }
  }

  Preprocessor &preprocessor;
  SourceManager &sources;
  std::string path;
  Boundaries boundaries;
  SourceLocation lastEnd;
  llvm::MapVector<FileID, File> files;
};

} // namespace

std::unique_ptr<ASTConsumer> createOutliner(Preprocessor &preprocessor, std::string path) {
  return std::make_unique<Outliner>(preprocessor, std::move(path));
}

} // namespace xvcc
