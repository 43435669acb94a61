// Reads the floating-point pragmas as the preprocessor meets them.
#pragma once

#include "flags/frontend/PolicyScopes.h"

#include <functional>

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace xvcc {

/// Shows `watcher` each token before the parser sees it, and lets it change the token. clang has
/// room for one watcher; this has room for any number.
void watchTokens(clang::Preprocessor &preprocessor, std::function<void(clang::Token &)> watcher);

/// For a watcher to call when its token is one that the parser will not get.
void hideFromLaterWatchers(clang::Preprocessor &preprocessor);

/// "file:line", as diagnostics give it.
std::string describePlace(const clang::Preprocessor &preprocessor, clang::SourceLocation location);

/// Tells `scopes` of every token, brace and included file.
void followScopes(clang::Preprocessor &preprocessor, PolicyScopes &scopes);

/// Handles `#pragma xvcc`.
void readXvccPragmas(clang::Preprocessor &preprocessor, PolicyScopes &scopes);

/// Takes `#pragma clang fp`, `STDC FP_CONTRACT` and `float_control` over from clang.
void readClangPragmas(clang::Preprocessor &preprocessor, PolicyScopes &scopes);

} // namespace xvcc
