#include "flags/frontend/Pragmas.h"

#include <clang/Lex/Preprocessor.h>

using namespace clang;

namespace xvcc {
namespace {

class ScopeFollower : public PPCallbacks {
public:
  explicit ScopeFollower(PolicyScopes &scopes) : scopes(scopes) {}

  /// The line markers of preprocessed source arrive here too.
  void FileChanged(SourceLocation, FileChangeReason reason, SrcMgr::CharacteristicKind,
                   FileID) override {
    if (reason == EnterFile)
      scopes.open(PolicyScopes::Scope::File);
    else if (reason == ExitFile)
      scopes.closeFile();
  }

  void see(const Token &token) {
    scopes.record(token.getLocation());
    // clang splits the `>>` of `limit<T>>x`, and puts a defaulted function at the keyword's end.
    if (token.isOneOf(tok::greatergreater, tok::greatergreatergreater, tok::kw_default))
      for (int offset = 1; offset < static_cast<int>(token.getLength()); ++offset)
        scopes.record(token.getLocation().getLocWithOffset(offset));
    if (token.is(tok::l_brace))
      scopes.open(afterNamespace || afterString ? PolicyScopes::Scope::Namespace
                                                : PolicyScopes::Scope::Block);
    else if (token.is(tok::r_brace))
      scopes.closeBrace();
    if (token.isOneOf(tok::kw_namespace, tok::l_brace, tok::semi))
      afterNamespace = token.is(tok::kw_namespace);
    // The first word of a pragma comes here too.
    if (token.isNot(tok::identifier))
      afterString = token.is(tok::string_literal);
  }

private:
  PolicyScopes &scopes;
  bool afterNamespace = false;
  /// As in `extern "C" {`.
  bool afterString = false;
};

struct Watchers {
  std::vector<std::function<void(Token &)>> functions;
  size_t tokensShown = 0;

  /// A watcher that lexes another token into `token` has shown that one to all of them.
  void show(Token &token) {
    size_t number = ++tokensShown;
    for (auto next = functions.begin(); next != functions.end() && number == tokensShown; ++next)
      (*next)(token);
  }
};

std::weak_ptr<Watchers> &watchersOf(Preprocessor &preprocessor) {
  static llvm::DenseMap<Preprocessor *, std::weak_ptr<Watchers>> installed;
  return installed[&preprocessor];
}

} // namespace

void hideFromLaterWatchers(Preprocessor &preprocessor) {
  ++watchersOf(preprocessor).lock()->tokensShown;
}

void watchTokens(Preprocessor &preprocessor, std::function<void(Token &)> watcher) {
  std::shared_ptr<Watchers> watchers = watchersOf(preprocessor).lock();
  if (!watchers) {
    watchersOf(preprocessor) = watchers = std::make_shared<Watchers>();
    // The token is the one that Preprocessor::Lex is about to return, and is not const there.
    preprocessor.setTokenWatcher(
        [watchers](const Token &token) { watchers->show(const_cast<Token &>(token)); });
  }
  watchers->functions.push_back(std::move(watcher));
}

std::string describePlace(const Preprocessor &preprocessor, SourceLocation location) {
  PresumedLoc place = preprocessor.getSourceManager().getPresumedLoc(location);
  return (Twine(place.getFilename()) + ":" + Twine(place.getLine())).str();
}

void followScopes(Preprocessor &preprocessor, PolicyScopes &scopes) {
  auto follower = std::make_unique<ScopeFollower>(scopes);
  watchTokens(preprocessor, [&follower = *follower](Token &token) { follower.see(token); });
  preprocessor.addPPCallbacks(std::move(follower));
}

} // namespace xvcc
